//===- Schedule.h - How the pipelines run a map -----------------*- C++ -*-===//

#ifndef VMAP_IR_SCHEDULE_H
#define VMAP_IR_SCHEDULE_H

#include "VmapDialect/IR/Dialect.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "VmapDialect/IR/ScheduleEnums.h.inc"

#define GET_ATTRDEF_CLASSES
#include "VmapDialect/IR/ScheduleAttributes.h.inc"

#define GET_OP_CLASSES
#include "VmapDialect/IR/Schedule.h.inc"

namespace mlir::vmap {

/// A ScheduleAttr on a map, or on a function for its outermost maps.
inline constexpr llvm::StringLiteral kScheduleAttrName = "vmap.schedule";

/// A power of two on an `scf.for` whose step is 1: run this many iterations at
/// once. It promises that they are independent, but for carries that are plain
/// reductions.
inline constexpr llvm::StringLiteral kLanesAttrName = "vmap.lanes";

/// The `patience` of a schedule, on such a loop.
inline constexpr llvm::StringLiteral kPatienceAttrName = "vmap.patience";

/// A unit on a static `memref.alloc` whose last axis counts the iterations of
/// such a loop. It promises that a lane with no iteration may still use its own
/// elements, which then need no mask.
inline constexpr llvm::StringLiteral kScratchAttrName = "vmap.lane_scratch";

/// A unit on a structured op that is a product: call the tuned kernel for it.
inline constexpr llvm::StringLiteral kTunedAttrName = "vmap.tuned_product";

/// Returns the schedule of a map or a function, or null.
inline ScheduleAttr getSchedule(Operation *op) {
  return op->getAttrOfType<ScheduleAttr>(kScheduleAttrName);
}

/// A null `schedule` changes nothing.
inline void setSchedule(Operation *op, ScheduleAttr schedule) {
  if (schedule)
    op->setDiscardableAttr(kScheduleAttrName, schedule);
}

} // namespace mlir::vmap

#endif // VMAP_IR_SCHEDULE_H
