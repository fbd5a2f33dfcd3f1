//===- Linear.cpp - Lowering of the linear primitives ---------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/LinearOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateLinearLowerings(RewritePatternSet &patterns) {}
