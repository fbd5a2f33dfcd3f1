//===- TensorUtils.h - Building reshapes and transposes ---------*- C++ -*-===//
//
// Each of these builds nothing where nothing changes, and undoes the op before
// it where the two cancel.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_TENSORUTILS_H
#define VMAP_LIB_IR_TENSORUTILS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace mlir::vmap {

using Sizes = SmallVector<OpFoldResult>;

inline RankedTensorType getTensorType(Value tensor) {
  return cast<RankedTensorType>(tensor.getType());
}

/// Returns the rank of a tensor, and 0 for a scalar.
int64_t getRank(Value value);

/// Returns extents, as attributes exactly where the type is static.
OpFoldResult getSize(ImplicitLocOpBuilder &builder, Value tensor, int64_t axis);
Sizes getSizes(ImplicitLocOpBuilder &builder, Value value);

/// Casts `tensor` to `type`, which differs at most in what it knows of extents.
Value castTo(ImplicitLocOpBuilder &builder, Value tensor, Type type);

/// Returns a tensor of `sizes` whose elements are all `scalar`.
Value createFilled(ImplicitLocOpBuilder &builder, ArrayRef<OpFoldResult> sizes,
                   Value scalar);

/// Axis i of the result is axis `permutation[i]` of `tensor`.
Value transpose(ImplicitLocOpBuilder &builder, Value tensor,
                ArrayRef<int64_t> permutation);
Value moveAxis(ImplicitLocOpBuilder &builder, Value tensor, int64_t from,
               int64_t to);

/// Adds axes of extent 1 at `axes`, which count in the result.
Value insertUnitAxes(ImplicitLocOpBuilder &builder, Value tensor,
                     ArrayRef<int64_t> axes);
/// Removes `axes`, which have the static extent 1.
Value dropUnitAxes(ImplicitLocOpBuilder &builder, Value tensor,
                   ArrayRef<int64_t> axes);

/// Merges `count` neighbouring axes, at least one, from `first` on.
Value mergeAxes(ImplicitLocOpBuilder &builder, Value tensor, int64_t first,
                int64_t count = 2);
/// Splits `axis` into axes of `sizes`, at least one.
Value splitAxis(ImplicitLocOpBuilder &builder, Value tensor, int64_t axis,
                ArrayRef<OpFoldResult> sizes);
/// Gives the elements of `tensor`, in row-major order, the shape `sizes`.
Value reshape(ImplicitLocOpBuilder &builder, Value tensor,
              ArrayRef<OpFoldResult> sizes);

/// Erases the ops in `region` that have neither a use nor an effect. Unlike
/// runRegionDCE, this leaves the arguments of blocks alone.
void eraseDeadOps(Region &region);

/// Returns `values` with `value` inserted at `position`.
template <typename Range, typename T>
auto inserting(const Range &values, int64_t position, T value) {
  SmallVector<std::decay_t<decltype(*std::begin(values))>> result(
      std::begin(values), std::end(values));
  result.insert(result.begin() + position, value);
  return result;
}

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_TENSORUTILS_H
