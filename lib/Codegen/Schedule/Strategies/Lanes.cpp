//===- Lanes.cpp - One example in each SIMD lane --------------------------===//
//
//   vmap.map(%xs) { BODY }
//     ->  scf.forall (%task) { scf.for %example { BODY on scalars } {lanes} }
//
// An example's state stays in registers, and a loop in the body ends when its
// few examples are done, and not the whole batch.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Utils/Lanes.h"
#include "Codegen/Scalarize/SplitComplex.h"
#include "Codegen/Schedule/Few.h"
#include "Codegen/Schedule/PlanScalarLoop.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Schedule/WeighLanes.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/Fuse.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the ops on vectors that fill or empty the scratch memory of a vector
/// of examples.
static double estimateStaging(const ScalarLoopTrial &body) {
  return cost::kOpsPerStagedElement * body.scratchBytes * 8 / body.laneBits;
}

/// A queue needs large tasks, whose staged data may leave the cache.
static bool paysToQueue(const ScalarLoopTrial &body, int64_t width) {
  return body.numQueued > 0 && width > 1 &&
         (width * body.scratchBytes * cost::kRoundsPerQueuingTask <=
              2 * cost::kMaxStagedBytes ||
          body.workPerRound >= estimateStaging(body));
}

static int64_t chooseWidth(const ScalarLoopTrial &body, const Target &target) {
  int64_t lanes = target.vectorBits / body.laneBits;
  // Each carry takes a register, and its update another.
  int64_t copies = body.hasLoop ? target.numVectorRegisters /
                                      (2 * std::max<size_t>(body.numCarries, 1))
                                : 1;
  // To spill some of them costs less than to wait on one chain of ops.
  if (body.hasLoop && body.parallelism < cost::kEnoughParallelism)
    copies =
        std::max<int64_t>(copies, body.scratchBytes <= cost::kMaxScratchOfChain
                                      ? cost::kMaxInterleave
                                      : 2);
  // More lanes hide the latency of arithmetic, but only slow down staging.
  int64_t share = estimateStaging(body) > body.arithmetic * cost::kTypicalLanes
                      ? cost::kCachePerStagedScratch
                      : cost::kCachePerScratch;
  if (body.scratchBytes > 0)
    copies = std::min(copies,
                      target.cacheBytes / (share * lanes * body.scratchBytes));
  // With a queue few lanes wait, but a short round is mostly its test.
  bool waits =
      body.mayDiverge && (body.workPerRound < cost::kTypicalFunction ||
                          !paysToQueue(body, lanes * cost::kMaxInterleave));
  int64_t most = waits ? cost::kMaxDivergentInterleave : cost::kMaxInterleave;
  return lanes *
         llvm::bit_floor<uint64_t>(std::clamp<int64_t>(copies, 1, most));
}

/// Returns how many times a task fills the lanes.
static int64_t chooseRounds(const ScalarLoopTrial &body, int64_t width,
                            bool reduces, bool queues) {
  int64_t bytes = width * body.scratchBytes;
  if (queues)
    return std::clamp<int64_t>(cost::kMaxScratchBytes / (bytes + 1), 1,
                               cost::kRoundsPerQueuingTask);
  int64_t rounds = reduces                      ? cost::kRoundsPerReducingTask
                   : bytes > 0 && !body.hasLoop ? cost::kRoundsPerStagingTask
                                                : cost::kRoundsPerTask;
  return bytes > 0
             ? std::clamp<int64_t>(cost::kMaxStagedBytes / bytes, 1, rounds)
             : rounds;
}

/// Slow lanes get as many rounds as it would take to put them in the queue.
static int64_t choosePatience(const ScalarLoopTrial &body, int64_t width,
                              const Target &target) {
  double queuing =
      cost::kOpsToQueue + cost::kOpsPerQueuedValue * width * body.numQueued;
  double registers =
      std::max(1.0, double(width * body.laneBits) / target.vectorBits);
  return std::ceil(queuing / (body.workPerRound * registers));
}

