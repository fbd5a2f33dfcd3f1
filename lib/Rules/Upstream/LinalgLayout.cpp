//===- LinalgLayout.cpp - Rules for softmax, pack and unpack --------------===//

#include "Rules/Upstream/Upstream.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::vmap;

/// Builds the batched form of a destination that its op overwrites.
static Value createDestination(Batcher &batcher, Value example, int64_t axis) {
  return tensor::EmptyOp::create(batcher,
                                 getBatchedSizes(batcher, example, axis),
                                 getElementTypeOrSelf(example));
}

// linalg.softmax dimension(0) [N]  =>  linalg.softmax dimension(1) [B,N]
static LogicalResult batchSoftmax(linalg::SoftmaxOp op, Batcher &batcher) {
  int64_t axis = Batcher::getPreferredAxis(op.getInput());
  Value input = batcher.moveTo(op.getInput(), axis);
  Value init = createDestination(batcher, op.getOutput(), axis);
  return batcher.replace(
      linalg::SoftmaxOp::create(batcher, init.getType(), input, init,
                                shiftAxis(op.getDimension(), axis))
          .getResult(),
      axis);
}

/// Extends a permutation, if there is one, so that the batch stays on `axis`.
static SmallVector<int64_t> keepInPlace(ArrayRef<int64_t> permutation,
                                        int64_t axis) {
  if (permutation.empty())
    return {};
  return inserting(shiftEachAxis(permutation, axis), axis, axis);
}

// linalg.pack [M,N] inner_dims_pos = [0]  =>  [B,M,N] inner_dims_pos = [1]
static LogicalResult batchPack(linalg::PackOp op, Batcher &batcher) {
  if (anyMapped(op.getInnerTiles()))
    return batcher.decline("a tile size differs between examples");
  std::optional<Value> padding;
  if (Value value = op.getPaddingValue())
    padding = value;
  // A pad can take a mapped value.
  if (padding && isMapped(*padding)) {
    batcher.getRewriter().setInsertionPoint(op);
    return linalg::lowerPack(batcher.getRewriter(), op,
                             /*lowerPadLikeWithInsertSlice=*/false);
  }

  int64_t axis = Batcher::getPreferredAxis(op.getSource());
  Value source = batcher.moveTo(op.getSource(), axis);
  Value packed = linalg::PackOp::create(
      batcher, source, createDestination(batcher, op.getDest(), axis),
      shiftEachAxis(op.getInnerDimsPos(), axis), op.getMixedTiles(), padding,
      keepInPlace(op.getOuterDimsPerm(), axis));
  return batcher.replace(packed, axis);
}

// linalg.unpack [M,N,T] inner_dims_pos = [0]  =>  [B,M,N,T] ... = [1]
static LogicalResult batchUnpack(linalg::UnPackOp op, Batcher &batcher) {
  if (anyMapped(op.getInnerTiles()))
    return batcher.decline("a tile size differs between examples");
  int64_t axis = Batcher::getPreferredAxis(op.getSource());
  // The tiles have to stay last.
  if (axis > getRank(op.getDest()))
    axis = 0;
  Value source = batcher.moveTo(op.getSource(), axis);
  Value unpacked = linalg::UnPackOp::create(
      batcher, source, createDestination(batcher, op.getDest(), axis),
      shiftEachAxis(op.getInnerDimsPos(), axis), op.getMixedTiles(),
      keepInPlace(op.getOuterDimsPerm(), axis));
  return batcher.replace(unpacked, axis);
}

void vmap::populateLinalgLayoutRules(RewritePatternSet &patterns) {
  addRule(patterns, batchSoftmax);
  addRule(patterns, batchPack);
  addRule(patterns, batchUnpack);
}
