//===- Nests.h - A loop nest on the GPU -------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_GPU_NESTS_H
#define VMAP_LIB_CODEGEN_GPU_NESTS_H

#include "Codegen/Nest/LoopNest.h"

namespace mlir::vmap::codegen {

/// Builds `nest` as one kernel, or as two if a reduction has to be split.
void buildKernels(ImplicitLocOpBuilder &builder, const LoopNest &nest);

/// Builds a large contraction as a call of cuBLAS.
void buildGemm(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
               const LoopNest &nest, bool tf32);

SmallVector<OpFoldResult> getExtents(ArrayRef<Loop> loops);

/// Moves `point` to the iteration number `linear` of `loops`.
Point advance(ImplicitLocOpBuilder &builder, Point point, ArrayRef<Loop> loops,
              Value linear);

/// Replaces each vmap.kernel_call in `module` with a call of the runtime, and
/// the copies and structured ops that it needs.
void lowerLibraryCalls(ModuleOp module);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_GPU_NESTS_H
