//===- Loss.cpp - Rules for the loss primitives ---------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/LossOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateLossRules(RewritePatternSet &patterns) {
  addRule<BceWithLogitsLossOp, KlDivLossOp, KlDivLossGradOp, NllLossOp,
          NllLossGradOp, SmoothL1LossOp, SmoothL1LossGradOp>(patterns,
                                                             batchNatively);
}
