//===- Processors.h - What the host lets a call use -------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_PROCESSORS_H
#define VMAP_RUNTIME_CPU_PROCESSORS_H

#include <cstdint>
#include <sched.h>

namespace vmap::runtime {

struct Processors {
  /// Empty if the system does not say.
  cpu_set_t affinity;
  /// How many threads may work at once, the caller among them.
  int64_t numThreads;
};

/// Returns what this thread may use. It follows a new affinity mask within a
/// tick of the system's clock, and a new quota within a second.
Processors getProcessors();

/// Returns the time that this process's control groups allow it, in processors
/// and rounded up, or INT64_MAX. `root` goes in front of every path.
int64_t readProcessorQuota(const char *root);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_PROCESSORS_H
