//===- Hazards.h - What an op can do on inputs not meant for it -*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_HAZARDS_H
#define VMAP_LIB_ANALYSIS_HAZARDS_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap {

/// Returns whether `op`, with all that is nested in it, neither traps, hangs
/// nor leaves its tensors' bounds, whatever its operands hold. This is an
/// allow-list: MLIR calls `tensor.extract` and `arith.remsi` pure, although
/// either can be undefined.
bool isHarmless(Operation *op);

/// Like isHarmless, given that the shapes of the operands fit `op`.
bool isHarmlessOnAnyData(Operation *op);

/// Returns whether `op` may end the call, by an assertion in it or in a callee.
/// Only what is harmless may be moved ahead of such an op.
bool mayFail(Operation *op);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_HAZARDS_H
