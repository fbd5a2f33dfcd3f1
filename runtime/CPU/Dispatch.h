//===- Dispatch.h - A kernel for each instruction set -----------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_DISPATCH_H
#define VMAP_RUNTIME_CPU_DISPATCH_H

#include "VectorLimit.h"

#include <atomic>

namespace vmap::runtime {

using Task = void (*)(void *plan, int64_t begin, int64_t end);

/// `Kernel<T, VectorBytes>::run` is a Task that is always inlined.
template <template <typename, int> class Kernel, typename T>
class Dispatch {
public:
  /// Returns the fastest form that this processor can run.
  static Task get() {
    static std::atomic<Task> chosen = nullptr;
    if (!chosen)
      chosen = choose();
    return chosen;
  }

private:
  static Task choose() {
#ifdef __x86_64__
    int64_t maxBits = vmapGetVectorBitsLimit();
    if (maxBits >= 512 && __builtin_cpu_supports("avx512f"))
      return runAvx512;
    if (maxBits >= 256 && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("fma"))
      return runAvx2;
#endif
    return runPortable;
  }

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
