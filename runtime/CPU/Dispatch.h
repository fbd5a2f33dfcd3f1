//===- Dispatch.h - A kernel for each instruction set -----------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_DISPATCH_H
#define VMAP_RUNTIME_CPU_DISPATCH_H

#include "VectorLimit.h"

#include <atomic>

namespace vmap::runtime {

using Task = void (*)(void *plan, int64_t begin, int64_t end);

/// Returns the size of the vectors that the kernels use on this processor.
inline int getVectorBytes() {
#ifdef __x86_64__
  static std::atomic<int> bytes = 0;
  if (bytes == 0) {
    int64_t maxBits = vmapGetVectorBitsLimit();
    bool hasAvx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
    bytes = maxBits >= 512 && __builtin_cpu_supports("avx512f") ? 64
            : maxBits >= 256 && hasAvx2                         ? 32
                                                                : 16;
  }
  return bytes;
#else
  return 16;
#endif
}

/// `Kernel<T, VectorBytes>::run` is a Task that is always inlined.
template <template <typename, int> class Kernel, typename T>
class Dispatch {
public:
  /// Returns the fastest form that this processor can run.
  static Task get() {
#ifdef __x86_64__
    if (int bytes = getVectorBytes(); bytes > 16)
      return bytes == 64 ? runAvx512 : runAvx2;
#endif
    return runPortable;
  }

private:
  static void runPortable(void *plan, int64_t begin, int64_t end) {
    Kernel<T, 16>::run(plan, begin, end);
  }

#ifdef __x86_64__
  [[gnu::target("avx2,fma")]] static void runAvx2(void *plan, int64_t begin,
                                                  int64_t end) {
    Kernel<T, 32>::run(plan, begin, end);
  }

  [[gnu::target("avx512f")]] static void runAvx512(void *plan, int64_t begin,
                                                   int64_t end) {
    Kernel<T, 64>::run(plan, begin, end);
  }
#endif
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_DISPATCH_H
