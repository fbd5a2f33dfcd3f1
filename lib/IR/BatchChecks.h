//===- BatchChecks.h - What maps and exchanges have in common ---*- C++ -*-===//

#ifndef VMAP_LIB_IR_BATCHCHECKS_H
#define VMAP_LIB_IR_BATCHCHECKS_H

#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap {

void registerExchangeOps(VmapDialect &dialect);

/// Returns whether `example` is the type of one slice of `batched`.
bool isExampleOf(Type example, Type batched, BatchAxis axis);

/// Reports at `op` a reduction that elements of this type do not have.
LogicalResult verifyBatchReduction(Operation *op, BatchReduceKind kind,
                                   Type element);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_BATCHCHECKS_H
