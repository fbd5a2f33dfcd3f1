//===- Shape.cpp - Rules for the shape primitives -------------------------===//

#include "IR/Subscript.h"
#include "Rules/Families.h"
#include "Rules/Primitives/Capacity.h"
#include "VmapDialect/IR/ShapeOps.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns whether two runs of extents are known to hold the same, positive
/// number of elements.
static bool holdEqually(ArrayRef<int64_t> lhs, ArrayRef<int64_t> rhs) {
  auto isPositive = [](int64_t extent) { return extent > 0; };
  return llvm::all_of(lhs, isPositive) && llvm::all_of(rhs, isPositive) &&
         ShapedType::getNumElements(lhs) == ShapedType::getNumElements(rhs);
}

/// Replaces `from`, the extents of `tensor` from `axis` on, with `to`.
static Value reshapeRun(Batcher &batcher, Value tensor, int64_t axis,
                        ArrayRef<int64_t> from, ArrayRef<int64_t> to) {
  if (from == to)
    return tensor;
  return ReshapeOp::create(batcher, tensor, to, axis,
                           batcher.getI64IntegerAttr(from.size()));
}

// The batch stays between the same elements wherever the result has a boundary
// there too:
//
//   vmap.reshape [2,3,B,4] to [6,2,2]  =>  [2,3,B,4] -> [6,B,2,2]
//   vmap.reshape [2,B,6] to [3,4]      =>  transpose, [B,2,6] -> [B,3,4]
static LogicalResult batchReshape(ReshapeOp op, Batcher &batcher) {
  auto [input, batchAxis] = getBatched(op.getInput());
  auto [first, last] = op.getReplacedAxes();
  ArrayRef<int64_t> from =
      op.getInput().getType().getShape().slice(first, last - first);
  SmallVector<int64_t> to(op.getShape());
  for (auto [axis, extent] : llvm::enumerate(to))
    if (!op.getType().isDynamicDim(first + axis))
      extent = op.getType().getDimSize(first + axis);

  if (*batchAxis >= last)
    return batcher.replace({reshapeRun(batcher, input, first, from, to)},
                           *batchAxis + to.size() - from.size());
  if (*batchAxis > first) {
    ArrayRef<int64_t> before = from.take_front(*batchAxis - first);
    ArrayRef<int64_t> after = from.drop_front(before.size());
    for (size_t cut : llvm::seq(to.size() + 1)) {
      ArrayRef<int64_t> head = ArrayRef(to).take_front(cut);
      ArrayRef<int64_t> tail = ArrayRef(to).drop_front(cut);
      if (!holdEqually(before, head) && !holdEqually(after, tail))
        continue;
      Value half = reshapeRun(batcher, input, *batchAxis + 1, after, tail);
      return batcher.replace({reshapeRun(batcher, half, first, before, head)},
                             first + cut);
    }
  }
  int64_t axis = std::min(*batchAxis, first);
  Value moved = batcher.moveTo(op.getInput(), axis);
  return batcher.replace({reshapeRun(batcher, moved, first + 1, from, to)},
                         axis);
}

// extend-shape: `entries` has one for each of the result's last axes, and gets
// a `neutral` one for the batch.
//
//   vmap.tile [2,B,3] by [5,1,2]  =>  vmap.tile [2,B,3] by [5,1,1,2]
template <typename OpT>
static LogicalResult extendShape(OpT op, Batcher &batcher,
                                 ArrayRef<int64_t> entries, int64_t neutral) {
  auto [input, batchAxis] = getBatched(op.getInput());
  int64_t rank = getRank(op.getResult());
  int64_t axis = *batchAxis + rank - getRank(op.getInput());
  SmallVector<int64_t> all(rank - entries.size(), neutral);
  llvm::append_range(all, entries);
  return batcher.replace(
      {OpT::create(batcher, input, inserting(all, axis, neutral))}, axis);
}

static LogicalResult batchTile(TileOp op, Batcher &batcher) {
  return extendShape(op, batcher, op.getMultiples(), /*neutral=*/1);
}

static LogicalResult batchBroadcastTo(BroadcastToOp op, Batcher &batcher) {
  return extendShape(op, batcher, op.getShape(), /*neutral=*/-1);
}

// vmap.stack [B,3], [B,3] {axis = 0}  =>  vmap.stack [B,3], [B,3] {axis = 1}
static LogicalResult batchStack(StackOp op, Batcher &batcher) {
  int64_t batchAxis = Batcher::getPreferredAxis(op.getInputs());
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op));
  SmallVector<Value> inputs;
  for (Value input : op.getInputs())
    inputs.push_back(batcher.moveTo(input, batchAxis));
  return batcher.replace(
      {StackOp::create(batcher, inputs, shiftAxis(axis, batchAxis))},
      batchAxis + (axis < batchAxis));
}

static Value createStridedSlice(Batcher &batcher, Value input,
                                const Subscript &terms) {
  SmallVector<int64_t> begin, end, strides;
  int64_t beginMask = 0, endMask = 0, newAxisMask = 0, shrinkAxisMask = 0;
  for (auto [position, term] : llvm::enumerate(terms)) {
    begin.push_back(term.begin.value_or(0));
    end.push_back(term.end.value_or(0));
    strides.push_back(term.stride);
    int64_t bit = int64_t(1) << position;
    if (term.kind == SubscriptTerm::Range) {
      beginMask |= term.begin ? 0 : bit;
      endMask |= term.end ? 0 : bit;
    } else {
      (term.kind == SubscriptTerm::Index ? shrinkAxisMask : newAxisMask) |= bit;
    }
  }
  return StridedSliceOp::create(batcher, input, begin, end, strides, beginMask,
                                endMask, /*ellipsis_mask=*/0, newAxisMask,
                                shrinkAxisMask);
}

// x[0, 1:] on [4,B,5]  =>  x[0, :, 1:]
static LogicalResult batchStridedSlice(StridedSliceOp op, Batcher &batcher) {
  auto [input, batchAxis] = getBatched(op.getInput());
  Subscript terms = EncodedSubscript::of(op).decode(getRank(op.getInput()));
  if (terms.size() >= EncodedSubscript::kMaxTerms)
    return batcher.decline("its masks have no bit left for the batch axis");
  int64_t position = 0, resultAxis = 0;
  for (int64_t axis = 0; axis < *batchAxis; ++position) {
    axis += terms[position].kind != SubscriptTerm::NewAxis;
    resultAxis += terms[position].kind != SubscriptTerm::Index;
  }
  return batcher.replace(
      {createStridedSlice(batcher, input,
                          inserting(terms, position, SubscriptTerm()))},
      resultAxis);
}

void vmap::populateShapeRules(RewritePatternSet &patterns) {
  addRule(patterns, batchReshape);
  addRule(patterns, batchBroadcastTo);
  addRule(patterns, batchTile);
  addRule(patterns, batchStack);
  addRule(patterns, batchStridedSlice);
  addShiftAxisRule<SplitOp, UnstackOp>(patterns);
  addRule<MeshgridOp, ReverseSequenceOp, StridedSliceGradOp, LinspaceOp,
          SpaceToBatchOp, BatchToSpaceOp>(patterns, batchNatively);
  addRule(patterns, batchUpToCapacity<RangeOp>);
}
