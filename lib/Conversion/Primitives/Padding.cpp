//===- Padding.cpp - Lowering of the padding primitives -------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/PaddingOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populatePaddingLowerings(RewritePatternSet &patterns) {}
