//===- RaggedAxes.h - The axis `ragged` -------------------------*- C++ -*-===//
//
// A ragged value is two in the batch: its examples' rows end to end, and their
// offsets. Positions here count the values of one example, as do those that
// AxesAttr::getAxis and a map's getInAxis and getOutAxis take. These give a
// ragged value the axis 0.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_RAGGEDAXES_H
#define VMAP_LIB_IR_RAGGEDAXES_H

#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap {

/// The entry of an AxesAttr that is written `ragged`.
inline constexpr int64_t kRaggedAxis = INT64_MIN + 1;

bool isRagged(AxesAttr axes, size_t position);

inline bool hasRaggedAxis(AxesAttr axes) {
  return llvm::is_contained(axes.getEntries(), kRaggedAxis);
}
inline bool hasRaggedAxis(MapOp map) {
  return hasRaggedAxis(map.getInAxes()) || hasRaggedAxis(map.getOutAxes());
}

/// Returns where the value at `position` stands among those of the batch.
size_t getBatchedPosition(AxesAttr axes, size_t position);

/// Returns the type of the offsets of `batchSize` examples.
RankedTensorType getOffsetsType(MLIRContext *context, int64_t batchSize);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_RAGGEDAXES_H
