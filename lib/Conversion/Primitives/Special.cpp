//===- Special.cpp - Lowering special functions ---------------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/SpecialOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateSpecialLowerings(RewritePatternSet &patterns) {}
