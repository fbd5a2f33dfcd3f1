//===- EmptyBatch.cpp - What a map gives when it has no examples ----------===//

#include "Analysis/Hazards.h"
#include "IR/BatchTypes.h"
#include "IR/Diagnostics.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "Transforms/Maps/SplitPlan.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns whether `map`, once batched, has work that could trap or hang and
/// that does not shrink with the batch.
static bool hasSharedHazard(MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  auto visit = [&](Operation *op) {
    if (op->hasTrait<OpTrait::IsTerminator>())
      return WalkResult::skip();
    bool isShared = !analysis.touchesMappedValue(op) || isa<func::CallOp>(op) ||
                    (isa<scf::WhileOp>(op) && !analysis.hasMappedControl(op));
    if (isShared)
      return isHarmless(op) ? WalkResult::skip() : WalkResult::interrupt();
    // The regions of other ops run once for each element.
    return isa<MapOp, RegionBranchOpInterface>(op) ? WalkResult::advance()
                                                   : WalkResult::skip();
  };
  return map.getRegion().walk<WalkOrder::PreOrder>(visit).wasInterrupted();
}

/// Returns whether a stacked result has an extent that only an example could
/// tell.
static bool hasUntracedResult(MapOp map) {
  Block scratch;
  OpBuilder builder(map.getContext());
  builder.setInsertionPointToEnd(&scratch);
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    if (map.getOutAxis(position) &&
        llvm::is_contained(buildTracedSizes(builder, map, value),
                           OpFoldResult()))
      return true;
  return false;
}

static Value buildEmptyResult(OpBuilder &builder, MapOp map,
                              unsigned position) {
  Location loc = map.getLoc();
  Value value = map.getYieldedValues()[position];
  Type type = map.getResult(position).getType();
  SmallVector<OpFoldResult> sizes = buildTracedSizes(builder, map, value);
  BatchAxis axis = map.getOutAxis(position);
  if (axis)
    sizes.insert(sizes.begin() + *axis, OpFoldResult());
  for (auto [size, extent] : llvm::zip_equal(sizes, getExampleShape(type))) {
    if (ShapedType::isStatic(extent))
      size = builder.getIndexAttr(extent);
    else if (!size)
      size = arith::ConstantIndexOp::create(builder, loc, 0).getResult();
  }
  if (!axis)
    return buildIdentity(builder, value.getDefiningOp<BatchReduceOp>(), sizes);
  return tensor::EmptyOp::create(builder, loc, sizes,
                                 getElementTypeOrSelf(type));
}

/// Builds the results that `map` has if its batch is empty. Only the shared
/// work that a `none` result needs is done.
static FailureOr<SmallVector<Value>> buildEmptyResults(RewriterBase &rewriter,
                                                       MapOp map) {
  SmallVector<Value> results(map.getNumResults());
  SmallVector<unsigned> sharedPositions;
  for (auto [position, result] : llvm::enumerate(results)) {
    if (map.getOutAxis(position))
      result = buildEmptyResult(rewriter, map, position);
    else
      sharedPositions.push_back(position);
  }
  if (sharedPositions.empty())
    return results;

  OpBuilder::InsertionGuard guard(rewriter);
  Location loc = map.getLoc();
  auto draft = scf::ExecuteRegionOp::create(rewriter, loc, TypeRange());
  Block *block = rewriter.createBlock(&draft.getRegion());
  auto copy = cast<MapOp>(rewriter.clone(*map));
  Operation *exit = scf::YieldOp::create(
      rewriter, loc, llvm::map_to_vector(sharedPositions, [&](unsigned one) {
        return Value(copy.getResult(one));
      }));
  FailureOr<SmallVector<MapOp>> stages =
      splitUnguarded(rewriter, copy, emitNothing);
  if (failed(stages)) {
    rewriter.eraseOp(draft);
    return failure();
  }
  for (MapOp stage : *stages) {
    rewriter.setInsertionPoint(stage);
    rewriter.replaceOp(
        stage, llvm::map_to_vector(
                   llvm::seq(stage.getNumResults()), [&](unsigned position) {
                     return buildEmptyResult(rewriter, stage, position);
                   }));
  }
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*block)))
    if (&op != exit && op.use_empty())
      rewriter.eraseOp(&op);

  for (auto [position, value] : llvm::zip(sharedPositions, exit->getOperands()))
    results[position] = value;
  rewriter.eraseOp(exit);
  rewriter.inlineBlockBefore(block, draft);
  rewriter.eraseOp(draft);
  return results;
}

SmallVector<MapOp> vmap::guardEmptyShare(RewriterBase &rewriter, MapOp map,
                                         Value wholeSize) {
  int64_t staticSize = map.getStaticBatchSize();
  if (staticSize > 0 ||
      (staticSize != 0 && !hasSharedHazard(map) && !hasUntracedResult(map)))
    return {map};

  // If the empty results cannot be built, neither can the map be expanded, and
  // that is where the error is reported.
  OpBuilder::InsertionGuard guard(rewriter);
  Location loc = map.getLoc();
  rewriter.setInsertionPoint(map);
  if (staticSize == 0) {
    buildCheckedBatchSize(rewriter, map);
    FailureOr<SmallVector<Value>> results = buildEmptyResults(rewriter, map);
    if (failed(results))
      return {map};
    rewriter.replaceOp(map, *results);
    return {};
  }

  Value size = cast<Value>(buildCheckedBatchSize(rewriter, map));
  Value isEmpty = arith::CmpIOp::create(
      rewriter, loc, arith::CmpIPredicate::eq, wholeSize ? wholeSize : size,
      arith::ConstantIndexOp::create(rewriter, loc, 0));
  auto branch = scf::IfOp::create(rewriter, loc, map.getResultTypes(), isEmpty,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  rewriter.setInsertionPointToEnd(branch.thenBlock());
  FailureOr<SmallVector<Value>> results = buildEmptyResults(rewriter, map);
  if (failed(results)) {
    rewriter.eraseOp(branch);
    return {map};
  }
  scf::YieldOp::create(rewriter, loc, *results);
  rewriter.replaceAllUsesWith(map.getResults(), branch.getResults());
  rewriter.moveOpBefore(map, branch.elseBlock(), branch.elseBlock()->end());
  rewriter.setInsertionPointAfter(map);
  scf::YieldOp::create(rewriter, loc, map.getResults());
  return {map};
}

SmallVector<MapOp> vmap::guardEmptyBatch(RewriterBase &rewriter, MapOp map) {
  return guardEmptyShare(rewriter, map, /*wholeSize=*/nullptr);
}

FailureOr<SmallVector<MapOp>>
vmap::splitAtReductions(RewriterBase &rewriter, MapOp map,
                        function_ref<InFlightDiagnostic(Location)> emitError) {
  SmallVector<MapOp> guarded = guardEmptyBatch(rewriter, map);
  if (guarded.empty())
    return guarded;
  return splitUnguarded(rewriter, guarded.front(), emitError);
}
