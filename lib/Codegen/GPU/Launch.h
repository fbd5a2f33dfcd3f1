//===- Launch.h - Kernels that stride over their work -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_GPU_LAUNCH_H
#define VMAP_LIB_CODEGEN_GPU_LAUNCH_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::vmap::codegen {

/// Builds a kernel that runs `buildItem(item, lane)` for each `item` below
/// `count`, on `width` neighbouring threads. The width is 1 or a whole warp.
/// The kernel is right on a grid of any size.
gpu::LaunchOp buildLaunch(ImplicitLocOpBuilder &builder, Value count,
                          int64_t width,
                          function_ref<void(Value item, Value lane)> buildItem);

/// Returns the address of the runtime's cache for the symbol `name`.
Value buildCacheAddress(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
                        StringRef name);

/// Returns the `value` of the lane whose number differs by `^ distance`.
///
/// gpu.subgroup_reduce covers less. Upstream lowers it to NVVM for i32 alone,
/// and its patterns that make these same shuffles refuse 64 bits.
Value buildShuffle(ImplicitLocOpBuilder &builder, Value value,
                   int64_t distance);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_GPU_LAUNCH_H
