//===- PlanChunks.h - How many examples go together -------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H

#include "Codegen/Schedule/Strategy.h"

namespace mlir::vmap::codegen {

/// Returns a schedule of `kind` with the numbers that distributeEvenly takes.
ScheduleAttr planChunks(const PlanRequest &request, StrategyKind kind);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_PLANCHUNKS_H
