//===- Cut.cpp - A body cut in front of one op ----------------------------===//

#include "Codegen/Schedule/Cut.h"

#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

LogicalResult codegen::checkCanBeSetAside(Value value, Refusal &refusal) {
  ArrayRef<int64_t> shape = getExampleShape(value.getType());
  if (isStackableType(value.getType()) && ShapedType::isStaticShape(shape) &&
      !llvm::is_contained(shape, 0))
    return success();
  return refusal.refuse(value.getLoc(), "{0} cannot be set aside",
                        value.getType());
}

FailureOr<SetVector<Value>>
codegen::findLiveValues(Operation *op, const MappedAnalysis &analysis,
                        Refusal &refusal) {
  Block *body = op->getBlock();
  auto isLive = [&](Value value) {
    Operation *source = value.getDefiningOp();
    return value.getParentBlock() == body &&
           (source ? source->isBeforeInBlock(op) &&
                         analysis.touchesMappedValue(source)
                   : analysis.isMapped(value));
  };
  SetVector<Value> live;
  for (Operation &later : llvm::make_range(op->getIterator(), body->end()))
    later.walk([&](Operation *user) {
      live.insert_range(llvm::make_filter_range(user->getOperands(), isLive));
    });
  for (Value value : live) {
    if (!analysis.isMapped(value))
      return refusal.refuse(value.getLoc(),
                            "this shared value comes from an example's work");
    if (failed(checkCanBeSetAside(value, refusal)))
      return failure();
  }
  return live;
}

LogicalResult codegen::checkHasNoReduction(MapOp map, Refusal &refusal) {
  if (hasSharedResult(map))
    return refusal.refuse(map.getLoc(), "it has a batch reduction");
  return success();
}

Value codegen::buildEmptyBatch(ImplicitLocOpBuilder &builder, Value example,
                               int64_t axis, OpFoldResult count) {
  return tensor::EmptyOp::create(
      builder, inserting(getSizes(builder, example), axis, count),
      getElementTypeOrSelf(example));
}

Value codegen::copyExample(ImplicitLocOpBuilder &builder, int64_t axis,
                           Value source, Value from, Value target, Value to) {
  Location loc = builder.getLoc();
  Value example = buildBatchSlice(builder, loc, source, axis, from,
                                  builder.getIndexAttr(1));
  return buildBatchInsert(builder, loc, example, target, axis, to);
}

MapOp codegen::buildMapBefore(ImplicitLocOpBuilder &builder, Operation *op,
                              ValueRange results) {
  auto map = cast<MapOp>(op->getParentOp());
  auto before = MapOp::create(
      builder,
      llvm::map_to_vector(results,
                          [&](Value value) -> Type {
                            return getBatchedType(value.getType(), 0,
                                                  map.getStaticBatchSize());
                          }),
      map.getInputs(),
      llvm::map_to_vector(llvm::seq(map.getNumOperands()),
                          [&](unsigned at) { return map.getInAxis(at); }),
      SmallVector<BatchAxis>(results.size(), 0));
  before.setAxisSizeAttr(map.getAxisSizeAttr());

  OpBuilder::InsertionGuard guard(builder);
  Block *body = builder.createBlock(&before.getRegion());
  IRMapping copies;
  for (Value argument : map.getBody()->getArguments())
    copies.map(argument,
               body->addArgument(argument.getType(), argument.getLoc()));
  for (Operation &earlier :
       llvm::make_range(map.getBody()->begin(), op->getIterator()))
    builder.clone(earlier, copies);
  YieldOp::create(builder, llvm::map_to_vector(results, [&](Value value) {
                    return copies.lookupOrDefault(value);
                  }));
  return before;
}

/// Replaces `map` with one that has no schedule, and none of the `inputs` that
/// its body does not use.
static MapOp rebuild(MapOp map, ValueRange inputs) {
  Block *body = map.getBody();
  SmallVector<Value> used;
  SmallVector<BatchAxis> axes;
  BitVector isUnused(inputs.size());
  bool tellsBatchSize = false;
  for (auto [position, input] : llvm::enumerate(inputs)) {
    BatchAxis axis =
        position < map.getNumOperands() ? map.getInAxis(position) : 0;
    isUnused[position] =
        body->getArgument(position).use_empty() && (!axis || tellsBatchSize);
    if (isUnused[position])
      continue;
    tellsBatchSize |= axis.has_value();
    used.push_back(input);
    axes.push_back(axis);
  }
  body->eraseArguments(isUnused);
  IRRewriter rewriter(map);
  auto fresh = MapOp::create(
      rewriter, map.getLoc(), map.getResultTypes(), used, axes,
      llvm::map_to_vector(llvm::seq(map.getNumResults()),
                          [&](unsigned at) { return map.getOutAxis(at); }));
  fresh.setAxisSizeAttr(map.getAxisSizeAttr());
  fresh.getRegion().takeBody(map.getRegion());
  rewriter.replaceOp(map, fresh);
  return fresh;
}

MapOp codegen::cutBefore(Operation *op) {
  auto map = cast<MapOp>(op->getParentOp());
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  Refusal unused;
  SmallVector<Value> results = llvm::filter_to_vector(
      *findLiveValues(op, analysis, unused), llvm::IsaPred<OpResult>);
  SmallVector<Operation *> moved;
  for (Operation &earlier :
       llvm::make_range(map.getBody()->begin(), op->getIterator()))
    if (analysis.touchesMappedValue(&earlier))
      moved.push_back(&earlier);

  SmallVector<Value> inputs = map.getInputs();
  MapOp before;
  if (!moved.empty()) {
    ImplicitLocOpBuilder builder(moved.back()->getLoc(), map);
    before = buildMapBefore(builder, op, results);
    before = rebuild(before, before.getInputs());
    llvm::append_range(inputs, before.getResults());
  }
  for (Value result : results)
    result.replaceAllUsesWith(
        map.getBody()->addArgument(result.getType(), result.getLoc()));
  for (Operation *earlier : llvm::reverse(moved))
    earlier->erase();
  rebuild(map, inputs);
  return before;
}
