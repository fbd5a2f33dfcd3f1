//===- Optimizer.cpp - Rules for the optimizer primitives -----------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/OptimizerOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateOptimizerRules(RewritePatternSet &patterns) {
  addRule<AdadeltaOp, AdagradOp, AdagradDaOp, AdamOp, AdamaxOp, AmsgradOp,
          CenteredRmsPropOp, FtrlOp, GradientDescentOp, PowerSignOp,
          ProximalAdagradOp, ProximalGradientDescentOp, RmsPropOp>(
      patterns, batchStateUpdate);
  addRule<SparseAdagradOp, SparseFtrlOp>(patterns, batchNatively);
}
