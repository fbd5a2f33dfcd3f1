//===- PlanScalarLoop.h - Whether a map should be scalar code ---*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H
#define VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H

#include "Codegen/Scalarize/ScalarLoop.h"
#include "VmapDialect/IR/Schedule.h"

namespace mlir::vmap::codegen {

/// A plan, and what its loop turned out to be like.
struct ScalarLoopTrial {
  ScalarLoopPlan plan;
  /// Whether the structured ops were fused first.
  bool isFused = false;
  /// The scratch memory of one example.
  int64_t scratchBytes = 0;
  /// The ops on vectors that lanes take for one example, those of them that do
  /// not move it, and how many can run at once.
  double ops = 0, arithmetic = 0, parallelism = 0;
  /// Those on 64 bits, which take two registers where the others take one.
  double wideOps = 0;
  /// The ops in the code of the loop.
  int64_t length = 0;
  /// The width of the widest float.
  int64_t laneBits = 32;
  /// Whether an example has a loop of its own, and one that ends when it will.
  bool hasLoop = false, mayDiverge = false;
  /// The most values that such a loop carries.
  size_t numCarries = 0;
  /// If slow examples can wait in a queue, the values that each takes along and
  /// the instructions of a round of their loop. If not, why not.
  size_t numQueued = 0;
  double workPerRound = 0;
  Refusal noQueue;
};

/// These fail if the simple map `map`, whose primitives have been lowered,
/// cannot run as scalar code. Unless that `isWanted`, they also fail if it
/// would not gain. SIMD lanes have scratch memory, and a GPU's threads do not.
FailureOr<ScalarLoopTrial> planForLanes(MapOp map, bool isWanted,
                                        Refusal &refusal);
FailureOr<ScalarLoopTrial> planForThreads(MapOp map, bool isWanted,
                                          Refusal &refusal);

/// The parameters of a schedule that say how examples go together.
struct Grouping {
  int64_t size, width = 0, patience = 0, grain = 0, few = 0;
};

ScheduleAttr toSchedule(MLIRContext *context, StrategyKind kind,
                        Grouping grouping, const ScalarLoopTrial &trial);
ScalarLoopPlan toPlan(ScheduleAttr schedule);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H
