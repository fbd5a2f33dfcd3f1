//===- Threads.cpp - One example in each thread of a GPU ------------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%example) { BODY on scalars }
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/SplitComplex.h"
#include "Codegen/Schedule/PlanScalarLoop.h"
#include "Codegen/Schedule/Strategy.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Target/CostModel.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  FailureOr<ScalarLoopTrial> trial =
      planForThreads(request.map, bool(request.wanted), refusal);
  if (failed(trial))
    return failure();
  int64_t size = hasSharedResult(request.map) ? cost::kExamplesPerPartial : 1;
  if (request.wanted && request.wanted.getSize())
    size = request.wanted.getSize();
  return toSchedule(request.map->getContext(), StrategyKind::Threads, {size},
                    *trial);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &lowerings,
                           Refusal &refusal) {
  if (failed(lowerPrimitives(map, lowerings)))
    return refusal.refuse(map.getLoc(), "its primitives have no lowering");
  return replaceWithScalarLoop(
      splitComplex(distribute(map, schedule.getSize())), toPlan(schedule),
      schedule.getSize(), refusal);
}

const Strategy codegen::kThreads = {
    StrategyKind::Threads, "with a thread for each example", plan, apply};
