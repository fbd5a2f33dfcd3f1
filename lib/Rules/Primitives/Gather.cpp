//===- Gather.cpp - Rules for the gather primitives -----------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/GatherOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateGatherRules(RewritePatternSet &patterns) {}
