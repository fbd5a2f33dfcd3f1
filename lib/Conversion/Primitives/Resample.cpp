//===- Resample.cpp - Lowering of the resample primitives -----------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ResampleOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateResampleLowerings(RewritePatternSet &patterns) {}
