//===- Clock.h - The time, for threads that wait and loops ------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_CLOCK_H
#define VMAP_RUNTIME_CPU_CLOCK_H

#include <cstdint>
#include <ctime>

namespace vmap::runtime {

inline int64_t getNanoseconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CLOCK_H
