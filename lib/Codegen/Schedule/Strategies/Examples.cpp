//===- Examples.cpp - One example at a time on each thread ----------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%i) { scf.for %example { BODY } }
//
// For examples that would gain nothing from each other, or would wait for each
// other, if they were batched. The maps in the body get schedules of their own.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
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
  if (!request.wanted && !hasWaitingInnerMap(request.map) &&
      !divergesBetterAlone(request.map) && !loopsBetterAlone(request.map) &&
      !hasLargeInnerMap(request.map) &&
      llvm::none_of(findInnerMaps(request.map), asksToBeCut))
    return failure();
  return planChunks(request, StrategyKind::Examples);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &) {
  IRRewriter rewriter(map.getContext());
  lowerSimpleMap(rewriter, distributeEvenly(map, schedule));
  return success();
}

const Strategy codegen::kExamples = {StrategyKind::Examples,
                                     "one example at a time", plan, apply};
