//===- Pooling.cpp - Rules for the pooling primitives ---------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/PoolingOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populatePoolingRules(RewritePatternSet &patterns) {
  addRule<AvgPoolOp, AvgPoolGradOp, MaxPoolOp, MaxPoolWithArgmaxOp,
          MaxPoolGradOp, MaxPoolGradGradOp, AdaptiveAvgPoolOp,
          AdaptiveMaxPoolOp, AdaptiveMaxPoolGradOp>(patterns,
                                                    batchFoldIntoLeading);
}
