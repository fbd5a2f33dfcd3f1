//===- Plan.h - The tables of a Fourier transform ---------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_FOURIER_PLAN_H
#define VMAP_RUNTIME_CPU_FOURIER_PLAN_H

#include <algorithm>
#include <cstdint>

namespace vmap::runtime {

template <typename T>
struct Complex {
  T re, im;
};

/// A length whose prime factors are at most this is *smooth*.
inline constexpr int kMaxRadix = 13;

/// The passes that transform a smooth length, with one signal in each lane.
template <typename T>
struct Passes {
  int64_t length;
  /// exp(-2 pi i k / length)
  const Complex<T> *roots;
};

/// A transform of a smooth length. A long signal is seen as a matrix, whose
/// columns and then rows fill the lanes. Otherwise `rows` has the length 1.
template <typename T>
struct SmoothPlan {
  Passes<T> columns, rows;
  /// The factors between the two. For each vector of columns and each row, a
  /// vector of real and one of imaginary parts.
  const T *twiddles;

  int64_t getLength() const { return columns.length * rows.length; }
  bool isSplit() const { return rows.length > 1; }
};

/// Returns the first of the columns or rows that vector `number` has. The last
/// overlaps the one before, so that it is full.
inline int64_t getFirstLane(int64_t number, int64_t lanes, int64_t extent) {
  return std::max<int64_t>(std::min(number * lanes, extent - lanes), 0);
}

struct PlanKey {
  int64_t length;
  /// Whether the signals are real and of twice the length.
  bool isHalved;
  /// Whether the signals are the rows of their array.
  bool isLastAxis;
};

template <typename T>
struct Plan {
  SmoothPlan<T> smooth;
  /// Unless the length is smooth, the transform is a convolution, whose filter
  /// has this spectrum.
  const Complex<T> *filter;
  /// For a prime that follows a smooth length, the convolution is of that
  /// length, on the elements at the powers of a generator. Any other is padded,
  /// and has a chirp.
  const int64_t *powers;
  const Complex<T> *chirp;
  /// For a halved signal: (1 - i exp(-pi i k / length)) / 2
  const Complex<T> *weights;
};

/// Calls `use(plan, closure)`. The tables are kept for later calls, up to a
/// limit on their size, until the library is unloaded.
template <typename T>
void withPlan(PlanKey key, void (*use)(const Plan<T> &, void *), void *closure);

template <typename T, typename Fn>
void withPlan(PlanKey key, Fn use) {
  withPlan<T>(
      key,
      [](const Plan<T> &plan, void *fn) { (*static_cast<Fn *>(fn))(plan); },
      &use);
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_FOURIER_PLAN_H
