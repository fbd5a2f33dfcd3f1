//===- BatchOps.h - Which map an op speaks of -------------------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_BATCHOPS_H
#define VMAP_LIB_ANALYSIS_BATCHOPS_H

#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap {

/// Returns whether `op` is an axis_index, an axis_size or a collective.
bool isBatchOp(Operation *op);

/// Returns the name by which such an op refers to its map, or null.
StringAttr getAxisName(Operation *batchOp);

/// Returns the map that such an op speaks of, or null.
MapOp getOwningMap(Operation *batchOp);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_BATCHOPS_H
