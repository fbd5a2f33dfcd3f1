//===- CudaBlas.cpp - The handle of cuBLAS --------------------------------===//

#include "CUDA/CudaBlas.h"

#include <pthread.h>

using namespace vmap::runtime;
using namespace vmap::runtime::cuda;

/// Threads share the handle, and with it the stream and the workspace.
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void check(int status) {
  checkStatus("cuBLAS", status, kBlasOutOfMemory);
}

const Blas &cuda::loadBlas() {
  static thread_local Blas blas;
  if (!blas.isReady)
    blas.load(openLibrary("cuBLAS", "libcublas", 13));
  blas.isReady = true;
  return blas;
}

Handle cuda::lockBlas() {
  static VmapCache *cache;
  const Blas &blas = loadBlas();
  Handle handle = lookUp(&cache);
  if (!handle) {
    check(blas.cublasCreate_v2(&handle));
    handle = remember(&cache, handle);
  }
  // With its own workspace, cuBLAS picks an algorithm by what other streams
  // have left of it, and so rounds differently from run to run.
  Call &call = getCurrentCall();
  if (!call.workspace) {
    // The sizes that its manual recommends.
    call.workspaceSize = size_t(getComputeCapability() >= 9 ? 32 : 4) << 20;
    call.workspace = vmapCudaAllocate(call.workspaceSize);
  }

  pthread_mutex_lock(&mutex);
  // Setting the stream resets the workspace.
  int status = blas.cublasSetStream_v2(handle, call.stream);
  if (status == 0)
    status =
        blas.cublasSetWorkspace_v2(handle, call.workspace, call.workspaceSize);
  if (status != 0)
    unlockBlas(status);
  return handle;
}

void cuda::unlockBlas(int status) {
  pthread_mutex_unlock(&mutex);
  check(status);
}
