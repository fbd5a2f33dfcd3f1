//===- ReadyMaps.h - The maps that can be scheduled now ---------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_READYMAPS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_READYMAPS_H

#include "Codegen/Utils/Refusal.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap::codegen {

/// Returns the maps of `module` that no other map holds or calls, but for those
/// that are scheduled to run whole. The rules know nothing of a schedule, so an
/// inner map waits until the one around it is gone.
SmallVector<MapOp> findReadyMaps(ModuleOp module);

/// Returns the maps that `map` holds or calls, at any depth.
SmallVector<MapOp> findInnerMaps(MapOp map);

/// Returns whether `map` has a schedule other than to run whole.
bool asksToBeCut(MapOp map);

/// Checks that `map` is simple, as splitAtReductions leaves it, and that its
/// batch can be cut into pieces that run in any order.
LogicalResult checkCanBeCut(MapOp map, Refusal &refusal);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_READYMAPS_H
