//===- Linear.cpp - Rules for the linear primitives -----------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/LinearOps.h"

using namespace mlir;
using namespace mlir::vmap;

// With shared parameters, the batch is one more leading axis of the input.
//   vmap.dense [T,B,K], [N,K], [N]  =>  [T,B,N]
static LogicalResult batchDense(DenseOp op, Batcher &batcher) {
  SmallVector<Value> operands(op->getOperands());
  if (op.getBatchRank() > 0 ||
      llvm::any_of(llvm::drop_begin(operands), isMapped))
    return batchNatively(op, batcher);
  int64_t axis =
      std::min(*getBatched(op.getInput()).axis, getRank(op.getInput()) - 1);
  operands.front() = batcher.moveTo(op.getInput(), axis);
  return batcher.replace(batcher.rebuild(operands), axis);
}

void vmap::populateLinearRules(RewritePatternSet &patterns) {
  addRule(patterns, batchDense);
  addRule<BiasAddOp, BiasAddGradOp, CdistOp, CdistGradOp, MatmulOp, PdistOp>(
      patterns, batchNatively);
}
