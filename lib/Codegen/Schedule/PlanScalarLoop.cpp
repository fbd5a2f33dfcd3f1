//===- PlanScalarLoop.cpp - Whether a map should be scalar code -----------===//
//
// A plan is judged by building its loop, and reading that.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/PlanScalarLoop.h"

#include "Analysis/Divergence.h"
#include "Analysis/MappedAnalysis.h"
#include "Codegen/Scalarize/SplitComplex.h"
#include "Codegen/Schedule/WeighLanes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/Fuse.h"
#include "Codegen/Utils/Lanes.h"
#include "Codegen/Utils/UnevenLoop.h"
#include "IR/BatchTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool computesLargeTensor(MapOp map, Scalarizer::Limits limits) {
  auto isSmall = [&](Type type) {
    return Scalarizer::fitsIn(type, limits.small);
  };
  return map
      .walk([&](linalg::LinalgOp op) {
        return WalkResult(success(llvm::all_of(op->getResultTypes(), isSmall)));
      })
      .wasInterrupted();
}

/// Returns whether lanes would gather the examples on `axis`, and they are few
/// enough to stage instead.
static bool wouldGather(Type example, BatchAxis axis) {
  return axis && Scalarizer::fitsIn(example, cost::kMaxLargeElements) &&
         computeProduct(getExampleShape(example).drop_front(*axis)) > 1;
}

/// Returns whether `index` is computed from the counter or a carry of a loop
/// that is not unrolled.
static bool followsLongLoop(Value index) {
  SetVector<Value> sources;
  sources.insert(index);
  for (size_t next = 0; next < sources.size(); ++next) {
    Value source = sources[next];
    if (Operation *op = source.getDefiningOp())
      sources.insert_range(op->getOperands());
    else if (cost::estimateRounds(source.getParentBlock()->getParentOp()) >
             cost::kMaxUnrolledRounds)
      return true;
  }
  return false;
}

/// To write at an index that varies takes a select for each element of a small
/// tensor, and one store for a large one. Returns a limit under which all but
/// the shortest tensors that loops write this way are large.
static int64_t chooseSmallLimit(MapOp map) {
  int64_t limit = cost::kMaxSmallElements;
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  map.walk([&](DestinationStyleOpInterface op) {
    if (!isa<tensor::InsertOp, tensor::InsertSliceOp>(op) ||
        !op->getParentOfType<LoopLikeOpInterface>() ||
        getConstantIntValues(
            getAsOpFoldResult(op->getOperands().drop_front(2))))
      return;
    Type type = op->getResult(0).getType();
    ValueRange indices = op->getOperands().drop_front(2);
    bool isInStep = llvm::any_of(indices, followsLongLoop) &&
                    llvm::none_of(indices, [&](Value index) {
                      return analysis.isMapped(index);
                    });
    if (Scalarizer::fitsIn(type, limit) &&
        !Scalarizer::fitsIn(type, isInStep ? cost::kCheapAgreedWrites
                                           : cost::kCheapSelectedWrites))
      limit = cast<ShapedType>(type).getNumElements() - 1;
  });
  return limit;
}

/// Staging pays for the inputs that the lanes read much of, and in step.
static SmallVector<int64_t> chooseStagedInputs(MapOp map, scf::ForOp loop) {
  DenseSet<Value> varying = findVaryingValues(loop);
  DenseMap<Value, double> reads;
  loop.walk([&](tensor::ExtractOp extract) {
    if (llvm::count_if(extract.getIndices(), [&](Value index) {
          return varying.contains(index);
        }) == 1)
      reads[extract.getTensor()] += cost::estimateRuns(extract, loop);
  });

  SmallVector<int64_t> staged;
  for (auto [position, input, type] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArgumentTypes()))
    if (wouldGather(type, map.getInAxis(position)) &&
        reads.lookup(input) * cost::kCopiesPerGather >=
            computeProduct(getExampleShape(type)))
      staged.push_back(position);
  return staged;
}

/// Fills in what `trial` says of the body of `loop`.
static void summarize(scf::ForOp loop, ScalarLoopTrial &trial) {
  loop.getRegion().walk([&](Operation *op) {
    trial.length += op->getNumOperands() > 0;
    if (isa<LoopLikeOpInterface>(op)) {
      trial.hasLoop = true;
      trial.mayDiverge |= isa<scf::WhileOp>(op);
      trial.numCarries =
          std::max<size_t>(trial.numCarries, op->getNumResults());
    }
    for (Type type : op->getResultTypes())
      if (isa<FloatType>(type))
        trial.laneBits = std::max(trial.laneBits, getLaneBits(type));
    if (op->getNumResults() == 1 && (op->getResultTypes()[0].isInteger(64) ||
                                     op->getResultTypes()[0].isF64()))
      trial.wideOps += cost::estimateRuns(op, loop) * cost::estimateOp(op) /
                       cost::kTypicalLanes;
  });
}

