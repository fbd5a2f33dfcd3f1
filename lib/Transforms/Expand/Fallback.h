//===- Fallback.h - The loop for what has no rule ---------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_EXPAND_FALLBACK_H
#define VMAP_LIB_TRANSFORMS_EXPAND_FALLBACK_H

#include "Analysis/MappedAnalysis.h"
#include "VmapDialect/Rules/BatchingRule.h"

namespace mlir::vmap {

/// Replaces `op`, which uses a marker, with a loop over the batch.
LogicalResult replaceWithLoop(Operation *op, Batcher &batcher,
                              CalleeCache &callees);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_EXPAND_FALLBACK_H
