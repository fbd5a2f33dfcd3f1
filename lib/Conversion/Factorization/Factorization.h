//===- Factorization.h - Lowering the factorizations ------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_FACTORIZATION_FACTORIZATION_H
#define VMAP_LIB_CONVERSION_FACTORIZATION_FACTORIZATION_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// Adds the lowerings that only put other factorizations together, as solve
/// does with lu and triangular_solve.
void populateCompositeLowerings(RewritePatternSet &patterns);
void populateEliminationLowerings(RewritePatternSet &patterns);
void populateHouseholderLowerings(RewritePatternSet &patterns);
void populateJacobiLowerings(RewritePatternSet &patterns);
void populateSchurLowerings(RewritePatternSet &patterns);

/// Returns whether the matrices of `op` are small enough to need no loops over
/// their elements.
bool lowersToStraightCode(Operation *op);

/// Returns the extents of a result of the factorization that `b` lowers.
Sizes getFactorSizes(Lowering &b, OpResult result);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_FACTORIZATION_FACTORIZATION_H
