//===- Threads.cpp - Parallel loops ---------------------------------------===//
//
// Threads take the ranges of a loop one after another. One that finds no more
// is free to help with the inner loops of a last long example, or of a small
// batch.
//
//===----------------------------------------------------------------------===//

#include "CPU/Pool.h"
#include "Scope.h"

#include <algorithm>

using namespace vmap::runtime;

/// Several ranges for each thread even out examples of unequal cost.
static constexpr int64_t kRangesPerThread = 32;
/// How often an inner loop looks whether a thread has come free.
static constexpr int64_t kLooksPerLoop = 8;

struct vmap::runtime::ParallelLoop : Job {
  void (*task)(void *, int64_t, int64_t);
  void *closure;
  int64_t first, count;
  int64_t numRanges;
  /// The threads that this loop and those within it have a claim on.
  int64_t numThreads;
  std::atomic<int64_t> nextRange = 0;
  std::atomic<int64_t> numBusy = 0;
  std::atomic<bool> hasFailed = false;
  Outcome outcome = {};

  int64_t getBegin(int64_t range) const {
    return first + range * (count / numRanges) +
           std::min(range, count % numRanges);
  }
};

static void runRanges(void *closure) {
  auto &loop = *static_cast<ParallelLoop *>(closure);
  for (int64_t range = loop.nextRange++;
       range < loop.numRanges && !loop.hasFailed; range = loop.nextRange++)
    loop.task(loop.closure, loop.getBegin(range), loop.getBegin(range + 1));
}

static void work(Job &job) {
  auto &loop = static_cast<ParallelLoop &>(job);
  ++loop.numBusy;
  Outcome outcome = runInScope(runRanges, &loop, &loop);
  --loop.numBusy;
  if (outcome.status != VmapSuccess && !loop.hasFailed.exchange(true))
    loop.outcome = outcome;
}

/// Each thread that `loop` keeps busy, or soon will, has an equal claim on the
/// others.
static int64_t countThreadsWithin(const ParallelLoop &loop) {
  int64_t numWaiting = std::max<int64_t>(loop.numRanges - loop.nextRange, 0);
  return std::max<int64_t>(loop.numThreads / (loop.numBusy + numWaiting), 1);
}

int64_t vmapCountThreads() {
  const ParallelLoop *outer = getCurrentScope().loop;
  return outer ? countThreadsWithin(*outer) : getProcessors().numThreads;
}

void vmapParallelFor(int64_t count, int64_t grain,
                     void (*task)(void *, int64_t, int64_t), void *closure) {
  grain = std::max<int64_t>(grain, 1);
  if (count / 2 < grain)
    return task(closure, 0, count);

  const ParallelLoop *outer = getCurrentScope().loop;
  int64_t first = 0, piece = std::max(grain, count / kLooksPerLoop);
  auto countThreads = [&] {
    return count / grain > 1 ? vmapCountThreads() : 1;
  };
  int64_t numThreads = countThreads();
  // With no range left to take, the outer loop's threads will soon be free.
  while (numThreads == 1 && outer && outer->nextRange >= outer->numRanges &&
         count - piece >= grain) {
    task(closure, first, first + piece);
    first += piece;
    count -= piece;
    numThreads = countThreads();
  }
  if (numThreads == 1) {
    task(closure, first, first + count);
    return;
  }

  int64_t maxRanges = count / grain;
  Processors processors = outer ? *outer->processors : getProcessors();
  int64_t numBusy = std::min(numThreads, maxRanges);
  int64_t rangesPerThread = std::min(maxRanges / numBusy, kRangesPerThread);
  ParallelLoop loop{{work, outer, &processors, /*numSeats=*/numBusy - 1},
                    task,
                    closure,
                    first,
                    count,
                    numBusy * rangesPerThread,
                    numThreads};
  runWithHelpers(loop);
  if (loop.hasFailed)
    vmapFail(loop.outcome.status, loop.outcome.message);
}
