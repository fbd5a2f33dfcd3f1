//===- Normalization.cpp - Lowering of the normalization primitives -------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/NormalizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateNormalizationLowerings(RewritePatternSet &patterns) {}
