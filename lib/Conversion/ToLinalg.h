//===- ToLinalg.h - Lowering the primitives under one op --------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_TOLINALG_H
#define VMAP_LIB_CONVERSION_TOLINALG_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::vmap {

FrozenRewritePatternSet collectLowerings(MLIRContext *context);

/// Returns only the lowerings that put other primitives together, as that of
/// solve does lu and triangular_solve.
FrozenRewritePatternSet collectDecompositions(MLIRContext *context);

/// Does to the ops in `root` what --vmap-to-linalg does.
LogicalResult lowerPrimitives(Operation *root,
                              const FrozenRewritePatternSet &lowerings);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_TOLINALG_H
