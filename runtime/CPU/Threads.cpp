//===- Threads.cpp - Parallel loops ---------------------------------------===//
//
// The outermost loop starts OpenMP's threads. One that finds no more of it to
// do waits at the barrier, and takes OpenMP's tasks from there. That is how it
// helps with the inner loops of a last long example, or of a small batch.
//
//===----------------------------------------------------------------------===//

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
void GOMP_task(void (*body)(void *), void *closure,
               void (*copy)(void *, void *), long closureSize,
               long closureAlignment, bool mayDefer, unsigned flags,
               void **dependences, int priority, void *detach);
void GOMP_taskwait();
int omp_get_max_threads();
// NOLINTEND(readability-identifier-naming)
}

using namespace vmap::runtime;

/// Several ranges for each thread even out examples of unequal cost.
static constexpr int64_t kRangesPerThread = 32;

struct vmap::runtime::Team {
  int64_t size;
  std::atomic<int64_t> numFinished = 0;
};

namespace {
struct ParallelLoop {
  void (*task)(void *, int64_t, int64_t);
  void *closure;
  int64_t count;
  int64_t numRanges;
  Team team;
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
  Outcome outcome = runInScope(runRanges, closure, &loop.team);
  ++loop.team.numFinished;
  if (outcome.status != VmapSuccess && !loop.hasFailed.exchange(true))
    loop.outcome = outcome;
}

/// Runs `loop` on this thread, and on any that come for it in time.
static void runWithHelpers(ParallelLoop *loop) {
  auto help = [](void *copy) { runWorker(*static_cast<void **>(copy)); };
  void *closure = loop;
  for (int64_t helper = 1; helper < loop->team.size; ++helper)
    GOMP_task(help, static_cast<void *>(&closure), /*copy=*/nullptr,
              sizeof closure, alignof(void *),
              /*mayDefer=*/true, /*flags=*/0, /*dependences=*/nullptr,
              /*priority=*/0, /*detach=*/nullptr);
  runWorker(loop);
  GOMP_taskwait();
}

int64_t vmap::runtime::getAvailableThreads() {
  // Each thread that is still busy has an equal claim on the others.
  const Team *team = getCurrentScope().team;
  return team ? team->size / (team->size - team->numFinished)
              : omp_get_max_threads();
}

int64_t vmapCountThreads() { return getAvailableThreads(); }

void vmapParallelFor(int64_t count, int64_t grain,
                     void (*task)(void *, int64_t, int64_t), void *closure) {
  int64_t maxRanges = count / std::max<int64_t>(grain, 1);
  int64_t numThreads = maxRanges > 1 ? getAvailableThreads() : 1;
  if (numThreads == 1) {
    task(closure, 0, count);
    return;
  }

  int64_t numBusy = std::min(numThreads, maxRanges);
  int64_t rangesPerThread = std::min(maxRanges / numBusy, kRangesPerThread);
  ParallelLoop loop{task, closure, count, numBusy * rangesPerThread, {numBusy}};
  if (getCurrentScope().team) {
    runWithHelpers(&loop);
  } else {
    // The whole team, since changing its size costs more than idle workers do.
    loop.team.size = numThreads;
    GOMP_parallel(runWorker, &loop, /*numThreads=*/0, /*flags=*/0);
  }
  if (loop.hasFailed)
    vmapFail(loop.outcome.status, loop.outcome.message);
}
