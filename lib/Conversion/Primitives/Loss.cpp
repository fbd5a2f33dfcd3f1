//===- Loss.cpp - Lowering of the loss primitives -------------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/LossOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateLossLowerings(RewritePatternSet &patterns) {}
