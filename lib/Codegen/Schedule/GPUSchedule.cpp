//===- GPUSchedule.cpp - One example for each thread ----------------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%example) { BODY on scalars }
//
// A body that is too large for that is left to --vmap, op by op.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Schedule/Chunks.h"
#include "Codegen/Schedule/PlanScalarLoop.h"
#include "Codegen/Schedule/Stages.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Maps/Maps.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SCHEDULETHREADSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// A thread leaves one partial result of a batch reduction, so it takes several
/// examples.
static constexpr int64_t kExamplesPerPartial = 8;

namespace {
struct ScheduleThreads
    : codegen::impl::ScheduleThreadsPassBase<ScheduleThreads> {
  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    return success();
  }

  void runOnOperation() override {
    FailureOr<SmallVector<MapOp>> stages = splitIntoStages(getOperation());
    if (failed(stages))
      return signalPassFailure();
    for (MapOp map : *stages) {
      IRRewriter rewriter(map);
      std::optional<ScalarLoopPlan> plan;
      map = lowerIf(rewriter, map, lowerings, [&](MapOp lowered) {
        plan = planForThreads(lowered);
        return plan.has_value();
      });
      if (!plan)
        continue;
      int64_t size = hasSharedResult(map) ? kExamplesPerPartial : 1;
      if (auto task = distribute(rewriter, map, size); succeeded(task))
        replaceWithScalarLoop(rewriter, *task, *plan, size);
    }
  }

  FrozenRewritePatternSet lowerings;
};
} // namespace
