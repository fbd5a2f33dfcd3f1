//===- Strategy.h - The ways to run a map -----------------------*- C++ -*-===//
//
// A schedule comes before --vmap, while it is still known that the examples are
// independent. Each strategy is a case of #vmap.schedule, and a file in
// Strategies/.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_STRATEGY_H
#define VMAP_LIB_CODEGEN_SCHEDULE_STRATEGY_H

#include "Codegen/Target/Target.h"
#include "Codegen/Utils/Refusal.h"
#include "VmapDialect/IR/MapOps.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::vmap::codegen {

/// What a strategy plans from.
struct PlanRequest {
  /// A copy of the map, with its primitives lowered. A plan leaves it as it is.
  MapOp map;
  /// The map itself, which is what the rewrite will see.
  MapOp original;
  const Target &target;
  /// If the strategy was asked for, the numbers that came with it. A plan keeps
  /// those, and then fails only if it is impossible.
  ScheduleAttr wanted;
};

/// Both functions take a map that has passed checkCanBeCut.
struct Strategy {
  StrategyKind kind;
  /// Ends the sentence "this map runs ...".
  llvm::StringLiteral manner;

  /// Returns a complete schedule, if this strategy is legal and pays. It need
  /// not give a cause where nobody would expect it to be taken.
  FailureOr<ScheduleAttr> (*plan)(const PlanRequest &, Refusal &);

  /// Rewrites a map as its complete schedule says, and chooses nothing. A map
  /// that it leaves with no schedule gets one in the next round.
  LogicalResult (*apply)(MapOp, ScheduleAttr,
                         const FrozenRewritePatternSet &lowerings, Refusal &);
};

extern const Strategy kLanes, kThreads, kGroups, kRounds, kParts, kExamples,
    kChunks;

/// Returns the strategies of `target`, in the order in which they are tried.
ArrayRef<const Strategy *> getStrategies(const Target &target);

/// Returns null if `target` has no such strategy.
const Strategy *findStrategy(StrategyKind kind, const Target &target);

/// Returns the strategy that `map` asks for, if it can be given to `map`.
FailureOr<const Strategy *>
getRequestedStrategy(MapOp map, const Target &target, Refusal &refusal);

/// Returns whether the schedule of `map` leaves nothing to choose.
bool hasCompleteSchedule(MapOp map);

/// Reports that a map at `loc` cannot have the schedule that it asks for.
LogicalResult reportImpossible(Location loc, ScheduleAttr schedule,
                               const Refusal &refusal);

/// Returns whether the order in which `map` takes its examples changes how a
/// result rounds. Its plan must then be the same for every machine.
bool sumsFloats(MapOp map);

/// Leaves `map` to --vmap.
inline void scheduleWhole(MapOp map) {
  setSchedule(map, ScheduleAttr::get(map.getContext(), StrategyKind::Whole));
}

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_STRATEGY_H
