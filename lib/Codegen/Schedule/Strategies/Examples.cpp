//===- Examples.cpp - One example at a time on each thread ----------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%i) { scf.for %example { BODY } }
//
// For examples that would gain nothing from each other, or would wait for each
// other, if they were batched. The maps in the body get schedules of their own.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Schedule/Few.h"
#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/ReadyMaps.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether an inner map fills the vectors by itself, and has control
/// flow in which the batch around it would only wait too.
static bool hasWaitingInnerMap(MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  auto waits = [&](Operation *op) {
    auto inner = op->getParentOfType<MapOp>();
    return inner != map && isControlFlow(op) && analysis.hasMappedControl(op) &&
           cost::estimateCount(inner.getStaticBatchSize()) >=
               cost::kFullVectors;
  };
  return map.getRegion()
      .walk([&](Operation *op) { return WalkResult(failure(waits(op))); })
      .wasInterrupted();
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request, Refusal &) {
  MapOp map = request.map;
  bool diverges = divergesBetterAlone(map);
  if (!request.wanted && !hasWaitingInnerMap(map) && !diverges &&
      !loopsBetterAlone(map) && !streamsBetterAlone(map) &&
      !hasLargeInnerMap(map) && llvm::none_of(findInnerMaps(map), asksToBeCut))
    return failure();
  ScheduleAttr tasks = planChunks(request, StrategyKind::Examples);
  int64_t tiny = request.wanted ? request.wanted.getTiny() : 0;
  // The processor would spend most of such a loop on mispredicting its end.
  if (!request.wanted && diverges && isShort(request.original) &&
      !map.getOps<scf::WhileOp>().empty() &&
      !findOpenValues(request.original).empty())
    tiny = cost::kMaxTinyElements;
  return ScheduleAttr::get(tasks.getContext(), StrategyKind::Examples,
                           tasks.getSize(), tasks.getBlocks(), tasks.getGrain(),
                           /*few=*/0, tiny);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &) {
  if (int64_t tiny = schedule.getTiny())
    setSchedule(copyForTiny(map, tiny),
                ScheduleAttr::get(map.getContext(), StrategyKind::Chunks));
  IRRewriter rewriter(map.getContext());
  lowerSimpleMap(rewriter, distributeEvenly(map, schedule));
  return success();
}

const Strategy codegen::kExamples = {StrategyKind::Examples,
                                     "one example at a time", plan, apply};
