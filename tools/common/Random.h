//===- Random.h - Seeded test data ------------------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_RANDOM_H
#define VMAP_TOOLS_COMMON_RANDOM_H

#include "Execution/Array.h"

#include <random>

namespace mlir::vmap {

/// Floats are drawn from [low, high), integers from low to high inclusive.
struct Interval {
  double low, high;

  /// Returns [-1, 1) for floats, and small numbers that are likely to be valid
  /// indices for integers.
  static Interval getDefault(Type elementType);
};

/// Draws the same numbers from a seed on every platform, which the standard
/// distributions do not promise.
class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  /// Returns a number from `low` to `high` inclusive.
  int64_t drawInteger(int64_t low, int64_t high);

  /// Draws each element of `array` uniformly.
  void fill(Array &array, Interval interval) {
    fill(array, interval, 0, array.size());
  }
  void fill(Array &array, Interval interval, int64_t first, int64_t count);

  /// Passes over `count` elements, as if it had drawn them.
  void skip(Type elementType, int64_t count) {
    engine.discard(isa<ComplexType>(elementType) ? 2 * count : count);
  }

private:
  double drawReal(Interval interval);

  std::mt19937_64 engine;
};

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_RANDOM_H
