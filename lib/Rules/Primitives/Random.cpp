//===- Random.cpp - Rules for the random primitives -----------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/RandomOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateRandomRules(RewritePatternSet &patterns) {}
