//===- Reduction.h - What the lowerings of reductions share -----*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_REDUCTION_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_REDUCTION_H

#include "Conversion/Primitives/Utils.h"

namespace mlir::vmap {

void populateOrderStatisticLowerings(RewritePatternSet &patterns);

/// Returns the axes of `input` that an `axes` attribute names, in ascending
/// order.
SmallVector<int64_t> getReducedAxes(std::optional<ArrayRef<int64_t>> axes,
                                    Value input, int64_t batchRank = 0);

/// Returns the product of the extents of `axes`, as an i64.
Scalar countElements(Lowering &b, Value input, ArrayRef<int64_t> axes);

/// Computes the results of `op`, which have one shape, line by line along
/// `axis` and in parallel. `body` gets a line of `input` and an uninitialised
/// line of each result, and returns the latter filled.
Values forEachLine(Lowering &b, Operation *op, Value input, int64_t axis,
                   function_ref<Values(Value line, ValueRange outputs)> body);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_REDUCTION_H
