//===- Stockham.cpp - Transforms of a smooth length -----------------------===//
//
// Each lane of a vector has a signal of its own, with the real and imaginary
// parts apart, so the passes need no shuffles. Stockham's order needs no
// permutation at the end.
//
//===----------------------------------------------------------------------===//

#include "CPU/Fourier/Stockham.h"

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Simd.h"

#include <algorithm>
#include <cmath>

using namespace vmap::runtime;

/// More would push out of the cache what is in use.
static constexpr int64_t kMaxPrefetchedBytes = 64 << 10;

namespace {
template <typename T>
struct Job {
  const SmoothPlan<T> &plan;
  Lines<Complex<T>> target, source;
  bool isInverse;
  T scale;
};

template <typename T, int VectorBytes>
class Kernel {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &job = *static_cast<Job<T> *>(closure);
    const SmoothPlan<T> &plan = job.plan;
    int64_t height = plan.columns.length, width = plan.rows.length;
    // The extra room keeps the buffers out of each other's sets of the cache.
    int64_t room = std::max(height, width) + kLanes + 1;
    int64_t numBands = plan.isSplit() ? divideCeil(height, kLanes) : 0;
    auto *buffer =
        static_cast<Pack *>(vmapAllocate((2 + numBands) * room * sizeof(Pack)));
    Pack *spare = buffer + room, *bands = spare + room;
    // A last square of rows reads beyond the columns.
    if (numBands && height % kLanes != 0)
      for (Pack *packs : {buffer, spare})
        std::memset(packs + height, 0, kLanes * sizeof(Pack));

    for (int64_t line = begin; line < end; line += numBands ? 1 : kLanes) {
      Lines<Complex<T>> source = job.source.from(line);
      Lines<Complex<T>> target = job.target.from(line);
      int64_t next = numBands ? 1 : kLanes;
      Prefetcher ahead = {
          reinterpret_cast<const char *>(source.from(next).data),
          reinterpret_cast<const char *>(target.data), 0,
          next * plan.getLength() * int64_t(sizeof(Complex<T>))};
      if (source.step != 1 || ahead.end > kMaxPrefetchedBytes)
        ahead.end = 0;
      int64_t numColumns = end - line, numRows = numColumns;
      if (numBands) {
        source = {source.data, source.step, source.step * width};
        target = {target.data, target.step, target.step * height};
        numColumns = width;
        numRows = height;
      }
      // One round for each vector of columns, and then of rows.
      int64_t numLoads = numBands ? divideCeil(width, kLanes) : 1;
      for (int64_t round = 0; round < numLoads + numBands; ++round) {
        bool loads = round < numLoads;
        int64_t first = (loads ? round : round - numLoads) * kLanes;
        if (loads)
          load(buffer, source.from(first), height,
               std::min(kLanes, numColumns - first), job.isInverse);
        Passes<T> passes = loads ? plan.columns : plan.rows;
        Pack *result =
            runPasses(passes, loads ? buffer : bands + first / kLanes * room,
                      spare, ahead);
        if (loads && numBands)
          turn(bands + first, room, result, height,
               reinterpret_cast<const Pack *>(plan.twiddles) + round * height);
        else
          store(target.from(first), result, passes.length,
                std::min(kLanes, numRows - first), job.isInverse, job.scale);
      }
    }
    vmapFree(buffer);
  }

private:
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;

  /// One element of the signal in each lane.
  struct Pack {
    Vector re, im;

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
    VMAP_INLINE Pack overI() const { return {im, -re}; }
  };

  /// While the passes compute, brings in the memory that is used next.
  struct Prefetcher {
    const char *source, *target;
    int64_t offset, end;

    /// All of it is there after two passes.
    VMAP_INLINE void step(int numPacks) {
      if (offset >= end)
        return;
      for (int64_t i = 0; i < numPacks * VectorBytes; i += kCacheLine) {
        __builtin_prefetch(source + offset + i, /*rw=*/0, /*locality=*/2);
        __builtin_prefetch(target + offset + i, /*rw=*/1, /*locality=*/2);
      }
      offset += numPacks * VectorBytes;
    }
  };

  //===--------------------------------------------------------------------===//
  // Passes
  //===--------------------------------------------------------------------===//

