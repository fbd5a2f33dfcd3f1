//===- Collectives.h - Ops at which the examples meet -----------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_COLLECTIVES_H
#define VMAP_LIB_ANALYSIS_COLLECTIVES_H

#include "Analysis/BatchOps.h"
#include "VmapDialect/IR/ExchangeOps.h"

namespace mlir::vmap {

/// Returns whether `op` moves values between the examples of a map, which
/// therefore all have to get there.
bool isCollective(Operation *op);

/// Returns the collectives of `map`, in program order.
SmallVector<Operation *> findCollectives(MapOp map);

/// Lets a collective speak of the innermost map.
void removeAxisName(Operation *batchOp);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_COLLECTIVES_H
