//===- Lanes.h - Examples as SIMD lanes -------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_LANES_H
#define VMAP_LIB_CODEGEN_LANES_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {

/// Returns how many examples of the simple map `map` should run side by side as
/// scalar code, or nothing if they cannot or would not gain from it.
std::optional<int64_t> chooseLanes(MapOp map, int64_t vectorBits);

/// Replaces such a map with a loop of scalar code that is marked for SIMD.
void replaceWithLanes(RewriterBase &rewriter, MapOp map, int64_t lanes);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LANES_H
