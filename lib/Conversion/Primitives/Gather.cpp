//===- Gather.cpp - Lowering of the gather primitives ---------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/GatherOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateGatherLowerings(RewritePatternSet &patterns) {}
