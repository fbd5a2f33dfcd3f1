//===- CudaApi.h - What we use of the driver and cuBLAS ---------*- C++ -*-===//
//
// Declared here so that the project builds without the CUDA toolkit.
// test/Runtime/cuda-api.test holds these to the toolkit's headers.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CUDA_CUDAAPI_H
#define VMAP_RUNTIME_CUDA_CUDAAPI_H

#include <cstddef>
#include <cstdint>

namespace vmap::runtime::cuda {

/// A context, pool, stream, module, function or cuBLAS handle.
using Handle = void *;

inline constexpr int kOutOfMemory = 2;
inline constexpr int kNoDevice = 100;
inline constexpr int kPoolReleaseThreshold = 4;
inline constexpr int kComputeCapabilityMajor = 75;
inline constexpr int kNonBlockingStream = 1;
inline constexpr int kRelaxedCapture = 2;

struct PoolProperties {
  int allocationType = 1; // Pinned, the only one.
  int handleTypes = 0;
  int locationType = 1; // A device.
  int device = 0;
  unsigned char rest[72] = {};
};

/// Calls X(name, parameters). Each function returns an `int`, 0 for success.
#define VMAP_FOR_EACH_DRIVER_FUNCTION(X)                                       \
  X(cuInit, (unsigned flags))                                                  \
  X(cuGetErrorString, (int error, const char **text))                          \
  X(cuDriverGetVersion, (int *version))                                        \
  X(cuDeviceGetAttribute, (int *value, int attribute, int device))             \
  X(cuDeviceGet, (int *device, int ordinal))                                   \
  X(cuDevicePrimaryCtxRetain, (Handle * context, int device))                  \
  X(cuCtxGetCurrent, (Handle * context))                                       \
  X(cuCtxSetCurrent, (Handle context))                                         \
  X(cuCtxGetDevice, (int *device))                                             \
  X(cuCtxGetId, (Handle context, unsigned long long *id))                      \
  X(cuMemPoolCreate, (Handle * pool, const PoolProperties *properties))        \
  X(cuMemPoolSetAttribute, (Handle pool, int attribute, void *value))          \
  X(cuMemAlloc_v2, (void **memory, size_t size))                               \
  X(cuMemFree_v2, (void *memory))                                              \
  X(cuMemAllocFromPoolAsync,                                                   \
    (void **memory, size_t size, Handle pool, Handle stream))                  \
  X(cuMemFreeAsync, (void *memory, Handle stream))                             \
  X(cuMemcpyAsync,                                                             \
    (void *target, const void *source, size_t size, Handle stream))            \
  X(cuMemsetD8Async,                                                           \
    (void *target, unsigned char byte, size_t size, Handle stream))            \
  X(cuThreadExchangeStreamCaptureMode, (int *mode))                            \
  X(cuStreamCreate, (Handle * stream, unsigned flags))                         \
  X(cuStreamDestroy_v2, (Handle stream))                                       \
  X(cuStreamSynchronize, (Handle stream))                                      \
  X(cuModuleLoadData, (Handle * module, const void *image))                    \
  X(cuModuleGetFunction, (Handle * function, Handle module, const char *name)) \
  X(cuLaunchKernel,                                                            \
    (Handle function, unsigned gridX, unsigned gridY, unsigned gridZ,          \
     unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,  \
     Handle stream, void **parameters, void **extra))

inline constexpr int kBlasOutOfMemory = 3;
inline constexpr int kRealF32 = 0, kRealF64 = 1, kRealF16 = 2, kRealBF16 = 14;
inline constexpr int kComputeF32 = 68, kComputeF64 = 70, kComputeTF32 = 77;
inline constexpr int kDefaultAlgorithm = -1;

#define VMAP_FOR_EACH_BLAS_FUNCTION(X)                                         \
  X(cublasCreate_v2, (Handle * blas))                                          \
  X(cublasSetStream_v2, (Handle blas, Handle stream))                          \
  X(cublasSetWorkspace_v2, (Handle blas, void *workspace, size_t size))        \
  X(cublasGemmStridedBatchedEx_64,                                             \
    (Handle blas, int transposeA, int transposeB, int64_t m, int64_t n,        \
     int64_t k, const void *alpha, const void *a, int typeA, int64_t leadingA, \
     int64_t strideA, const void *b, int typeB, int64_t leadingB,              \
     int64_t strideB, const void *beta, void *c, int typeC, int64_t leadingC,  \
     int64_t strideC, int64_t count, int computeType, int algorithm))

} // namespace vmap::runtime::cuda

#endif // VMAP_RUNTIME_CUDA_CUDAAPI_H
