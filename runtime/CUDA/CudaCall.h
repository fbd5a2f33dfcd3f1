//===- CudaCall.h - The state of one vmapCudaRun ----------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CUDA_CUDACALL_H
#define VMAP_RUNTIME_CUDA_CUDACALL_H

#include "CUDA/Cuda.h"
#include "CUDA/CudaApi.h"
#include "Kernels.h"

namespace vmap::runtime::cuda {

struct Call {
  void (*body)(void *);
  void *closure;
  Handle stream;
  unsigned long long contextId = 0;
  int device = 0;
  /// The mode of stream capture that the thread had, or -1 until we change it.
  int callersCaptureMode = -1;
  /// Null until cuBLAS is called.
  void *workspace = nullptr;
  size_t workspaceSize = 0;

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

/// Fails unless `status`, of the library `title`, is that of success.
void checkStatus(const char *title, int status, int outOfMemory);

/// Loads `stem`.so.`newest`, which belongs to CUDA 13, or the one before it.
void *openLibrary(const char *title, const char *stem, int newest);

/// Returns the address of `name` in `library`, or fails.
void *findFunction(void *library, const char *name);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VMAP_DECLARE_FUNCTION(name, parameters) int(*name) parameters;
#define VMAP_FIND_FUNCTION(name, parameters)                                   \
  name = reinterpret_cast<decltype(name)>(findFunction(library, #name));

/// Defines a struct with a pointer to each function of a list in CudaApi.h.
/// Each thread has its own, so that a failure to load leaves no lock held.
#define VMAP_DEFINE_LIBRARY(Name, FOR_EACH_FUNCTION)                              \
  struct Name {                                                                   \
    void                                                                          \
    load(void *library){FOR_EACH_FUNCTION(VMAP_FIND_FUNCTION)} FOR_EACH_FUNCTION( \
        VMAP_DECLARE_FUNCTION) bool isReady;                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)

/// Returns the major compute capability of the current device.
int getComputeCapability();

/// Returns how many matrices or signals the last array of `call` has.
int64_t countProblems(const VmapKernelCall &call);

/// Returns the bytes that the dense `array` has for each of them.
int64_t getProblemBytes(const VmapKernelCall &call, const VmapArray &array);

/// Returns what `cache` holds for `owner`, or null.
Handle lookUp(VmapCache *const *cache,
              unsigned long long owner = getCurrentCall().contextId);

/// Stores `handle` unless another thread was faster, and returns the one that
/// stays. The other is lost, which is bounded by the number of threads.
Handle remember(VmapCache **cache, Handle handle,
                unsigned long long owner = getCurrentCall().contextId);

} // namespace vmap::runtime::cuda

#endif // VMAP_RUNTIME_CUDA_CUDACALL_H
