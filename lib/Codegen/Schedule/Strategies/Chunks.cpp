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
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static bool onlyReduces(MapOp map) {
  return hasSharedResult(map) &&
         llvm::none_of(llvm::seq(map.getNumResults()), [&](unsigned position) {
           return map.getOutAxis(position).has_value();
         });
}

/// Passes over partial results matter only beside a short body, which is also
/// cheap to compile twice.
static int64_t chooseFew(MapOp map, ScheduleAttr schedule) {
  int64_t numOps = 0;
  map.getRegion().walk([&](Operation *op) {
    numOps += isa<CallOpInterface, MapOp>(op) ? cost::kMaxOpsOfRepeatedBody : 1;
  });
  if (!onlyReduces(map) || numOps > cost::kMaxOpsOfRepeatedBody)
    return 0;
  return std::min(schedule.getSize(), schedule.getGrain());
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request, Refusal &) {
  ScheduleAttr chunks = planChunks(request, StrategyKind::Chunks);
  int64_t few = request.wanted ? request.wanted.getFew() : 0;
  return ScheduleAttr::get(chunks.getContext(), StrategyKind::Chunks,
                           chunks.getSize(), chunks.getBlocks(),
                           chunks.getGrain(),
                           few ? few : chooseFew(request.map, chunks));
}

/// map  ->  scf.if (%size <= few) { map {whole} } else { map }
static void runFewWhole(MapOp map, int64_t few) {
  FormulaBuilder b(map.getLoc(), map);
  Scalar size = b.wrap(buildBatchSize(b, map));
  Scalar areFew = size <= b.wrap(buildChunkSize(b, map, few));
  auto branch = scf::IfOp::create(b, map.getResultTypes(), areFew.getValue(),
                                  /*withElseRegion=*/true);
  map.replaceAllUsesWith(branch);
  b.setInsertionPointToStart(branch.thenBlock());
  auto whole = cast<MapOp>(b.clone(*map));
  scheduleWhole(whole);
  scf::YieldOp::create(b, whole.getResults());
  b.setInsertionPointToStart(branch.elseBlock());
  map->moveBefore(scf::YieldOp::create(b, map.getResults()));
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (int64_t few = schedule.getFew()) {
    if (!onlyReduces(map))
      return refusal.refuse(map.getLoc(), "with 'few', an example's bits could "
                                          "depend on the size of its batch");
    runFewWhole(map, few);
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
