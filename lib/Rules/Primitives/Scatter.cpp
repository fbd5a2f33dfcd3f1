//===- Scatter.cpp - Rules for the scatter primitives ---------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ScatterOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateScatterRules(RewritePatternSet &patterns) {
  addRule<ScatterOp, ScatterNdOp, ScatterElementsOp, SegmentReduceOp,
          NoRepeatNgramOp>(patterns, batchNatively);
}
