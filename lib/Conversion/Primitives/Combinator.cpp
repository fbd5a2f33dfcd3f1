//===- Combinator.cpp - Lowering primitives that take a body --------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/CombinatorOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateCombinatorLowerings(RewritePatternSet &patterns) {}
