//===- LoopRecord.h - Whether a loop has been worth helpers -----*- C++ -*-===//
//
// The compiler cannot tell how soon a solver converges, nor how far apart two
// cores are, so when in doubt it asks for threads. A loop that has long been
// short with their help is tried without, and the faster way is kept.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_LOOPRECORD_H
#define VMAP_RUNTIME_CPU_LOOPRECORD_H

#include <algorithm>
#include <cstdint>
#include <utility>

namespace vmap::runtime {

class LoopRecord {
public:
  /// From this many nanoseconds on, helpers are sure to pay.
  static constexpr int64_t kLongRun = 12'000;

  bool startsAlone() const { return numToShare == 0; }

  void addRun(int64_t nanoseconds) {
    if (nanoseconds >= kLongRun) {
      // To start such a run alone can double its time. So short ones must first
      // waste as much on helpers.
      numToShare = std::max(
          {numToShare, kMinSharedRuns, nanoseconds / kWastedOnHelpers});
    } else if (numToShare > 0) {
      --numToShare;
      sharedNanoseconds += (nanoseconds - sharedNanoseconds) / 8;
      wasSlower = false;
    } else {
      // The first run alone still finds its data in the helpers' caches.
      bool isSlower = nanoseconds > kMinGain * sharedNanoseconds;
      if (std::exchange(wasSlower, isSlower) && isSlower)
        numToShare = kMinSharedRuns;
    }
  }

private:
  static constexpr int64_t kWastedOnHelpers = 1000;
  /// Helpers also cost the caller later, when it takes back its cache lines.
  static constexpr double kMinGain = 1.3;
  /// A few calls to warm up with say nothing about the real one.
  static constexpr int64_t kMinSharedRuns = 64;

  /// The short runs with helpers that come before the next one without.
  int64_t numToShare = kMinSharedRuns;
  /// A running mean of those.
  int64_t sharedNanoseconds = 0;
  bool wasSlower = false;
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LOOPRECORD_H
