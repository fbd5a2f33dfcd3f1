//===- Threads.cpp - Parallel loops ---------------------------------------===//
//
// Threads take the ranges of a loop one after another. One that finds no more
// is free to help with the inner loops of a last long example, or of a small
// batch.
//
//===----------------------------------------------------------------------===//

#include "CPU/Clock.h"
#include "CPU/Dispatch.h"
#include "CPU/LoopRecord.h"
#include "CPU/Pool.h"
#include "Scope.h"

#include <algorithm>
#include <utility>

using namespace vmap::runtime;

/// Several ranges for each thread even out examples of unequal cost.
static constexpr int64_t kRangesPerThread = 32;
/// To take a range moves a cache line between cores. So those that run for
/// fewer nanoseconds than this are taken up to so many at once.
static constexpr int64_t kShortRange = 1500, kMaxRangesAtOnce = 8;
/// How often an inner loop looks whether a thread has come free.
static constexpr int64_t kLooksPerLoop = 8;
/// A prime, since the addresses of tasks are aligned.
static constexpr size_t kNumRecords = 31;

namespace {
/// The iterations of a loop that are still to run.
struct Iterations {
  Task task;
  void *closure;
  int64_t first, count, grain;

  /// Returns whether a grain would be left after `size` of them.
  bool canSpare(int64_t size) const { return count - size >= grain; }

  void run(int64_t size) {
    task(closure, first, first + size);
    first += size;
    count -= size;
  }
};
} // namespace

struct vmap::runtime::ParallelLoop : Job, Iterations {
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
  int64_t numAtOnce = 1, lastTaken = getNanoseconds();
  while (!loop.hasFailed) {
    int64_t range = loop.nextRange.fetch_add(numAtOnce);
    if (range >= loop.numRanges)
      return;
    loop.task(loop.closure, loop.getBegin(range),
              loop.getBegin(std::min(range + numAtOnce, loop.numRanges)));
    int64_t now = getNanoseconds();
    numAtOnce = now - std::exchange(lastTaken, now) < numAtOnce * kShortRange
                    ? std::min(2 * numAtOnce, kMaxRangesAtOnce)
                    : 1;
  }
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

static void share(const Iterations &rest, const ParallelLoop *outer,
                  const Processors &processors, int64_t numThreads) {
  int64_t maxRanges = rest.count / rest.grain;
  int64_t numBusy = std::min(numThreads, maxRanges);
  int64_t rangesPerThread = std::min(maxRanges / numBusy, kRangesPerThread);
  ParallelLoop loop{{work, outer, &processors, /*numSeats=*/numBusy - 1},
                    rest,
                    numBusy * rangesPerThread,
                    numThreads};
  runWithHelpers(loop);
  if (loop.hasFailed)
    vmapFail(loop.outcome.status, loop.outcome.message);
}

static void runInner(Iterations rest, const ParallelLoop &outer) {
  int64_t piece = std::max(rest.grain, rest.count / kLooksPerLoop);
  while (rest.canSpare(rest.grain)) {
    if (int64_t numThreads = countThreadsWithin(outer); numThreads > 1)
      return share(rest, &outer, *outer.processors, numThreads);
    // With no range left to take, the outer loop's threads will soon be free.
    if (outer.nextRange < outer.numRanges || !rest.canSpare(piece))
      break;
    rest.run(piece);
  }
  rest.run(rest.count);
}

/// A thread remembers a few loops. One that it has forgotten gets helpers.
static LoopRecord &getRecord(const Iterations &loop) {
  static thread_local struct {
    Task task = nullptr;
    int64_t count = 0;
    LoopRecord record;
  } entries[kNumRecords];
  auto &entry = entries[(reinterpret_cast<uintptr_t>(loop.task) + loop.count) %
                        kNumRecords];
  if (entry.task != loop.task || entry.count != loop.count)
    entry = {loop.task, loop.count, LoopRecord()};
  return entry.record;
}

static void runOutermost(const Iterations &all) {
  Iterations rest = all;
  int64_t start = getNanoseconds(), elapsed = 0;
  // Each piece is as large as all before it, so the clock is seldom read.
  for (bool isAlone = getRecord(all).startsAlone();
       isAlone && rest.count > 0 && elapsed < LoopRecord::kLongRun;
       elapsed = getNanoseconds() - start) {
    int64_t piece = std::max(rest.grain, rest.first);
    rest.run(rest.canSpare(piece) ? piece : rest.count);
  }
  if (rest.count > 0) {
    Processors processors = getProcessors();
    if (processors.numThreads > 1 && rest.canSpare(rest.grain))
      share(rest, /*outer=*/nullptr, processors, processors.numThreads);
    else
      rest.run(rest.count);
    elapsed = getNanoseconds() - start;
  }
  // Meanwhile, a loop within this one may have taken its entry.
  getRecord(all).addRun(elapsed);
}

void vmapParallelFor(int64_t count, int64_t grain, Task task, void *closure) {
  Iterations all = {task, closure, 0, count, std::max<int64_t>(grain, 1)};
  if (!all.canSpare(all.grain))
    task(closure, 0, count);
  else if (const ParallelLoop *outer = getCurrentScope().loop)
    runInner(all, *outer);
  else
    runOutermost(all);
}
