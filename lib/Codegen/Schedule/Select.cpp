//===- Select.cpp - Choose how each map runs ------------------------------===//
//
//   vmap.map  ->  vmap.map {vmap.schedule = #vmap.schedule<chunks, size = 64>}
//
// Nothing else changes.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Kernels/SelectKernels.h"
#include "Codegen/Passes.h"
#include "Codegen/Schedule/ReadyMaps.h"
#include "Codegen/Schedule/Strategy.h"
#include "Conversion/ToLinalg.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SELECTPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
/// The strategies that were tried first. Null stands for all of them.
using Refusals = SmallVector<std::pair<const Strategy *, Refusal>>;

struct Select : codegen::impl::SelectPassBase<Select> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    kernels = KernelSelector(context);
    preferred = symbolizeStrategyKind(prefer);
    if (!preferred && !prefer.empty())
      return emitError(UnknownLoc::get(context))
             << "there is no strategy '" << prefer << "' to prefer";
    return success();
  }

  void runOnOperation() override {
    Target target = Target::of(getOperation());
    for (MapOp map : findReadyMaps(getOperation())) {
      Refusals refusals;
      if (failed(getSchedule(map) ? complete(map, target)
                                  : choose(map, target, refusals)))
        return signalPassFailure();
      if (explain)
        remark(map, target, refusals);
    }
  }

  FailureOr<OwningOpRef<MapOp>> buildLoweredCopy(MapOp map);
  LogicalResult complete(MapOp map, const Target &target);
  LogicalResult choose(MapOp map, const Target &target, Refusals &refusals);
  void remark(MapOp map, const Target &target, const Refusals &refusals);

  FrozenRewritePatternSet lowerings;
  KernelSelector kernels;
  std::optional<StrategyKind> preferred;
};
} // namespace

/// Costs are read from linalg, but a map that is left to --vmap keeps its
/// primitives, and so their rules.
FailureOr<OwningOpRef<MapOp>> Select::buildLoweredCopy(MapOp map) {
  OwningOpRef<MapOp> copy = cast<MapOp>(OpBuilder(map).clone(*map));
  if (failed(kernels.select(*copy, Setting::Lanes)) ||
      failed(lowerPrimitives(*copy, lowerings)))
    return failure();
  return copy;
}

LogicalResult Select::complete(MapOp map, const Target &target) {
  ScheduleAttr wanted = getSchedule(map);
  Refusal refusal;
  FailureOr<const Strategy *> strategy =
      getRequestedStrategy(map, target, refusal);
  if (failed(strategy))
    return reportImpossible(map.getLoc(), wanted, refusal);
  if (hasCompleteSchedule(map))
    return success();

  FailureOr<OwningOpRef<MapOp>> copy = buildLoweredCopy(map);
  if (failed(copy))
    return failure();
  FailureOr<ScheduleAttr> schedule =
      (*strategy)->plan({**copy, map, target, wanted}, refusal);
  if (failed(schedule))
    return reportImpossible(map.getLoc(), wanted, refusal);
  setSchedule(map, *schedule);
  return success();
}

LogicalResult Select::choose(MapOp map, const Target &target,
                             Refusals &refusals) {
  scheduleWhole(map);
  if (preferred == StrategyKind::Whole)
    return success();
  if (Refusal refusal; failed(checkCanBeCut(map, refusal))) {
    refusals.emplace_back(nullptr, refusal);
    return success();
  }

  FailureOr<OwningOpRef<MapOp>> copy = buildLoweredCopy(map);
  if (failed(copy))
    return failure();
  auto tryStrategy = [&](const Strategy *strategy, ScheduleAttr wanted) {
    Refusal refusal;
    FailureOr<ScheduleAttr> schedule =
        strategy->plan({**copy, map, target, wanted}, refusal);
    if (succeeded(schedule))
      setSchedule(map, *schedule);
    else if (refusal)
      refusals.emplace_back(strategy, refusal);
    return succeeded(schedule);
  };
  const Strategy *first =
      preferred ? findStrategy(*preferred, target) : nullptr;
  if (first && tryStrategy(first, ScheduleAttr::get(&getContext(), *preferred)))
    return success();
  for (const Strategy *strategy : getStrategies(target))
    if (strategy != first && tryStrategy(strategy, /*wanted=*/nullptr))
      break;
  return success();
}

void Select::remark(MapOp map, const Target &target, const Refusals &refusals) {
  ScheduleAttr schedule = getSchedule(map);
  const Strategy *chosen = findStrategy(schedule.getStrategy(), target);
  InFlightDiagnostic remark =
      emitRemark(map.getLoc())
      << "this map runs "
      << (chosen ? StringRef(chosen->manner) : "with its batch whole") << ": "
      << schedule;
  for (const auto &[strategy, refusal] : refusals)
    remark.attachNote(refusal.getLoc())
        << "not " << (strategy ? StringRef(strategy->manner) : "in pieces")
        << ": " << refusal.getCause();
  if (!llvm::is_contained({&kExamples, &kGroups, &kRounds, &kParts}, chosen))
    for (MapOp inner : findInnerMaps(map))
      remark.attachNote(inner.getLoc())
          << "this inner map is batched with it, and has no schedule of its "
             "own";
}
