//===- Combiners.h - Reductions that may be reordered -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_COMBINERS_H
#define VMAP_LIB_CODEGEN_UTILS_COMBINERS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

/// Returns the op that makes `updated` from `carry`, if it is associative and
/// commutative up to rounding, and nothing else sees either value.
Operation *matchCombiner(Value carry, Value updated);

/// Returns whether the order of the terms changes how `combiner` rounds.
inline bool roundsByOrder(Operation *combiner) {
  return isa<arith::AddFOp, arith::MulFOp>(combiner);
}

/// Drops the flags of `combiner` that speak of the terms in their own order. A
/// partial sum can overflow where the whole does not, and the neutral value may
/// be an infinity or a NaN.
void prepareToReorder(Operation *combiner);

/// Builds the value that such a combiner leaves every other unchanged by.
Value buildNeutral(ImplicitLocOpBuilder &builder, Operation *combiner);

/// Builds a copy of `combiner` on two scalars or two vectors.
Value buildCombiner(ImplicitLocOpBuilder &builder, Operation *combiner,
                    Value lhs, Value rhs);

/// Lets each structured op in `root` that sums products fuse the two.
void allowFusedSums(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_COMBINERS_H
