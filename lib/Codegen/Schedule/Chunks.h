//===- Chunks.h - Chunks of a batch for threads and caches ------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_CHUNKS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_CHUNKS_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {

/// Returns how many examples of `map`, whose primitives have been lowered,
/// should go through its body together.
int64_t chooseChunkSize(MapOp map, int64_t cacheBytes);

/// Replaces the simple map `map` with an scf.forall over chunks of `size`, and
/// returns the map of one chunk. Fails without harm if only an example can tell
/// the size of a result.
FailureOr<MapOp> distribute(RewriterBase &rewriter, MapOp map, int64_t size);

/// Likewise, with chunks of at most `limit` that `numThreads` can share evenly.
FailureOr<MapOp> distributeEvenly(RewriterBase &rewriter, MapOp map,
                                  int64_t limit, int64_t numThreads);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_CHUNKS_H
