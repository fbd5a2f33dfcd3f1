//===- Optimizer.cpp - Lowering of the optimizer primitives ---------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/OptimizerOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateOptimizerLowerings(RewritePatternSet &patterns) {}
