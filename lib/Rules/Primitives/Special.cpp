//===- Special.cpp - Rules for special functions --------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/SpecialOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateSpecialRules(RewritePatternSet &patterns) {}
