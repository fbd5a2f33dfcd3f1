//===- Passes.h - A short transform in each lane ----------------*- C++ -*-===//
//
// Each lane of a vector has a signal of its own, with the real and imaginary
// parts apart, so the passes need no shuffles. Stockham's order needs no
// permutation at the end.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_FOURIER_PASSES_H
#define VMAP_RUNTIME_CPU_FOURIER_PASSES_H

#include "CPU/Fourier/Plan.h"
#include "CPU/Simd.h"

namespace vmap::runtime {

/// One element of the signal in each lane.
template <typename T, int VectorBytes>
struct Pack {
  typename Simd<T, VectorBytes>::Vector re, im;

  VMAP_INLINE Pack operator+(const Pack &z) const {
    return {re + z.re, im + z.im};
  }
  VMAP_INLINE Pack operator-(const Pack &z) const {
    return {re - z.re, im - z.im};
  }
  template <typename Factor>
  VMAP_INLINE Pack operator*(const Factor &z) const {
    return {re * z.re - im * z.im, re * z.im + im * z.re};
  }
  VMAP_INLINE Pack scaled(T x) const { return {re * x, im * x}; }
  VMAP_INLINE Pack exchanged() const { return {im, re}; }
  VMAP_INLINE Pack overI() const { return {im, -re}; }
};

/// The memory that is used next, to bring in while the passes compute.
struct Prefetcher {
  const char *source, *target;
  int64_t offset, end;

  VMAP_INLINE void advance(int64_t bytes) {
    if (offset >= end)
      return;
    for (int64_t i = 0; i < bytes; i += kCacheLine) {
      __builtin_prefetch(source + offset + i, /*rw=*/0, /*locality=*/2);
      __builtin_prefetch(target + offset + i, /*rw=*/1, /*locality=*/2);
    }
    offset += bytes;
  }
};

/// Transforms the packs at `from`, with the help of as many at `to`. Returns
/// the one of the two that has the result.
template <typename T>
void *runPasses(Passes<T> passes, void *from, void *to, Prefetcher &ahead);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_FOURIER_PASSES_H
