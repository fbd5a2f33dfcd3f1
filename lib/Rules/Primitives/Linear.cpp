//===- Linear.cpp - Rules for the linear primitives -----------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/LinearOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateLinearRules(RewritePatternSet &patterns) {}
