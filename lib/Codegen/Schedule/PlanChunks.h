//===- PlanChunks.h - How many examples go together -------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H

#include "Codegen/Schedule/Strategy.h"

namespace mlir::vmap::codegen {

/// Returns those of one example of `value`.
double estimateBytes(Value value);

/// Returns a schedule of `kind` with the numbers that distributeEvenly takes.
ScheduleAttr planChunks(const PlanRequest &request, StrategyKind kind);

/// Returns whether the examples have loops but share no weights, and work on
/// scalars or on whole vectors. A batch would then only lengthen their strides.
bool loopsBetterAlone(MapOp map);

/// Returns whether the examples go over their long rows several times, and a
/// batch would save them no work. A chunk waits for memory in its first pass
/// and then leaves it idle, where single examples overlap the two.
bool streamsBetterAlone(MapOp map);

/// Returns whether a map in `map` has more than a chunk's worth of examples.
bool hasLargeInnerMap(MapOp map);

/// Builds the number of examples that a chunk of `map` may have. That is `size`
/// if its dynamic extents are as long as the plan took them to be.
OpFoldResult buildChunkSize(ImplicitLocOpBuilder &builder, MapOp map,
                            int64_t size);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H
