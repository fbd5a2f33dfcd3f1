//===- Pool.h - Threads that come to help -----------------------*- C++ -*-===//
//
// The process is the host's, so the pool may neither end it nor hang it. The
// usual ones do. When the system refuses a thread, libgomp exits, oneTBB aborts
// and pthreadpool waits for it for ever. After `fork`, libgomp and pthreadpool
// wait for the parent's threads. Besides, oneTBB needs the C++ library, and
// pthreadpool cannot nest loops.
//
// Here a thread does its own job, and waits only for the helpers that did come.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_POOL_H
#define VMAP_RUNTIME_CPU_POOL_H

#include "CPU/Processors.h"

#include <atomic>
#include <cfenv>

namespace vmap::runtime {

struct Job {
  /// Does whatever is left of the job, and may run on many threads at once.
  void (*work)(Job &);
  /// The job that this one is part of, or null.
  const Job *parent;
  const Processors *processors;
  /// How many more helpers could be of use.
  int64_t numSeats;

  /// The rest is the pool's.
  Job *next = nullptr;
  femode_t floatingPointMode = {};
  std::atomic<int64_t> numHelpers = 0;
};

/// Calls `job.work` on this thread, and on each helper that comes before that
/// returns. Helpers take this thread's floating-point mode.
void runWithHelpers(Job &job);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_POOL_H
