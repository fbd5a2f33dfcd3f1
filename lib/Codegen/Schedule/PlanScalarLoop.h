//===- PlanScalarLoop.h - Whether a map should be scalar code ---*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H
#define VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H

#include "Codegen/Scalarize/ScalarLoop.h"

namespace mlir::vmap::codegen {

/// These return nothing if the simple map `map`, whose primitives have been
/// lowered, cannot run as scalar code or would not gain from it. SIMD lanes
/// have scratch memory, and the threads of a GPU do not. The body may be
/// rewritten either way.
std::optional<ScalarLoopPlan> planForLanes(MapOp map, bool isPreferred);
std::optional<ScalarLoopPlan> planForThreads(MapOp map);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_PLANSCALARLOOP_H
