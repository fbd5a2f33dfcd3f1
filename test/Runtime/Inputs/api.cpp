//===- api.cpp - Holds our declarations to the CUDA toolkit's -------------===//

#include "CUDA/CudaApi.h"

#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <cusolverDn.h>
#include <type_traits>

using namespace vmap::runtime::cuda;

/// Whether the two are passed in the same way.
template <typename A, typename B>
constexpr bool kIsAlike =
    sizeof(std::conditional_t<std::is_pointer_v<A>, void *, A>) ==
        sizeof(std::conditional_t<std::is_pointer_v<B>, void *, B>) &&
    !std::is_floating_point_v<A> && !std::is_floating_point_v<B>;

template <typename Result, typename... Theirs, typename... Ours>
constexpr bool areAlike(Result (*)(Theirs...), int (*)(Ours...)) {
  return kIsAlike<Result, int> && (kIsAlike<Theirs, Ours> && ...);
}

#define CHECK(name, parameters)                                                \
  static_assert(areAlike(name, static_cast<int(*) parameters>(nullptr)));
VMAP_FOR_EACH_DRIVER_FUNCTION(CHECK)
VMAP_FOR_EACH_BLAS_FUNCTION(CHECK)
VMAP_FOR_EACH_SOLVER_FUNCTION(CHECK)
VMAP_FOR_EACH_FFT_FUNCTION(CHECK)

static_assert(sizeof(PoolProperties) == sizeof(CUmemPoolProps));
static_assert(offsetof(PoolProperties, locationType) ==
              offsetof(CUmemPoolProps, location.type));
static_assert(offsetof(PoolProperties, device) ==
              offsetof(CUmemPoolProps, location.id));
static_assert(PoolProperties().allocationType == CU_MEM_ALLOCATION_TYPE_PINNED);
static_assert(PoolProperties().locationType == CU_MEM_LOCATION_TYPE_DEVICE);
static_assert(kPoolReleaseThreshold == CU_MEMPOOL_ATTR_RELEASE_THRESHOLD);
static_assert(kOutOfMemory == CUDA_ERROR_OUT_OF_MEMORY &&
              kNoDevice == CUDA_ERROR_NO_DEVICE);
static_assert(kComputeCapabilityMajor ==
              CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
static_assert(kNonBlockingStream == CU_STREAM_NON_BLOCKING &&
              kRelaxedCapture == CU_STREAM_CAPTURE_MODE_RELAXED);
static_assert(kBlasOutOfMemory == CUBLAS_STATUS_ALLOC_FAILED);
static_assert(kRealF32 == CUDA_R_32F && kRealF64 == CUDA_R_64F &&
              kRealF16 == CUDA_R_16F && kRealBF16 == CUDA_R_16BF);
static_assert(kComputeF32 == CUBLAS_COMPUTE_32F &&
              kComputeF64 == CUBLAS_COMPUTE_64F &&
              kComputeTF32 == CUBLAS_COMPUTE_32F_FAST_TF32);
static_assert(kDefaultAlgorithm == CUBLAS_GEMM_DEFAULT && CUBLAS_OP_N == 0 &&
              CUBLAS_OP_T == 1);
static_assert(kAdjoint == CUBLAS_OP_C && CUBLAS_DIAG_NON_UNIT == 0 &&
              CUBLAS_DIAG_UNIT == 1);
static_assert(kFillLower == CUBLAS_FILL_MODE_LOWER &&
              kFillUpper == CUBLAS_FILL_MODE_UPPER);
static_assert(kSideLeft == CUBLAS_SIDE_LEFT && kSideRight == CUBLAS_SIDE_RIGHT);
static_assert(kSolverOutOfMemory == CUSOLVER_STATUS_ALLOC_FAILED &&
              kWithoutVectors == CUSOLVER_EIG_MODE_NOVECTOR &&
              kWithVectors == CUSOLVER_EIG_MODE_VECTOR);
static_assert(kFftOutOfMemory == CUFFT_ALLOC_FAILED &&
              kFftForward == CUFFT_FORWARD && kFftInverse == CUFFT_INVERSE);
static_assert(kFftC2C == CUFFT_C2C && kFftR2C == CUFFT_R2C &&
              kFftC2R == CUFFT_C2R && kFftZ2Z == CUFFT_Z2Z &&
              kFftD2Z == CUFFT_D2Z && kFftZ2D == CUFFT_Z2D);
static_assert(CUBLAS_VER_MAJOR - CUDA_VERSION / 1000 == 0 &&
              CUFFT_VER_MAJOR - CUDA_VERSION / 1000 == -1 &&
              CUSOLVER_VER_MAJOR - CUDA_VERSION / 1000 == -1);
