//===- Schedule.cpp - One example for each thread -------------------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.forall (%example) { BODY on scalars }
//
// A body that is too large for that is left to --vmap, op by op.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Chunks.h"
#include "Codegen/Passes.h"
#include "Codegen/ScalarLoop.h"
#include "Codegen/Stages.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Maps.h"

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
      auto lowered = cast<MapOp>(rewriter.clone(*map));
      if (failed(lowerPrimitives(lowered, lowerings)) ||
          !summarizeAsScalarLoop(lowered)) {
        rewriter.eraseOp(lowered);
        continue;
      }
      rewriter.replaceOp(map, lowered);
      int64_t size = hasSharedResult(lowered) ? kExamplesPerPartial : 1;
      replaceWithScalarLoop(rewriter, *distribute(rewriter, lowered,
                                                  rewriter.getIndexAttr(size)));
    }
  }

  FrozenRewritePatternSet lowerings;
};
} // namespace