static FailureOr<ScalarLoopTrial> tryLimits(MapOp map,
                                            Scalarizer::Limits limits,
                                            bool inLanes, bool isWanted,
                                            Refusal &refusal) {
  ScalarLoopTrial trial;
  trial.plan.limits = limits;
  for (auto [position, type] :
       llvm::enumerate(map.getYieldedValues().getTypes())) {
    BatchAxis axis = map.getOutAxis(position);
    if (inLanes && axis && Scalarizer::isHeld(type, limits) &&
        (wouldGather(type, axis) || !Scalarizer::fitsIn(type, limits.small)))
      trial.plan.stagedResults.push_back(position);
  }

  ScalarLoopPlan staged = trial.plan;
  auto inspect = [&](scf::ForOp loop) {
    if (inLanes &&
        failed(checkLaneForms(loop, LoweringStage::Tensors, refusal)))
      return failure();
    summarize(loop, trial);
    if (!isWanted && !trial.hasLoop &&
        !(inLanes ? beatsOpByOp(map, loop) : paysForAccesses(loop)))
      return refusal.refuse(map.getLoc(), "it has no loop, and too little "
                                          "arithmetic for the data it moves");
    if (!inLanes)
      return success();
    if (!isWanted && isFasterAlone(map, loop))
      return refusal.refuse(
          map.getLoc(),
          "moving and selecting elements would take more than the lanes gain");
    if (!isWanted && trial.hasLoop && loopsOverWholeVectors(map, loop))
      return refusal.refuse(map.getLoc(),
                            "its loops fill vectors by themselves");
    if (!isWanted && gathersTooMuch(loop))
      return refusal.refuse(map.getLoc(),
                            "the lanes would do little but gather and scatter");
    trial.ops = estimateInLanes(loop);
    trial.arithmetic = cost::estimateRound(loop) / cost::kTypicalLanes;
    trial.parallelism = estimateParallelism(loop);
    staged.stagedInputs = chooseStagedInputs(map, loop);
    if (FailureOr<UnevenLoop> uneven = UnevenLoop::find(loop, trial.noQueue);
        succeeded(uneven)) {
      trial.mayDiverge = true;
      trial.numQueued = uneven->inits.size() + uneven->kept.size();
      trial.workPerRound = uneven->work;
    }
    return success();
  };
  FailureOr<int64_t> bytes = tryScalarLoop(map, trial.plan, refusal, inspect);
  if (failed(bytes))
    return failure();
  if (*bytes > cost::kMaxScratchBytes)
    return refusal.refuse(map.getLoc(),
                          "an example needs {0} bytes of scratch memory, and "
                          "may have {1}",
                          *bytes, cost::kMaxScratchBytes);
  trial.scratchBytes = *bytes;
  if (staged.stagedInputs.empty())
    return trial;

  Refusal unstaged;
  bytes = tryScalarLoop(map, staged, unstaged);
  if (succeeded(bytes) && *bytes <= cost::kMaxScratchBytes) {
    trial.plan = staged;
    trial.scratchBytes = *bytes;
  }
  return trial;
}

/// Points `map` at a copy with no complex values, in the op that it returns.
static OwningOpRef<scf::ExecuteRegionOp> copyAsReal(MapOp &map) {
  OpBuilder builder(map);
  auto holder =
      scf::ExecuteRegionOp::create(builder, map.getLoc(), TypeRange());
  builder.createBlock(&holder.getRegion());
  map = splitComplex(cast<MapOp>(builder.clone(*map)));
  return holder;
}

FailureOr<ScalarLoopTrial> codegen::planForLanes(MapOp map, bool isWanted,
                                                 Refusal &refusal) {
  OwningOpRef<scf::ExecuteRegionOp> holder = copyAsReal(map);
  Scalarizer::Limits withLoops = {chooseSmallLimit(map),
                                  cost::kMaxLargeElements,
                                  cost::kUnrollRatherThanLoop};
  bool mayLoop = isWanted || loopsOverNarrowRows(map);
  bool isFused = mayLoop && computesLargeTensor(map, withLoops);
  if (isFused)
    fuseStructuredOps(map);

  FailureOr<ScalarLoopTrial> trial;
  if (mayLoop)
    trial = tryLimits(map, withLoops, /*inLanes=*/true, isWanted, refusal);
  if (failed(trial))
    trial = tryLimits(
        map, {cost::kMaxSmallElements, 0, cost::kUnrollRatherThanChunk},
        /*inLanes=*/true, isWanted, refusal);
  if (succeeded(trial))
    trial->isFused = isFused;
  return trial;
}

FailureOr<ScalarLoopTrial> codegen::planForThreads(MapOp map, bool isWanted,
                                                   Refusal &refusal) {
  OwningOpRef<scf::ExecuteRegionOp> holder = copyAsReal(map);
  return tryLimits(map, {cost::kMaxSmallElements, 0, cost::kMaxScalarOps},
                   /*inLanes=*/false, isWanted, refusal);
}

ScheduleAttr codegen::toSchedule(MLIRContext *context, StrategyKind kind,
                                 Grouping grouping,
                                 const ScalarLoopTrial &trial) {
  const ScalarLoopPlan &plan = trial.plan;
  auto [size, width, patience, grain, few] = grouping;
  auto toAttr = [&](ArrayRef<int64_t> positions) {
    return positions.empty() ? nullptr
                             : DenseI64ArrayAttr::get(context, positions);
  };
  return ScheduleAttr::get(context, kind, size, width, plan.limits.small,
                           plan.limits.unrolledSteps, plan.limits.large,
                           trial.isFused, toAttr(plan.stagedInputs),
                           toAttr(plan.stagedResults), patience,
                           /*blocks=*/0, grain, few, /*tiny=*/0);
}

ScalarLoopPlan codegen::toPlan(ScheduleAttr schedule) {
  auto toVector = [](DenseI64ArrayAttr positions) {
    return SmallVector<int64_t>(positions ? positions.asArrayRef()
                                          : ArrayRef<int64_t>());
  };
  return {{schedule.getSmall(), schedule.getLarge(), schedule.getUnroll()},
          toVector(schedule.getStagedInputs()),
          toVector(schedule.getStagedResults()),
          schedule.getWidth()};
}
