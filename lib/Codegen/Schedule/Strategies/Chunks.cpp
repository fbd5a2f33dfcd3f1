//===- Chunks.cpp - A chunk at a time, op by op ---------------------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%i) { vmap.map(%xs[chunk %i]) }
//
// A chunk fits the cache. With a batch reduction, a task is a block of several
// chunks, so that the partial results are few.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Few.h"
#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Target/CostModel.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static FailureOr<ScheduleAttr> plan(const PlanRequest &request, Refusal &) {
  ScheduleAttr chunks = planChunks(request, StrategyKind::Chunks);
  int64_t few = request.wanted ? request.wanted.getFew() : 0;
  if (!few && onlyReduces(request.map) && isShort(request.map))
    // Any more make a second block, for a second thread.
    few = std::min(cost::kChunksOfFew * chunks.getSize(),
                   2 * chunks.getGrain() - 1);
  return ScheduleAttr::get(chunks.getContext(), StrategyKind::Chunks,
                           chunks.getSize(), chunks.getBlocks(),
                           chunks.getGrain(), few);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (int64_t few = schedule.getFew()) {
    if (!onlyReduces(map))
      return refusal.refuse(map.getLoc(), "with 'few', an example's bits could "
                                          "depend on the size of its batch");
    scheduleWhole(copyForFew(map, few));
  }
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
