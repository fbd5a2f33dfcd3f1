//===- Alignment.h - Lining up the operands of a formula --------*- C++ -*-===//
//
// For ops with a `batch_rank` whose operands differ in rank. Once each has unit
// axes in the right places, plain broadcasting pairs their elements.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_ALIGNMENT_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_ALIGNMENT_H

#include "Conversion/Lowering.h"
#include "Conversion/Primitives/Reduction.h"

namespace mlir::vmap {

/// Returns the axes from `begin` up to `end`, without `except`.
inline SmallVector<int64_t> getAxisRange(int64_t begin, int64_t end,
                                         int64_t except = -1) {
  return llvm::filter_to_vector(llvm::seq(begin, end),
                                [&](int64_t axis) { return axis != except; });
}

/// Returns the number of elements of `tensor` along `axes`, as a float of its
/// compute type.
inline Scalar countAsFloat(Lowering &b, Value tensor, ArrayRef<int64_t> axes) {
  return countElements(b, tensor, axes)
      .to(getComputeType(getTensorType(tensor).getElementType()));
}

/// Returns the tensor of indices 0, 1, ..., `size` - 1.
inline Value createIndices(Lowering &b, OpFoldResult size) {
  return b.generate(size, [](ArrayRef<Scalar> i) { return Scalars(i); })[0];
}

/// Repeats each of the op's `results` along the batch axes on which it does not
/// depend. Until then, what the examples share is computed once.
inline Values fillBatch(Lowering &b, Values results) {
  auto isUnit = [](OpFoldResult size) {
    return isa<Attribute>(size) && isOneInteger(size);
  };
  for (auto [position, result] : llvm::enumerate(results)) {
    Sizes sizes = b.getResultSizes(position);
    if (!llvm::all_of_zip(getTensorType(result).getShape(), sizes,
                          [&](int64_t extent, OpFoldResult size) {
                            return extent != 1 || isUnit(size);
                          }))
      result = b.broadcast(result, sizes);
  }
  return results;
}

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_ALIGNMENT_H
