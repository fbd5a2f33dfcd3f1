//===- CudaBlas.h - The handle of cuBLAS ------------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CUDA_CUDABLAS_H
#define VMAP_RUNTIME_CUDA_CUDABLAS_H

#include "CUDA/CudaCall.h"

namespace vmap::runtime::cuda {

VMAP_DEFINE_LIBRARY(Blas, VMAP_FOR_EACH_BLAS_FUNCTION);

const Blas &loadBlas();

/// Returns the context's handle, set to the call's stream. It is this thread's
/// until unlockBlas, and nothing may fail before that.
Handle lockBlas();

/// Fails unless `status` is that of success.
void unlockBlas(int status);

} // namespace vmap::runtime::cuda

#endif // VMAP_RUNTIME_CUDA_CUDABLAS_H
