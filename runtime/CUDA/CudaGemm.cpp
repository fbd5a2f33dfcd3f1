//===- CudaGemm.cpp - Matrix products, through cuBLAS ---------------------===//

#include "CUDA/CudaCall.h"

#include <algorithm>
#include <dlfcn.h>
#include <pthread.h>

using namespace vmap::runtime::cuda;

namespace {
VMAP_DEFINE_LIBRARY(Blas, VMAP_FOR_EACH_BLAS_FUNCTION);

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
  // cuBLAS 13 loads beside an older driver, and only then fails.
  bool takes13 = getDriverVersion() >= 13;
  void *library = takes13 ? dlopen("libcublas.so.13", RTLD_NOW) : nullptr;
  if (!library)
    library = dlopen("libcublas.so.12", RTLD_NOW);
  if (!library)
    fail(VmapDeviceError, "cannot load cuBLAS %s: %s",
         takes13 ? "12 or 13" : "12, the newest that this driver supports",
         dlerror());
  blas.load(library);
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

/// With its own workspace, cuBLAS picks an algorithm by what other streams have
/// left of it, and so rounds differently from run to run.
static void reserveWorkspace(Call &call) {
  if (call.workspace)
    return;
  // The sizes that its manual recommends.
  call.workspaceSize = size_t(getComputeCapability() >= 9 ? 32 : 4) << 20;
  call.workspace = vmapCudaAllocate(call.workspaceSize);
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
  int sum = isDouble ? kRealF64 : kRealF32;
  int element = type == VmapGemmF16    ? kRealF16
                : type == VmapGemmBF16 ? kRealBF16
                                       : sum;
  int compute = isDouble               ? kComputeF64
                : type == VmapGemmTF32 ? kComputeTF32
                                       : kComputeF32;

  loadBlas();
  Handle handle = getHandle();
  Call &call = getCurrentCall();
  reserveWorkspace(call);
  // Threads share the handle, and with it the stream and the workspace. Setting
  // the one resets the other.
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&mutex);
  int status = blas.cublasSetStream_v2(handle, call.stream);
  if (status == 0)
    status =
        blas.cublasSetWorkspace_v2(handle, call.workspace, call.workspaceSize);
  if (status == 0)
    status = blas.cublasGemmStridedBatchedEx_64(
        handle, a.isTransposed, b.isTransposed, rows.extent, columns.extent,
        depth.extent, getFactor(true), lhs, element,
        std::max(a.leading, a.isTransposed ? depth.extent : rows.extent),
        batch.lhsStride, rhs, element,
        std::max(b.leading, b.isTransposed ? columns.extent : depth.extent),
        batch.rhsStride, getFactor(!overwrite), result, sum,
        std::max(columns.resultStride, rows.extent), batch.resultStride,
        batch.extent, compute, kDefaultAlgorithm);
  pthread_mutex_unlock(&mutex);
  check(status);
}
