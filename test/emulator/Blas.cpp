//===- Blas.cpp - The one product of cuBLAS that we use -------------------===//

#include "Emulator.h"
#include "llvm/ADT/APFloat.h"

namespace vmap::runtime::cuda {

static constexpr int kBlasNotSupported = 15;

/// Whether the one handle has been given a workspace since its stream was set.
static bool hasWorkspace;
static Handle blasStream;

Handle getBlasStream() { return blasStream; }

int cublasCreate_v2(Handle *blas) {
  *blas = &hasWorkspace;
  return enterUnsafe(__func__);
}

int cublasSetStream_v2(Handle blas, Handle stream) {
  blasStream = stream;
  hasWorkspace = false;
  return enter(__func__);
}

int cublasSetWorkspace_v2(Handle blas, void *workspace, size_t size) {
  hasWorkspace = workspace && size > 0;
  return reinterpret_cast<uintptr_t>(workspace) % 256 ? kBlasInvalidValue
                                                      : enter(__func__);
}

/// Returns the element `at` of an array of `type`.
static double read(const void *array, int type, int64_t at) {
  if (type == kRealF64)
    return static_cast<const double *>(array)[at];
  if (type == kRealF32)
    return static_cast<const float *>(array)[at];
  llvm::APInt bits(16, static_cast<const uint16_t *>(array)[at]);
  return llvm::APFloat(type == kRealF16 ? llvm::APFloat::IEEEhalf()
                                        : llvm::APFloat::BFloat(),
                       bits)
      .convertToFloat();
}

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
      leadingC < m)
    return kBlasInvalidValue;
  bool isDouble = computeType == kComputeF64;
  if (typeA != typeB || (typeA == kRealF64) != isDouble ||
      typeC != (isDouble ? kRealF64 : kRealF32))
    return kBlasNotSupported;
  if (!hasWorkspace)
    complain("this product may round differently each time");
  checkStream(blasStream);

  DeviceAccess access;
  auto multiply = [&](auto *result) {
    using T = std::remove_pointer_t<decltype(result)>;
    T factor = read(alpha, typeC, 0), kept = read(beta, typeC, 0);
    for (int64_t index = 0; index < count * m * n; ++index) {
      int64_t batch = index / (m * n), i = index / n % m, j = index % n;
      T sum = 0;
      for (int64_t l = 0; l < k; ++l)
        sum += T(read(a, typeA,
                      batch * strideA +
                          (transposeA ? l + i * leadingA : i + l * leadingA))) *
               T(read(b, typeB,
                      batch * strideB +
                          (transposeB ? j + l * leadingB : l + j * leadingB)));
      T &element = result[batch * strideC + i + j * leadingC];
      element = factor * sum + (kept == 0 ? 0 : kept * element);
    }
  };
  if (typeC == kRealF64)
    multiply(static_cast<double *>(c));
  else
    multiply(static_cast<float *>(c));
  return 0;
}

} // namespace vmap::runtime::cuda
