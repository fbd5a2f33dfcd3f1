//===- Reduction.cpp - Rules for the reduction primitives -----------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ReductionOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateReductionRules(RewritePatternSet &patterns) {
  addShiftAxesRule<LpNormOp, MedianOp, ReduceOp, ReduceStdOp>(patterns);
  addShiftAxisRule<ArgmaxOp, ArgmaxWithValueOp, ArgminOp, ArgminWithValueOp,
                   CummaxOp, CumminOp, TopKOp>(patterns);
  addRule<InTopKOp, MedianGradOp, SquareSumAllOp>(patterns, batchNatively);
}
