//===- Scatter.cpp - Lowering of the scatter primitives -------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ScatterOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateScatterLowerings(RewritePatternSet &patterns) {}
