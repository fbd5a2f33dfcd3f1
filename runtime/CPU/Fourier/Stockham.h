//===- Stockham.h - Transforms of a smooth length ---------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_FOURIER_STOCKHAM_H
#define VMAP_RUNTIME_CPU_FOURIER_STOCKHAM_H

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

/// Writes `scale` times the transforms of `count` signals. The target may be
/// the source.
template <typename T>
void transformSmooth(const SmoothPlan<T> &plan, Lines<Complex<T>> target,
                     Lines<Complex<T>> source, int64_t count, bool isInverse,
                     T scale);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_FOURIER_STOCKHAM_H
