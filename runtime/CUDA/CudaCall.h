//===- CudaCall.h - The state of one vmapCudaRun ----------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CUDA_CUDACALL_H
#define VMAP_RUNTIME_CUDA_CUDACALL_H

#include "CUDA/Cuda.h"
#include "CUDA/CudaApi.h"

namespace vmap::runtime::cuda {

struct Call {
  void (*body)(void *);
  void *closure;
  Handle stream;
  unsigned long long contextId = 0;

  /// The allocations that are not yet freed.
  void **blocks = nullptr;
  size_t numBlocks = 0, capacity = 0;

  /// Null until a kernel with assertions is launched.
  void *status = nullptr;
  const char *messages = nullptr;
};

Call &getCurrentCall();

[[noreturn, gnu::format(printf, 2, 3)]] void fail(VmapStatus status,
                                                  const char *format, ...);

/// Returns the address of `name` in `library`, or fails.
void *findFunction(void *library, const char *name);

/// Returns what `cache` holds for the current context, or null.
Handle lookUp(VmapCache *const *cache);

/// Stores `handle` unless another thread was faster, and returns the one that
/// stays. The other is lost, which is bounded by the number of threads.
Handle remember(VmapCache **cache, Handle handle);

} // namespace vmap::runtime::cuda

#endif // VMAP_RUNTIME_CUDA_CUDACALL_H
