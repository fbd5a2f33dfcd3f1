//===- Strategy.cpp - The ways to run a map -------------------------------===//

#include "Codegen/Schedule/Strategy.h"

#include "Codegen/Schedule/ReadyMaps.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

ArrayRef<const Strategy *> codegen::getStrategies(const Target &target) {
  static constexpr const Strategy *cpu[] = {&kLanes, &kGroups,   &kRounds,
                                            &kParts, &kExamples, &kChunks};
  static constexpr const Strategy *gpu[] = {&kThreads};
  return target.isGPU() ? ArrayRef(gpu) : ArrayRef(cpu);
}

const Strategy *codegen::findStrategy(StrategyKind kind, const Target &target) {
  for (const Strategy *strategy : getStrategies(target))
    if (strategy->kind == kind)
      return strategy;
  return nullptr;
}

FailureOr<const Strategy *> codegen::getRequestedStrategy(MapOp map,
                                                          const Target &target,
                                                          Refusal &refusal) {
  const Strategy *strategy =
      findStrategy(getSchedule(map).getStrategy(), target);
  if (!strategy)
    return refusal.refuse(map.getLoc(), "the {0} has no such strategy",
                          target.isGPU() ? "GPU" : "CPU");
  if (failed(checkCanBeCut(map, refusal)))
    return failure();
  return strategy;
}

bool codegen::hasCompleteSchedule(MapOp map) {
  ScheduleAttr schedule = getSchedule(map);
  if (!schedule)
    return false;
  switch (schedule.getStrategy()) {
  case StrategyKind::Lanes:
  case StrategyKind::Threads:
    // The verifier has seen to the rest.
    return schedule.getSmall();
  case StrategyKind::Groups:
  case StrategyKind::Rounds:
  case StrategyKind::Parts:
    return schedule.getSize();
  case StrategyKind::Examples:
  case StrategyKind::Chunks:
    return schedule.getSize() &&
           (!hasSharedResult(map) ||
            (schedule.getBlocks() && schedule.getGrain()));
  case StrategyKind::Whole:
    return true;
  }
  llvm_unreachable("an unknown strategy");
}

LogicalResult codegen::reportImpossible(Location loc, ScheduleAttr schedule,
                                        const Refusal &refusal) {
  InFlightDiagnostic error = emitError(loc)
                             << "this map cannot run as " << schedule;
  error.attachNote(refusal.getLoc()) << refusal.getCause();
  return error;
}

bool codegen::sumsFloats(MapOp map) {
  return llvm::any_of(map.getYieldedValues(), [](Value value) {
    auto reduce = value.getDefiningOp<BatchReduceOp>();
    return reduce && reduce.getKind() == BatchReduceKind::Sum &&
           isa<FloatType>(getElementTypeOrSelf(value));
  });
}
