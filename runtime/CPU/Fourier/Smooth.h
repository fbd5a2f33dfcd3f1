//===- Smooth.h - Transforms of a smooth length -----------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_FOURIER_SMOOTH_H
#define VMAP_RUNTIME_CPU_FOURIER_SMOOTH_H

#include "CPU/Fourier/Plan.h"

namespace vmap::runtime {

/// Signals whose starts lie `stride` apart, and whose elements `step` apart.
template <typename Element>
struct Lines {
  Element *data;
  int64_t stride, step;

  Element &at(int64_t line, int64_t position) const {
    return data[line * stride + position * step];
  }
  Lines from(int64_t line) const { return {&at(line, 0), stride, step}; }
};

template <typename T>
struct SmoothJob {
  const SmoothPlan<T> &plan;
  /// These may be the same.
  Lines<Complex<T>> target, source;
  bool isInverse;
  T scale;
  /// For a convolution: the transform is multiplied by this spectrum, and taken
  /// back. Only the first `numUsed` elements are read and written, which are
  /// whole rows, and the rest count as 0.
  const Complex<T> *filter = nullptr;
  int64_t numUsed = 0;
};

template <typename T>
void transformSmooth(SmoothJob<T> job, int64_t numSignals);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_FOURIER_SMOOTH_H
