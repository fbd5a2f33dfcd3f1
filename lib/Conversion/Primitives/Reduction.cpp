//===- Reduction.cpp - Lowering of the reduction primitives ---------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ReductionOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateReductionLowerings(RewritePatternSet &patterns) {}
