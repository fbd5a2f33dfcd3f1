//===- WeighLanes.h - What scalar code would gain ---------------*- C++ -*-===//
//
// Each `map` is simple, with its primitives lowered, and each `loop` is its
// scalar code.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_WEIGHLANES_H
#define VMAP_LIB_CODEGEN_SCHEDULE_WEIGHLANES_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Returns whether much of an example's work is in loops, on scalars and short
/// rows. Any other work on large tensors is somewhat faster op by op, where it
/// fills vectors by itself and can use the matrix kernel.
bool loopsOverNarrowRows(MapOp map);

/// Returns whether much of an example's work is large products outside loops.
bool hasLargeProduct(MapOp map);

/// Returns whether `map` is loops on scalars that would be faster as they are
/// than in the lanes of `loop`, which stage them, and where an index that
/// varies takes many selects.
bool isFasterAlone(MapOp map, scf::ForOp loop);

/// Returns whether the loops of `map` fill vectors by themselves, and need
/// fewer registers that way than in the lanes of `loop`.
bool loopsOverWholeVectors(MapOp map, scf::ForOp loop);

/// Returns how many ops of one example in `loop` can run at once, on average.
double estimateParallelism(scf::ForOp loop);

/// Returns the ops on vectors that `loop` takes for each example.
double estimateInLanes(scf::ForOp loop);

/// Returns whether lanes that run `loop` beat running `map` op by op.
bool beatsOpByOp(MapOp map, scf::ForOp loop);

/// Returns whether `loop` has enough arithmetic for a GPU's threads to each go
/// through memory at a stride.
bool paysForAccesses(scf::ForOp loop);

/// Returns whether the lanes of `loop` would take longer to gather and scatter
/// in scratch memory than one example takes for everything.
bool gathersTooMuch(scf::ForOp loop);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_WEIGHLANES_H
