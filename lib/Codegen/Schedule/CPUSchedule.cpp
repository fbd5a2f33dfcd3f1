//===- CPUSchedule.cpp - How each map runs on the CPU ---------------------===//
//
// This comes before --vmap, while it is still known that the examples are
// independent. A small body runs in SIMD lanes, and any other chunk by chunk.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Passes.h"
#include "Codegen/Schedule/Chunks.h"
#include "Codegen/Schedule/PlanScalarLoop.h"
#include "Codegen/Schedule/Stages.h"
#include "Codegen/Target/Target.h"
#include "Codegen/Utils/Loops.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Maps/Maps.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SCHEDULEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether batching the body would make examples wait for each other,
/// on tensors that fill the lanes by themselves.
static bool runsBetterAlone(MapOp map, CalleeCache &callees) {
  constexpr int64_t fullVectors = 64;
  MappedAnalysis analysis(map, callees);
  auto diverges = [&](Operation *op) {
    return analysis.hasMappedControl(op) &&
           llvm::any_of(op->getResultTypes(), [](Type type) {
             auto tensor = dyn_cast<ShapedType>(type);
             return tensor && (!tensor.hasStaticShape() ||
                               tensor.getNumElements() > fullVectors);
           });
  };
  return map.getRegion()
      .walk([&](Operation *op) {
        return WalkResult(failure(isControlFlow(op) && diverges(op)));
      })
      .wasInterrupted();
}

/// Several registers for each carry hide the latency of one round, but make
/// more examples wait for the slowest.
static int64_t chooseLanes(const ScalarLoopPlan &body, int64_t vectorBits,
                           int64_t cacheBytes) {
  int64_t registers = vectorBits >= 512 ? 32 : 16;
  int64_t copies =
      body.hasLoop ? registers / (2 * std::max<size_t>(body.numCarries, 1)) : 1;
  int64_t lanes = vectorBits / body.laneBits;
  if (body.scratchBytesPerExample > 0)
    copies = std::min(copies,
                      cacheBytes / (8 * lanes * body.scratchBytesPerExample));
  copies = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(copies, 1, body.mayDiverge ? 2 : 4));
  return copies * lanes;
}

/// Returns how many times a task fills the lanes.
static int64_t chooseRounds(const ScalarLoopPlan &body, int64_t lanes,
                            bool reduces) {
  // Each task of a reduction leaves a partial result, and each one with scratch
  // memory has calls to pay for. That should stay in the first-level cache.
  constexpr int64_t stagedBytes = 16 << 10;
  int64_t bytes = lanes * body.scratchBytesPerExample;
  int64_t rounds = reduces ? 64 : bytes > 0 && !body.hasLoop ? 32 : 4;
  return bytes > 0 ? std::clamp<int64_t>(stagedBytes / bytes, 1, rounds)
                   : rounds;
}

namespace {
struct Schedule : vmap::codegen::impl::SchedulePassBase<Schedule> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    return success();
  }

  void runOnOperation() override {
    FailureOr<SmallVector<MapOp>> stages = splitIntoStages(getOperation());
    if (failed(stages))
      return signalPassFailure();
    IRRewriter rewriter(&getContext());
    for (MapOp stage : *stages)
      schedule(rewriter, stage);
  }

  void schedule(RewriterBase &rewriter, MapOp map);
  void scheduleLanes(RewriterBase &rewriter, MapOp map,
                     const ScalarLoopPlan &plan);
  void scheduleChunks(RewriterBase &rewriter, MapOp map, int64_t limit);

  int64_t getThreads() { return threads ? threads : llvm::hardware_concurrency().compute_thread_count(); }
  int64_t getCacheBytes() {
    return cacheBytes ? cacheBytes : Target::of(getOperation()).cacheBytes;
  }

  FrozenRewritePatternSet lowerings;
};
} // namespace

void Schedule::scheduleLanes(RewriterBase &rewriter, MapOp map,
                             const ScalarLoopPlan &plan) {
  int64_t lanes =
      chooseLanes(plan, vectorBits ? vectorBits : Target::of(map).vectorBits,
                  getCacheBytes());
  int64_t capacity = lanes * chooseRounds(plan, lanes, hasSharedResult(map));
  FailureOr<MapOp> task = map;
  if (int64_t total = map.getStaticBatchSize();
      ShapedType::isDynamic(total) || total > capacity) {
    task = distribute(rewriter, map, capacity);
  } else {
    lanes = std::min<int64_t>(lanes, llvm::PowerOf2Ceil(total));
    capacity = llvm::alignTo(total, lanes);
  }
  if (succeeded(task))
    markForSimd(replaceWithScalarLoop(rewriter, *task, plan, capacity), lanes);
}

void Schedule::scheduleChunks(RewriterBase &rewriter, MapOp map,
                              int64_t limit) {
  CalleeCache callees;
  bool isAlone = runsBetterAlone(map, callees);
  // A thread adds up its own chunks, so that the partial results are few.
  bool accumulates = hasSharedResult(map);
  FailureOr<MapOp> task = distributeEvenly(
      rewriter, map, accumulates ? std::numeric_limits<int32_t>::max() : limit,
      getThreads());
  if (failed(task))
    return;
  if (isAlone)
    lowerSimpleMap(rewriter, *task);
  else if (accumulates)
    replaceWithChunks(rewriter, *task, rewriter.getIndexAttr(limit));
}

void Schedule::schedule(RewriterBase &rewriter, MapOp map) {
  // The choice is made on linalg, but chunks keep their primitives and rules.
  std::optional<ScalarLoopPlan> plan;
  int64_t limit = 1;
  map = lowerIf(rewriter, map, lowerings, [&](MapOp lowered) {
    limit = chooseChunkSize(lowered, getCacheBytes());
    if (prefer != "chunks")
      plan = planForLanes(lowered, prefer == "lanes");
    return plan.has_value();
  });
  if (plan)
    scheduleLanes(rewriter, map, *plan);
  else
    scheduleChunks(rewriter, map, limit);
}
