//===- CudaApi.h - What we use of the driver and the libraries --*- C++ -*-===//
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

/// A context, pool, stream, module, function, or handle of a library.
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
inline constexpr int kFillLower = 0, kFillUpper = 1;
inline constexpr int kSideLeft = 0, kSideRight = 1;
inline constexpr int kAdjoint = 2;

/// Calls X for the routines on f32, f64 and their complex numbers.
#define VMAP_FOR_EACH_TYPE(X, prefix, ofReal, ofComplex, parameters)           \
  X(prefix##S##ofReal, parameters)                                             \
  X(prefix##D##ofReal, parameters)                                             \
  X(prefix##C##ofComplex, parameters)                                          \
  X(prefix##Z##ofComplex, parameters)

#define VMAP_FOR_EACH_BLAS_FUNCTION(X)                                         \
  X(cublasCreate_v2, (Handle * blas))                                          \
  X(cublasSetStream_v2, (Handle blas, Handle stream))                          \
  X(cublasSetWorkspace_v2, (Handle blas, void *workspace, size_t size))        \
  X(cublasGemmStridedBatchedEx_64,                                             \
    (Handle blas, int transposeA, int transposeB, int64_t m, int64_t n,        \
     int64_t k, const void *alpha, const void *a, int typeA, int64_t leadingA, \
     int64_t strideA, const void *b, int typeB, int64_t leadingB,              \
     int64_t strideB, const void *beta, void *c, int typeC, int64_t leadingC,  \
     int64_t strideC, int64_t count, int computeType, int algorithm))          \
  VMAP_FOR_EACH_TYPE(X, cublas, getrfBatched, getrfBatched,                    \
                     (Handle blas, int n, void *const *a, int leading,         \
                      int *pivots, int *info, int count))                      \
  VMAP_FOR_EACH_TYPE(X, cublas, trsmBatched, trsmBatched,                      \
                     (Handle blas, int side, int fill, int operation,          \
                      int isUnit, int m, int n, const void *alpha,             \
                      const void *const *a, int leadingA, void *const *b,      \
                      int leadingB, int count))

inline constexpr int kSolverOutOfMemory = 2;
inline constexpr int kWithoutVectors = 0, kWithVectors = 1;

#define VMAP_FOR_EACH_SOLVER_FUNCTION(X)                                       \
  X(cusolverDnCreate, (Handle * solver))                                       \
  X(cusolverDnSetStream, (Handle solver, Handle stream))                       \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, potrfBatched, potrfBatched,                \
                     (Handle solver, int fill, int n, void **a, int leading,   \
                      int *info, int count))                                   \
  VMAP_FOR_EACH_TYPE(                                                          \
      X, cusolverDn, getrf_bufferSize, getrf_bufferSize,                       \
      (Handle solver, int m, int n, void *a, int leading, int *size))          \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, getrf, getrf,                              \
                     (Handle solver, int m, int n, void *a, int leading,       \
                      void *work, int *pivots, int *info))                     \
  VMAP_FOR_EACH_TYPE(                                                          \
      X, cusolverDn, geqrf_bufferSize, geqrf_bufferSize,                       \
      (Handle solver, int m, int n, void *a, int leading, int *size))          \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, geqrf, geqrf,                              \
                     (Handle solver, int m, int n, void *a, int leading,       \
                      void *taus, void *work, int size, int *info))            \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, orgqr_bufferSize, ungqr_bufferSize,        \
                     (Handle solver, int m, int n, int k, const void *a,       \
                      int leading, const void *taus, int *size))               \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, orgqr, ungqr,                              \
                     (Handle solver, int m, int n, int k, void *a,             \
                      int leading, const void *taus, void *work, int size,     \
                      int *info))                                              \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, syevd_bufferSize, heevd_bufferSize,        \
                     (Handle solver, int job, int fill, int n, const void *a,  \
                      int leading, const void *values, int *size))             \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, syevd, heevd,                              \
                     (Handle solver, int job, int fill, int n, void *a,        \
                      int leading, void *values, void *work, int size,         \
                      int *info))                                              \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, gesvd_bufferSize, gesvd_bufferSize,        \
                     (Handle solver, int m, int n, int *size))                 \
  VMAP_FOR_EACH_TYPE(X, cusolverDn, gesvd, gesvd,                              \
                     (Handle solver, signed char jobU, signed char jobVh,      \
                      int m, int n, void *a, int leading, void *s, void *u,    \
                      int leadingU, void *vh, int leadingVh, void *work,       \
                      int size, void *unconverged, int *info))

inline constexpr int kFftOutOfMemory = 2;
inline constexpr int kFftForward = -1, kFftInverse = 1;
inline constexpr int kFftC2C = 0x29, kFftR2C = 0x2a, kFftC2R = 0x2c;
inline constexpr int kFftZ2Z = 0x69, kFftD2Z = 0x6a, kFftZ2D = 0x6c;

#define VMAP_FOR_EACH_FFT_FUNCTION(X)                                          \
  X(cufftCreate, (int *plan))                                                  \
  X(cufftDestroy, (int plan))                                                  \
  X(cufftSetAutoAllocation, (int plan, int allocates))                         \
  X(cufftMakePlanMany64,                                                       \
    (int plan, int rank, long long *lengths, long long *inputExtents,          \
     long long inputStride, long long inputDistance, long long *outputExtents, \
     long long outputStride, long long outputDistance, int kind,               \
     long long count, size_t *workSize))                                       \
  X(cufftSetStream, (int plan, Handle stream))                                 \
  X(cufftSetWorkArea, (int plan, void *work))                                  \
  X(cufftExecC2C, (int plan, void *input, void *output, int direction))        \
  X(cufftExecZ2Z, (int plan, void *input, void *output, int direction))        \
  X(cufftExecR2C, (int plan, void *input, void *output))                       \
  X(cufftExecD2Z, (int plan, void *input, void *output))                       \
  X(cufftExecC2R, (int plan, void *input, void *output))                       \
  X(cufftExecZ2D, (int plan, void *input, void *output))

} // namespace vmap::runtime::cuda

#endif // VMAP_RUNTIME_CUDA_CUDAAPI_H
