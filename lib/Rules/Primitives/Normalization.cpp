//===- Normalization.cpp - Rules for the normalization primitives ---------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/NormalizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateNormalizationRules(RewritePatternSet &patterns) {
  addRule<BatchNormOp, BatchNormGradOp, BatchNormGradGradOp, InstanceNormOp,
          InstanceNormGradOp, LayerNormOp, LayerNormGradOp, RenormOp>(
      patterns, batchNatively);
  addRule<LrnOp, LrnGradOp>(patterns, batchFoldIntoLeading);
}