static int64_t chooseFew(const PlanRequest &request,
                         const ScalarLoopTrial &body, int64_t size,
                         int64_t width) {
  MapOp map = request.original;
  if (!isShort(map) || map->getParentOfType<scf::ForallOp>())
    return 0;
  // Op by op, a loop would wait for its slowest example.
  if (onlyReduces(map))
    return body.hasLoop ? 0 : size;
  if (body.scratchBytes == 0)
    return 0;
  if (!hasOneAnswer(request.map))
    return body.length <= cost::kMaxRepeatedScalarOps;

  double alone = estimateAlone(request.map);
  // A loop mostly waits for its own results, in scalar code as in vectors.
  double perLane = (body.arithmetic + body.wideOps) *
                   (body.mayDiverge ? cost::kWaitingPenalty
                    : body.hasLoop  ? 1
                                    : cost::kOpsPerVectorOp);
  // Idle lanes take as long as the others, but are not staged.
  auto estimateLanes = [&](int64_t count) {
    return cost::kOpsToStage + llvm::alignTo(count, width) * perLane +
           count * (body.ops - body.arithmetic);
  };
  int64_t few = 2 * cost::kTypicalLanes;
  while (few > 1 && few * alone > estimateLanes(few))
    --few;
  return few;
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  MapOp map = request.map;
  ScheduleAttr wanted = request.wanted;
  if (Refusal unsplit; !wanted && hasLargeProduct(map) &&
                       succeeded(kParts.plan(request, unsplit)))
    return refusal.refuse(map.getLoc(),
                          "its products are faster in the matrix kernel");
  FailureOr<ScalarLoopTrial> trial = planForLanes(map, bool(wanted), refusal);
  if (failed(trial))
    return failure();

  int64_t total = map.getStaticBatchSize();
  int64_t width = wanted ? wanted.getWidth() : 0;
  int64_t size = wanted ? wanted.getSize() : 0;
  if (!width) {
    width = chooseWidth(*trial, sumsFloats(map) ? cost::getTargetForSums()
                                                : request.target);
    if (size)
      width = std::gcd(width, size);
    else if (ShapedType::isStatic(total))
      width = std::min<int64_t>(width, llvm::PowerOf2Ceil(total));
  }
  int64_t patience = wanted ? wanted.getPatience() : 0;
  if (patience && !trial->numQueued)
    return trial->noQueue
               ? refusal.refuse(trial->noQueue.getLoc(),
                                "examples cannot wait for a loop: {0}",
                                trial->noQueue.getCause())
               : refusal.refuse(
                     map.getLoc(),
                     "it has no loop whose rounds differ between examples");
  if (!patience && paysToQueue(*trial, width))
    patience = choosePatience(*trial, width, request.target);
  if (!size) {
    size =
        width * chooseRounds(*trial, width, hasSharedResult(map), patience > 0);
    if (ShapedType::isStatic(total))
      size = std::min<int64_t>(size, llvm::alignTo(total, width));
  }
  int64_t grain = wanted ? wanted.getGrain() : 0;
  if (int64_t least = std::min(countWorthAThread(map, trial->ops), size);
      !grain && least > width)
    grain = least;
  int64_t few = wanted ? wanted.getFew() : 0;
  if (!few && ShapedType::isDynamic(total))
    few = chooseFew(request, *trial, size, width);
  return toSchedule(map.getContext(), StrategyKind::Lanes,
                    {size, width, patience, grain, few}, *trial);
}

/// Makes scalar code of `task`, which has at most `size` examples.
static LogicalResult applyToTask(MapOp task, ScheduleAttr schedule,
                                 int64_t size, int64_t width,
                                 Refusal &refusal) {
  task = splitComplex(task);
  if (schedule.getFuse())
    fuseStructuredOps(task);
  ScalarLoopPlan plan = toPlan(schedule);
  plan.width = width;
  FailureOr<scf::ForOp> loop = replaceWithScalarLoop(task, plan, size, refusal);
  if (failed(loop) ||
      failed(checkLaneForms(*loop, LoweringStage::Tensors, refusal)))
    return failure();
  markForSimd(*loop, width);
  if (int64_t patience = schedule.getPatience())
    (*loop)->setAttr(kPatienceAttrName,
                     Builder(*loop).getI64IntegerAttr(patience));
  return success();
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &lowerings,
                           Refusal &refusal) {
  int64_t size = schedule.getSize();
  int64_t few =
      ShapedType::isDynamic(map.getStaticBatchSize()) ? schedule.getFew() : 0;
  if (few && onlyReduces(map))
    scheduleWhole(copyForFew(map, std::exchange(few, 0)));
  if (failed(lowerPrimitives(map, lowerings)))
    return refusal.refuse(map.getLoc(), "its primitives have no lowering");
  if (few && hasOneAnswer(map)) {
    IRRewriter rewriter(map);
    lowerSimpleMap(rewriter, copyForFew(map, std::exchange(few, 0)));
  }
  // All but the width stays the same, down to the task around the code and its
  // queue, so that the same ops are fused and an example keeps its bits.
  if (few && failed(applyToTask(distribute(copyForFew(map, few), size),
                                schedule, few, /*width=*/1, refusal)))
    return failure();
  return applyToTask(distributeVectors(map, schedule), schedule, size,
                     schedule.getWidth(), refusal);
}

const Strategy codegen::kLanes = {StrategyKind::Lanes, "in SIMD lanes", plan,
                                  apply};
