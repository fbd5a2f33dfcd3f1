//===- Tasks.h - Pieces of a batch for threads ------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_TASKS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_TASKS_H

#include "VmapDialect/IR/MapOps.h"
#include "VmapDialect/IR/Schedule.h"

namespace mlir::vmap::codegen {

/// Replaces `map`, which has passed checkCanBeCut, with an scf.forall over
/// pieces of `size` examples. Returns the map of one piece.
MapOp distribute(MapOp map, int64_t size);

/// Likewise, unless the batch is too small to share. A small batch gets pieces
/// of fewer vectors, down to the grain, so that each thread has some.
MapOp distributeVectors(MapOp map, ScheduleAttr schedule);

/// Likewise, with pieces that differ by at most one example. Those of a batch
/// reduction are the blocks of `schedule`, and depend on the batch alone. Any
/// others have at most its size, and suit the threads that the call has.
MapOp distributeEvenly(MapOp map, ScheduleAttr schedule);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_TASKS_H
