//===- Combinator.cpp - Rules for primitives that take a body -------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/CombinatorOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateCombinatorRules(RewritePatternSet &patterns) {}