  /// Transforms `radix` elements, and writes them `stride` apart. A Radix of 0
  /// stands for any odd one.
  template <int Radix>
  VMAP_INLINE static void butterfly(Pack *target, int64_t stride, Pack *x,
                                    int radix, const Complex<T> *units) {
    if constexpr (Radix == 2) {
      target[0] = x[0] + x[1];
      target[stride] = x[0] - x[1];
    } else if constexpr (Radix == 4) {
      Pack evenSum = x[0] + x[2], evenGap = x[0] - x[2];
      Pack oddSum = x[1] + x[3], oddGap = (x[1] - x[3]).overI();
      target[0] = evenSum + oddSum;
      target[stride] = evenGap + oddGap;
      target[2 * stride] = evenSum - oddSum;
      target[3 * stride] = evenGap - oddGap;
    } else if constexpr (Radix == 8) {
      Pack sums[4], gaps[4];
      for (int p = 0; p < 4; ++p) {
        sums[p] = x[p] + x[p + 4];
        gaps[p] = x[p] - x[p + 4];
      }
      butterfly<4>(target, 2 * stride, sums, 4, units);
      gaps[1] = (gaps[1].overI() + gaps[1]).scaled(M_SQRT1_2);
      gaps[2] = gaps[2].overI();
      gaps[3] = (gaps[3].overI() - gaps[3]).scaled(M_SQRT1_2);
      butterfly<4>(target + stride, 2 * stride, gaps, 4, units);
    } else {
      // Terms p and radix - p have the same cosines, and opposite sines.
      Pack total = x[0];
      for (int p = 1; 2 * p < radix; ++p) {
        Pack gap = x[radix - p] - x[p];
        x[p] = x[p] + x[radix - p];
        x[radix - p] = gap.overI();
        total = total + x[p];
      }
      target[0] = total;
      for (int q = 1; 2 * q < radix; ++q) {
        Pack even = x[0], odd = {};
        for (int p = 1, turn = q; 2 * p < radix; ++p) {
          even = even + x[p].scaled(units[turn].re);
          odd = odd + x[radix - p].scaled(units[turn].im);
          turn += turn + q < radix ? q : q - radix;
        }
        target[q * stride] = even + odd;
        target[(radix - q) * stride] = even - odd;
      }
    }
  }

  /// The source holds `count` transforms of length `done`, one after another.
  /// The target gets those of `radix` times that length.
  template <int Radix>
  VMAP_INLINE static void runPass(const Complex<T> *roots, Pack *__restrict to,
                                  const Pack *__restrict from, int64_t &done,
                                  int64_t &count, Prefetcher &ahead,
                                  int radix = Radix) {
    count /= radix;
    int64_t apart = count * done;
    Complex<T> units[kMaxRadix];
    for (int p = 0; p < radix; ++p)
      units[p] = roots[p * apart];
    for (int64_t block = 0; block < count; ++block) {
      Pack x[Radix ? Radix : kMaxRadix];
      for (int p = 0; p < radix; ++p)
        x[p] = from[p * apart];
      butterfly<Radix>(to, done, x, radix, units);
      ahead.step(radix);
      for (int64_t k = 1; k < done; ++k) {
        x[0] = from[k];
        for (int p = 1; p < radix; ++p)
          x[p] = from[k + p * apart] * roots[p * k * count];
        butterfly<Radix>(to + k, done, x, radix, units);
        ahead.step(radix);
      }
      from += done;
      to += done * radix;
    }
    done *= radix;
  }

  /// Returns the buffer that has the result.
  VMAP_INLINE static Pack *runPasses(Passes<T> passes, Pack *from, Pack *to,
                                     Prefetcher &ahead) {
    const Complex<T> *roots = passes.roots;
    for (int64_t done = 1, count = passes.length; count > 1;) {
      // 16 is better cut as 4 * 4 than as 8 * 2.
      if (count % 8 == 0 && count % 32 != 16)
        runPass<8>(roots, to, from, done, count, ahead);
      else if (count % 4 == 0)
        runPass<4>(roots, to, from, done, count, ahead);
      else if (count % 5 == 0)
        runPass<5>(roots, to, from, done, count, ahead);
      else if (count % 3 == 0)
        runPass<3>(roots, to, from, done, count, ahead);
      else if (count % 2 == 0)
        runPass<2>(roots, to, from, done, count, ahead);
      else
        runPass<0>(roots, to, from, done, count, ahead,
                   count % 7 == 0    ? 7
                   : count % 11 == 0 ? 11
                                     : kMaxRadix);
      std::swap(from, to);
    }
    return from;
  }

