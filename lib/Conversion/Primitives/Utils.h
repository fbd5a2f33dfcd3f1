//===- Utils.h - Small helpers of lowerings ---------------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_UTILS_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_UTILS_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// Return literals for the ends of a type's range: infinities for floats.
Scalar getLowest(Type type);
Scalar getHighest(Type type);

/// Returns the row-major position, as an i64, of the indices of `loops` in the
/// linalg op being built. `sizes` has the extent of every loop.
Scalar getPosition(Lowering &b, ArrayRef<int64_t> loops,
                   ArrayRef<OpFoldResult> sizes);

/// Gives `tensor` the rank `rank` with unit axes after its batch axes, so that
/// its examples broadcast as in NumPy.
Value alignExamples(Lowering &b, Value tensor, int64_t batchRank, int64_t rank);

/// Builds an scf.while that runs `body` as long as `condition` holds.
Scalars loopWhile(Lowering &b, ArrayRef<Scalar> carried,
                  function_ref<Scalar(ArrayRef<Scalar>)> condition,
                  ScalarsFn body);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_UTILS_H
