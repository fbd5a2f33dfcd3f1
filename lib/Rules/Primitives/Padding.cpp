//===- Padding.cpp - Rules for the padding primitives ---------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/PaddingOps.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the fill `value` of an input of `rank`, ready to broadcast once the
/// batch is on `axis`.
static Value alignFillValue(Batcher &batcher, Value value, int64_t rank,
                            int64_t axis) {
  if (!isMapped(value) && getRank(value) == 0)
    return value;
  auto missing =
      llvm::to_vector(llvm::seq<int64_t>(1, 1 + rank - getRank(value)));
  return moveAxis(batcher,
                  insertUnitAxes(batcher, batcher.alignTo(value, 0), missing),
                  0, axis);
}

/// Rebuilds `op` on `operands`, with no padding of the batch on `axis`.
template <typename OpT>
static LogicalResult extendAmounts(OpT op, Batcher &batcher,
                                   ValueRange operands, int64_t axis) {
  ResultRange results = batcher.rebuild(operands, [&](Operation *batched) {
    cast<OpT>(batched).setLow(inserting(op.getLow(), axis, 0));
    cast<OpT>(batched).setHigh(inserting(op.getHigh(), axis, 0));
  });
  return batcher.replace(results, axis);
}

// vmap.pad [2,B,3], [B] {low = [1,2]}
//   =>  vmap.pad [2,B,3], [1,B,1] {low = [1,0,2]}
static LogicalResult batchPad(PadOp op, Batcher &batcher) {
  int64_t axis = Batcher::getPreferredAxis(op.getInput());
  SmallVector<Value> operands = {batcher.moveTo(op.getInput(), axis)};
  if (Value value = op.getValue())
    operands.push_back(
        alignFillValue(batcher, value, getRank(op.getInput()), axis));
  return extendAmounts(op, batcher, operands, axis);
}

static LogicalResult batchMirrorPadGrad(MirrorPadGradOp op, Batcher &batcher) {
  auto [grad, axis] = getBatched(op.getGrad());
  return extendAmounts(op, batcher, grad, *axis);
}

void vmap::populatePaddingRules(RewritePatternSet &patterns) {
  addRule(patterns, batchPad);
  addRule(patterns, batchMirrorPadGrad);
}
