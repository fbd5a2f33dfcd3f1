//===- Padding.cpp - Rules for the padding primitives ---------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/PaddingOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populatePaddingRules(RewritePatternSet &patterns) {}
