//===- CudaKernels.h - Primitives in cuFFT and cuSOLVER ---------*- C++ -*-===//
//
// These may only be called inside vmapCudaRun. The arrays are dense and on the
// device, and the inputs stay as they are. A matrix is stored by columns, so
// its last axis runs over the rows. An `info` has an i32 for each matrix, which
// is 0 for success.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CUDA_CUDAKERNELS_H
#define VMAP_RUNTIME_CUDA_CUDAKERNELS_H

#include "Kernels.h"

extern "C" {

/// Beside VmapKernelFlags.
enum VmapCudaKernelFlags : int64_t {
  VmapWithVectors = 1 << 16,
  /// After the outputs come lists with an address for each matrix: in the first
  /// output, and then in each input but the last.
  VmapWithAddresses = 1 << 17,
};

/// a -> lu, pivots that count from 1, addresses
void vmapCudaLu(const VmapKernelCall *call);
/// The lower triangle of a -> that of the factor, info, addresses
void vmapCudaCholesky(const VmapKernelCall *call);
/// a, b -> x, addresses of x, addresses of a
void vmapCudaTriangularSolve(const VmapKernelCall *call);
/// a -> packed, taus
void vmapCudaHouseholderQr(const VmapKernelCall *call);
/// packed, taus -> q
void vmapCudaHouseholderProduct(const VmapKernelCall *call);
/// The lower triangle of a -> vectors or scratch, values, info
void vmapCudaEigh(const VmapKernelCall *call);
/// a, which is not wide -> s, info and, with vectors, u and vh
void vmapCudaSvd(const VmapKernelCall *call);
/// Like vmapFourier along the last axis, but it divides by nothing, and the
/// spectrum of a real signal must be one.
void vmapCudaFourier(const VmapKernelCall *call);

} // extern "C"

#endif // VMAP_RUNTIME_CUDA_CUDAKERNELS_H