  //===--------------------------------------------------------------------===//
  // Into the lanes, and out
  //===--------------------------------------------------------------------===//

  // With its two parts exchanged before and after, a transform is its inverse.

  VMAP_INLINE static void load(Pack *packs, Lines<Complex<T>> source,
                               int64_t length, int64_t count, bool exchanges) {
    auto *vectors = reinterpret_cast<Vector *>(packs);
    if (source.stride == 1 && count == kLanes) {
      for (int64_t i = 0; i < length; ++i) {
        const T *pairs = &source.at(0, i).re;
        __builtin_prefetch(pairs + 4 * kLanes, /*rw=*/0, /*locality=*/2);
        S::loadPairs(vectors[2 * i + exchanges], vectors[2 * i + !exchanges],
                     pairs);
      }
    } else if (source.step == 1 && 2 * length >= kLanes) {
      for (int64_t next = 0; next < 2 * length; next += kLanes) {
        int64_t first = std::min(next, 2 * length - kLanes);
        Vector square[kLanes];
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          S::load(square[i], &source.at(std::min(i, count - 1), 0).re + first);
        S::transpose(square);
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          vectors[first + (i ^ exchanges)] = square[i];
      }
    } else {
      std::memset(packs, 0, length * sizeof(Pack));
      for (int64_t i = 0; i < length; ++i) {
        for (int64_t lane = 0; lane < count; ++lane) {
          vectors[2 * i + exchanges][lane] = source.at(lane, i).re;
          vectors[2 * i + !exchanges][lane] = source.at(lane, i).im;
        }
      }
    }
  }

  VMAP_INLINE static void store(Lines<Complex<T>> target, const Pack *packs,
                                int64_t length, int64_t count, bool exchanges,
                                T scale) {
    const auto *vectors = reinterpret_cast<const Vector *>(packs);
    if (target.stride == 1 && count == kLanes) {
      for (int64_t i = 0; i < length; ++i) {
        T *pairs = &target.at(0, i).re;
        __builtin_prefetch(pairs + 4 * kLanes, /*rw=*/1, /*locality=*/2);
        S::storePairs(vectors[2 * i + exchanges] * scale,
                      vectors[2 * i + !exchanges] * scale, pairs);
      }
    } else if (target.step == 1 && 2 * length >= kLanes) {
      for (int64_t next = 0; next < 2 * length; next += kLanes) {
        int64_t first = std::min(next, 2 * length - kLanes);
        Vector square[kLanes];
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          square[i] = vectors[first + (i ^ exchanges)] * scale;
        S::transpose(square);
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          if (i < count)
            S::store(square[i], &target.at(i, 0).re + first);
      }
    } else {
      for (int64_t i = 0; i < length; ++i)
        for (int64_t lane = 0; lane < count; ++lane)
          target.at(lane, i) = {vectors[2 * i + exchanges][lane] * scale,
                                vectors[2 * i + !exchanges][lane] * scale};
    }
  }

  /// Multiplies a vector of columns by `twiddles`, and lays it into the bands
  /// of rows, which are `room` apart.
  VMAP_INLINE static void turn(Pack *bands, int64_t room, Pack *columns,
                               int64_t height, const Pack *twiddles) {
    for (int64_t i = 0; i < height; ++i)
      columns[i] = columns[i] * twiddles[i];
    for (int64_t row = 0; row < height; row += kLanes, bands += room) {
      for (Vector Pack::*part : {&Pack::re, &Pack::im}) {
        Vector square[kLanes];
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          square[i] = columns[row + i].*part;
        S::transpose(square);
#pragma GCC unroll 16
        for (int64_t i = 0; i < kLanes; ++i)
          bands[i].*part = square[i];
      }
    }
  }
};
} // namespace

template <typename T>
void vmap::runtime::transformSmooth(const SmoothPlan<T> &plan,
                                    Lines<Complex<T>> target,
                                    Lines<Complex<T>> source, int64_t count,
                                    bool isInverse, T scale) {
  Job<T> job = {plan, target, source, isInverse, scale};
  Dispatch<Kernel, T>::get()(&job, 0, count);
}

#define INSTANTIATE(T)                                                         \
  template void vmap::runtime::transformSmooth(                                \
      const SmoothPlan<T> &, Lines<Complex<T>>, Lines<Complex<T>>, int64_t,    \
      bool, T);
INSTANTIATE(float)
INSTANTIATE(double)
