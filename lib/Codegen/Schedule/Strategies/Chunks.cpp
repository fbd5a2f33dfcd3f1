//===- Chunks.cpp - A chunk at a time, op by op ---------------------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%i) { vmap.map(%xs[chunk %i]) }
//
// A chunk fits the cache. With a batch reduction, a task is a block of several
// chunks, so that the partial results are few.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Tasks.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static FailureOr<ScheduleAttr> plan(const PlanRequest &request, Refusal &) {
  return planChunks(request, StrategyKind::Chunks);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &) {
  MapOp task = distributeEvenly(map, schedule);
  scheduleWhole(task);
  int64_t size = task.getStaticBatchSize();
  if (hasSharedResult(task) &&
      (ShapedType::isDynamic(size) || size > schedule.getSize())) {
    IRRewriter rewriter(task);
    ImplicitLocOpBuilder builder(task.getLoc(), task);
    replaceWithChunks(rewriter, task,
                      buildChunkSize(builder, task, schedule.getSize()));
  }
  return success();
}

const Strategy codegen::kChunks = {StrategyKind::Chunks, "in chunks", plan,
                                   apply};
