//===- Factorization.cpp - Lowering matrix factorizations -----------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/FactorizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateFactorizationLowerings(RewritePatternSet &patterns) {}
