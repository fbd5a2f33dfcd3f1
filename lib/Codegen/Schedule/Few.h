//===- Few.h - Other code for a small job -----------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_FEW_H
#define VMAP_LIB_CODEGEN_SCHEDULE_FEW_H

#include "Codegen/Schedule/Strategy.h"

namespace mlir::vmap::codegen {

/// Returns whether all results of `map` are batch reductions. No example then
/// has bits of its own, which another strategy would change.
bool onlyReduces(MapOp map);

/// Returns whether every strategy is known to give `map` the same bits: it has
/// no sum to reorder, no ops that may fuse, and no function that is
/// approximated.
bool hasOneAnswer(MapOp map);

/// Returns whether `map` is cheap to compile twice.
bool isShort(MapOp map);

/// Returns a copy of `map` that runs in its place on up to `few` examples.
MapOp copyForFew(MapOp map, int64_t few);

/// Likewise for examples whose dynamic tensors have up to `tiny` elements.
MapOp copyForTiny(MapOp map, int64_t tiny);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_FEW_H
