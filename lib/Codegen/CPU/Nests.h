//===- Nests.h - A loop nest on the CPU -------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_NESTS_H
#define VMAP_LIB_CODEGEN_CPU_NESTS_H

#include "Codegen/Nest/LoopNest.h"

namespace mlir::vmap::codegen {

/// Builds a call of the runtime's matrix kernel, if `nest` was selected for it.
LogicalResult buildContractionCall(ImplicitLocOpBuilder &builder,
                                   SymbolTable &symbols, const LoopNest &nest);

/// Likewise, if `nest` is a copy that changes the innermost axis.
LogicalResult buildTransposeCall(ImplicitLocOpBuilder &builder,
                                 SymbolTable &symbols, const LoopNest &nest);

/// Builds `nest` as `scf.forall` where threads may pay and `scf.for` elsewhere,
/// with the loop that suits SIMD best marked for --vmap-cpu-vectorize.
void buildLoops(ImplicitLocOpBuilder &builder, const LoopNest &nest,
                int64_t vectorBits);

/// Replaces each vmap.kernel_call in `module` with a call of the runtime.
void lowerKernelCalls(ModuleOp module);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_NESTS_H
