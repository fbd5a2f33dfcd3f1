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
      meanShared += (nanoseconds - meanShared) / 8;
    } else {
      addRunAlone(nanoseconds);
    }
  }

private:
  void addRunAlone(int64_t nanoseconds) {
    int64_t allowed = kMinGain * meanShared;
    lost = std::max<int64_t>(lost + nanoseconds - allowed, 0);
    if (lost < kMaxLost)
      return;
    lost = 0;
    pause = std::min(2 * pause, kMaxSharedRuns);
    numToShare = pause;
  }

  static constexpr int64_t kWastedOnHelpers = 1000;
  /// Helpers also cost the caller later, when it takes back its cache lines.
  static constexpr double kMinGain = 1.3;
  /// The first runs alone are slow, until their data has left the helpers'
  /// caches. They may lose this many nanoseconds.
  static constexpr int64_t kMaxLost = 100'000;
  /// A few calls to warm up with say nothing about the real one.
  static constexpr int64_t kMinSharedRuns = 64, kMaxSharedRuns = 1 << 16;

  /// The short runs with helpers that come before the next one without, and
  /// that came after the last trial.
  int64_t numToShare = kMinSharedRuns, pause = kMinSharedRuns;
  /// The nanoseconds of a short run with helpers, and those lost without.
  int64_t meanShared = 0, lost = 0;
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_LOOPRECORD_H
