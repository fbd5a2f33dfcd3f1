//===- CudaGemm.cpp - Matrix products, through cuBLAS ---------------------===//

#include "CUDA/CudaCall.h"

#include <algorithm>
#include <dlfcn.h>
#include <pthread.h>

using namespace vmap::runtime::cuda;

namespace {
struct Blas {
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DECLARE(name, parameters) int(*name) parameters;
  VMAP_FOR_EACH_BLAS_FUNCTION(DECLARE)
#undef DECLARE
  bool isReady;
};

/// An operand as cuBLAS sees it, which reads a matrix column by column.
struct Matrix {
  Matrix(int64_t rowStride, int64_t columnStride)
      : isTransposed(rowStride != 1),
        leading(isTransposed ? rowStride : columnStride) {}

  bool isTransposed;
  int64_t leading;
};
} // namespace

static thread_local Blas blas;

static void check(int result) {
  if (result == kBlasOutOfMemory)
    fail(VmapOutOfMemory, "out of GPU memory in cuBLAS");
  if (result != 0)
    fail(VmapDeviceError, "cuBLAS failed with status %d", result);
}

static void loadBlas() {
  if (blas.isReady)
    return;
  void *library = dlopen("libcublas.so.13", RTLD_NOW);
  if (!library)
    library = dlopen("libcublas.so.12", RTLD_NOW);
  if (!library)
    fail(VmapDeviceError, "cannot load cuBLAS 12 or 13: %s", dlerror());
#define LOAD(name, parameters)                                                 \
  blas.name =                                                                  \
      reinterpret_cast<decltype(blas.name)>(findFunction(library, #name));
  VMAP_FOR_EACH_BLAS_FUNCTION(LOAD)
#undef LOAD
  blas.isReady = true;
}

static Handle getHandle() {
  static VmapCache *cache;
  if (Handle known = lookUp(&cache))
    return known;
  Handle handle = nullptr;
  check(blas.cublasCreate_v2(&handle));
  return remember(&cache, handle);
}

void vmapCudaGemm(const VmapLoop *loops, VmapGemmType type, const void *lhs,
                  const void *rhs, void *result, int64_t overwrite) {
  if (std::any_of(loops, loops + 4,
                  [](VmapLoop loop) { return loop.extent == 0; }))
    return;
  VmapLoop batch = loops[0], rows = loops[1], columns = loops[2],
           depth = loops[3];
  // cuBLAS cannot transpose the result, but (A B)^T = B^T A^T.
  if (columns.resultStride == 1) {
    std::swap(lhs, rhs);
    std::swap(rows, columns);
    for (VmapLoop *loop : {&batch, &rows, &columns, &depth})
      std::swap(loop->lhsStride, loop->rhsStride);
  }
  Matrix a(rows.lhsStride, depth.lhsStride),
      b(depth.rhsStride, columns.rhsStride);

  const float singles[] = {0, 1};
  const double doubles[] = {0, 1};
  bool isDouble = type == VmapGemmF64;
  auto getFactor = [&](bool isOne) {
    return isDouble ? static_cast<const void *>(&doubles[isOne])
                    : &singles[isOne];
  };
  int element = isDouble ? kRealF64 : kRealF32;
  int compute = isDouble               ? kComputeF64
                : type == VmapGemmTF32 ? kComputeTF32
                                       : kComputeF32;

  loadBlas();
  Handle handle = getHandle();
  // Threads share the handle, and with it the stream.
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  int status = blas.cublasSetStream_v2(handle, getCurrentCall().stream);
  if (status == 0)
    status = blas.cublasGemmStridedBatchedEx_64(
        handle, a.isTransposed, b.isTransposed, rows.extent, columns.extent,
        depth.extent, getFactor(true), lhs, element,
        std::max(a.leading, a.isTransposed ? depth.extent : rows.extent),
        batch.lhsStride, rhs, element,
        std::max(b.leading, b.isTransposed ? columns.extent : depth.extent),
        batch.rhsStride, getFactor(!overwrite), result, element,
        std::max(columns.resultStride, rows.extent), batch.resultStride,
        batch.extent, compute, kDefaultAlgorithm);
  pthread_mutex_unlock(&mutex);
  check(status);
}
