//===- Random.cpp - Lowering of the random primitives ---------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/RandomOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateRandomLowerings(RewritePatternSet &patterns) {}
