//===- Elements.h - Moving elements as they are -----------------*- C++ -*-===//
//
// A body computes in its own types, and a sort must keep every bit. So unlike
// FormulaBuilder, nothing here widens a narrow float.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_COMBINATOR_ELEMENTS_H
#define VMAP_LIB_CONVERSION_COMBINATOR_ELEMENTS_H

#include "Conversion/Lowering.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace mlir::vmap {

Scalars wrapAll(Lowering &b, ValueRange values);
Values unwrapAll(ArrayRef<Scalar> scalars);

/// Returns `first` and then `second`.
Scalars join(ArrayRef<Scalar> first, ArrayRef<Scalar> second);

/// Reads the element at `indices` of each of `tensors`. Batch axes of extent 1
/// stretch, if `batchIndices` are given.
Scalars readAll(Lowering &b, ArrayRef<Scalar> tensors, ArrayRef<Scalar> indices,
                ArrayRef<Scalar> batchIndices = {});

/// Returns `tensors` with one of `elements` at `indices` of each.
Scalars writeAll(Lowering &b, ArrayRef<Scalar> elements,
                 ArrayRef<Scalar> tensors, ArrayRef<Scalar> indices);

/// Returns the source of `slice` with `part` in its place.
Value insertBack(Lowering &b, Value part, tensor::ExtractSliceOp slice);

/// Builds a copy of `body` on `arguments`, and returns its results.
Scalars inlineBody(Lowering &b, Block &body, ArrayRef<Scalar> arguments);

/// Returns the `axis` of a sort or a scan, counted with the batch axes.
template <typename OpT>
int64_t getLineAxis(OpT op) {
  int64_t batchRank = op.getBatchRank();
  return batchRank +
         normalizeAxis(op.getAxis(), getRank(op->getOperand(0)) - batchRank);
}

/// Takes a position on the leading axes, and what the inputs and the outputs
/// hold there. Returns the latter updated.
using PartFn =
    function_ref<Scalars(ArrayRef<Scalar> position, ArrayRef<Scalar> inputs,
                         ArrayRef<Scalar> outputs)>;

/// Like Lowering::forEachExample, but a little work becomes plain loops, which
/// a SIMD lane or a GPU thread can run.
Values forEachPart(Lowering &b, int64_t leadingRank, ValueRange inputs,
                   ValueRange outputs, PartFn body);

/// Computes the results of `op`, which have one shape, from the lines of
/// `inputs` along `axis`. With `keepApart`, even a single line is a parallel
/// task, so that no schedule puts it in SIMD lanes.
Values mapLines(Lowering &b, Operation *op, ValueRange inputs, int64_t axis,
                bool keepApart, PartFn body);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_COMBINATOR_ELEMENTS_H
