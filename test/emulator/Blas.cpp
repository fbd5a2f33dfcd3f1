//===- Blas.cpp - The one product of cuBLAS that we use -------------------===//

#include "Emulator.h"

namespace vmap::runtime::cuda {

static constexpr int kBlasInvalidValue = 7;

int cublasCreate_v2(Handle *blas) {
  *blas = static_cast<void *>(blas);
  return enter(__func__);
}

int cublasSetStream_v2(Handle blas, Handle stream) { return enter(__func__); }

/// As the manual has it: column-major, and C is not read if beta is 0.
int cublasGemmStridedBatchedEx_64(
    Handle blas, int transposeA, int transposeB, int64_t m, int64_t n,
    int64_t k, const void *alpha, const void *a, int typeA, int64_t leadingA,
    int64_t strideA, const void *b, int typeB, int64_t leadingB,
    int64_t strideB, const void *beta, void *c, int typeC, int64_t leadingC,
    int64_t strideC, int64_t count, int computeType, int algorithm) {
  if (int error = enter(__func__))
    return error;
  if (leadingA < (transposeA ? k : m) || leadingB < (transposeB ? n : k) ||
      leadingC < m || typeA != typeC || typeB != typeC ||
      (typeC == kRealF64) != (computeType == kComputeF64))
    return kBlasInvalidValue;

  DeviceAccess access;
  auto multiply = [&](auto *result) {
    using T = std::remove_pointer_t<decltype(result)>;
    auto read = [](const void *array, int64_t at) {
      return static_cast<const T *>(array)[at];
    };
    for (int64_t index = 0; index < count * m * n; ++index) {
      int64_t batch = index / (m * n), i = index / n % m, j = index % n;
      T sum = 0;
      for (int64_t l = 0; l < k; ++l)
        sum += read(a, batch * strideA +
                           (transposeA ? l + i * leadingA : i + l * leadingA)) *
               read(b, batch * strideB +
                           (transposeB ? j + l * leadingB : l + j * leadingB));
      T &element = result[batch * strideC + i + j * leadingC];
      element = read(alpha, 0) * sum +
                (read(beta, 0) == 0 ? 0 : read(beta, 0) * element);
    }
  };
  if (typeC == kRealF64)
    multiply(static_cast<double *>(c));
  else
    multiply(static_cast<float *>(c));
  return 0;
}

} // namespace vmap::runtime::cuda
