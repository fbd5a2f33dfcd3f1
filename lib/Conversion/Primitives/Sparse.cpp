//===- Sparse.cpp - Lowering sparse matrices ------------------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/SparseOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateSparseLowerings(RewritePatternSet &patterns) {}
