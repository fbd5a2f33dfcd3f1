//===- Libraries.h - Primitives for NVIDIA's libraries ----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_KERNELS_LIBRARIES_H
#define VMAP_LIB_CODEGEN_KERNELS_LIBRARIES_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {

/// Adds the lowerings of factorizations and Fourier transforms to the calls of
/// runtime/CUDA/CudaKernels.h.
void populateLibraryCalls(RewritePatternSet &patterns);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_KERNELS_LIBRARIES_H
