//===- Apply.cpp - Rewrite each map as its schedule says ------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Schedule/ReadyMaps.h"
#include "Codegen/Schedule/Strategy.h"
#include "Conversion/ToLinalg.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_APPLYPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// --vmap batches the maps in one that runs whole, whatever they ask for.
static LogicalResult checkInnerSchedules(ModuleOp module) {
  auto check = [](MapOp outer) {
    if (!getSchedule(outer) || asksToBeCut(outer))
      return WalkResult::skip();
    for (MapOp inner : findInnerMaps(outer)) {
      if (!asksToBeCut(inner))
        continue;
      Refusal refusal;
      (void)refusal.refuse(outer.getLoc(), "it is batched as part of this map");
      return WalkResult(
          reportImpossible(inner.getLoc(), getSchedule(inner), refusal));
    }
    return WalkResult::skip();
  };
  return failure(module.walk<WalkOrder::PreOrder>(check).wasInterrupted());
}

namespace {
struct Apply : codegen::impl::ApplyPassBase<Apply> {
  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    return success();
  }

  LogicalResult apply(MapOp map, const Target &target, Refusal &refusal) {
    FailureOr<const Strategy *> strategy =
        getRequestedStrategy(map, target, refusal);
    if (failed(strategy))
      return failure();
    if (!hasCompleteSchedule(map))
      return refusal.refuse(map.getLoc(), "the schedule lacks some numbers, "
                                          "which --vmap-codegen-select adds");
    return (*strategy)->apply(map, getSchedule(map), lowerings, refusal);
  }

  void runOnOperation() override {
    Target target = Target::of(getOperation());
    for (MapOp map : findReadyMaps(getOperation())) {
      Location loc = map.getLoc();
      ScheduleAttr schedule = getSchedule(map);
      if (Refusal refusal; schedule && failed(apply(map, target, refusal))) {
        (void)reportImpossible(loc, schedule, refusal);
        return signalPassFailure();
      }
    }
    if (failed(checkInnerSchedules(getOperation())))
      signalPassFailure();
  }

  FrozenRewritePatternSet lowerings;
};
} // namespace
