//===- ScheduleMarks.h - The dialect's side of a schedule -------*- C++ -*-===//

#ifndef VMAP_LIB_IR_SCHEDULEMARKS_H
#define VMAP_LIB_IR_SCHEDULEMARKS_H

#include "VmapDialect/IR/Dialect.h"

namespace mlir::vmap {

/// Verifies `attribute` on `op`, if it is one of those that Schedule.h names.
std::optional<LogicalResult> verifyScheduleMark(Operation *op,
                                                NamedAttribute attribute);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_SCHEDULEMARKS_H
