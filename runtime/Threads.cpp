//===- Threads.cpp - Parallel loops ---------------------------------------===//

#include "Scope.h"

#include <algorithm>
#include <atomic>

// The documented ABI of GNU's OpenMP library, which LLVM's also implements.
// Pragmas would tie a compiled model to the library of whichever compiler built
// this file, and PyTorch or NumPy in the same process mostly bring GNU's.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming)
void GOMP_parallel(void (*body)(void *), void *closure, unsigned numThreads,
                   unsigned flags);
int omp_get_max_threads();
// NOLINTEND(readability-identifier-naming)
}

using namespace vmap::runtime;

/// Several ranges for each thread even out examples of unequal cost.
static constexpr int64_t kRangesPerThread = 32;

namespace {
struct ParallelLoop {
  void (*task)(void *, int64_t, int64_t);
  void *closure;
  int64_t count;
  int64_t numRanges;
  std::atomic<int64_t> nextRange = 0;
  std::atomic<bool> hasFailed = false;
  Outcome outcome = {};

  int64_t getBegin(int64_t range) const {
    return range * (count / numRanges) + std::min(range, count % numRanges);
  }
};
} // namespace

static void runRanges(void *closure) {
  auto &loop = *static_cast<ParallelLoop *>(closure);
  for (int64_t range = loop.nextRange++;
       range < loop.numRanges && !loop.hasFailed; range = loop.nextRange++)
    loop.task(loop.closure, loop.getBegin(range), loop.getBegin(range + 1));
}

static void runWorker(void *closure) {
  auto &loop = *static_cast<ParallelLoop *>(closure);
  Outcome outcome = runInScope(runRanges, closure, /*isParallel=*/true);
  if (outcome.status != VmapSuccess && !loop.hasFailed.exchange(true))
    loop.outcome = outcome;
}

int64_t vmap::runtime::getAvailableThreads() {
  return getCurrentScope().isParallel ? 1 : omp_get_max_threads();
}

void vmapParallelFor(int64_t count, int64_t grain,
                     void (*task)(void *, int64_t, int64_t), void *closure) {
  int64_t maxRanges = count / std::max<int64_t>(grain, 1);
  int64_t numThreads = maxRanges > 1 ? getAvailableThreads() : 1;
  if (numThreads == 1) {
    task(closure, 0, count);
    return;
  }

  numThreads = std::min(numThreads, maxRanges);
  int64_t rangesPerThread = std::min(maxRanges / numThreads, kRangesPerThread);
  ParallelLoop loop{task, closure, count, numThreads * rangesPerThread};
  // The whole team, since changing its size costs more than idle workers do.
  GOMP_parallel(runWorker, &loop, /*numThreads=*/0, /*flags=*/0);
  if (loop.hasFailed)
    vmapFail(loop.outcome.status, loop.outcome.message);
}
