//===- Factorization.cpp - Rules for matrix factorizations ----------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/FactorizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateFactorizationRules(RewritePatternSet &patterns) {}
