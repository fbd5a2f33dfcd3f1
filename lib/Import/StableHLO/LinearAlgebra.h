//===- LinearAlgebra.h - JAX's calls for linear algebra ---------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_LINEARALGEBRA_H
#define VMAP_LIB_IMPORT_STABLEHLO_LINEARALGEBRA_H

#include "Import/StableHLO/HloOp.h"

namespace mlir::vmap::hlo {

/// Checks that the first operand is a matrix or a batch of them, and that all
/// have its elements.
bool checkMatrices(HloOp op);

void addLoopedAlgebra(Catalog &catalog);

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_LINEARALGEBRA_H
