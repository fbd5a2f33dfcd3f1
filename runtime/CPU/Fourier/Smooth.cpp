//===- Smooth.cpp - Transforms of a smooth length -------------------------===//
//
// Moves signals into the lanes and out again, around the passes.
//
//===----------------------------------------------------------------------===//

#include "CPU/Fourier/Smooth.h"

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Fourier/Passes.h"

#include <algorithm>

using namespace vmap::runtime;

/// More would push out of the cache what is in use.
static constexpr int64_t kMaxPrefetchedBytes = 64 << 10;

namespace {
template <typename T, int VectorBytes>
class Kernel {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    Kernel kernel(*static_cast<SmoothJob<T> *>(closure));
    int64_t step = kernel.numBands ? 1 : kLanes;
    for (int64_t line = begin; line < end; line += step) {
      kernel.lookAhead(line, step);
      if (kernel.numBands)
        kernel.transformLong(line);
      else
        kernel.transformShort(line, std::min(kLanes, end - line));
    }
    vmapFree(kernel.buffer);
  }

private:
  using S = Simd<T, VectorBytes>;
  using Vector = typename S::Vector;
  using Pack = vmap::runtime::Pack<T, VectorBytes>;
  static constexpr int64_t kLanes = S::kLanes;

  const SmoothJob<T> job;
  const int64_t height = job.plan.columns.length, width = job.plan.rows.length;
  const int64_t numUsedRows = job.filter ? job.numUsed / width : height;
  /// A band has a row in each lane. The extra room is for a square that is
  /// not full, and keeps the buffers out of each other's sets of the cache.
  const int64_t numBands = width > 1 ? divideCeil(height, kLanes) : 0;
  const int64_t room = std::max(height, width) + kLanes + 1;
  Pack *const buffer =
      static_cast<Pack *>(vmapAllocate((2 + numBands) * room * sizeof(Pack)));
  Pack *const spare = buffer + room, *const bands = spare + room;
  Prefetcher ahead = {};

  VMAP_INLINE explicit Kernel(const SmoothJob<T> &job) : job(job) {
    if (numBands && height < kLanes)
      for (Pack *packs : {buffer, spare})
        std::memset(packs + height, 0, kLanes * sizeof(Pack));
  }

  VMAP_INLINE void lookAhead(int64_t line, int64_t count) {
    int64_t bytes = count * height * width * sizeof(Complex<T>);
    if (job.source.step == 1 && !job.filter && bytes <= kMaxPrefetchedBytes)
      ahead = {reinterpret_cast<const char *>(&job.source.at(line + count, 0)),
               reinterpret_cast<const char *>(&job.target.at(line, 0)), 0,
               bytes};
  }

  VMAP_INLINE Pack *transform(Passes<T> passes, Pack *from, Pack *other) {
    return static_cast<Pack *>(runPasses(passes, from, other, ahead));
  }

  VMAP_INLINE Pack *transformColumns(Lines<Complex<T>> source, int64_t count) {
    load(buffer, source, numUsedRows, count, job.isInverse);
    std::fill(buffer + numUsedRows, buffer + height, Pack{});
    return transform(job.plan.columns, buffer, spare);
  }

  /// Has a signal in each lane.
  VMAP_INLINE void transformShort(int64_t line, int64_t count) {
    Pack *result = transformColumns(job.source.from(line), count);
    if (job.filter) {
      for (int64_t i = 0; i < height; ++i)
        buffer[i] = (result[i] * job.filter[i]).exchanged();
      result = transform(job.plan.columns, buffer, spare);
    }
    store(job.target.from(line), result, numUsedRows, count,
          job.isInverse != bool(job.filter), job.scale);
  }

  /// Sees one signal as a matrix. Its columns are transformed and twiddled, and
  /// then its rows, which gives the transpose of the result.
  VMAP_INLINE void transformLong(int64_t line) {
    const auto *twiddles = reinterpret_cast<const Pack *>(job.plan.twiddles);
    auto getLines = [&](Lines<Complex<T>> signals, int64_t first,
                        int64_t count) {
      return Lines<Complex<T>>{&signals.at(line, first), signals.step,
                               signals.step * count};
    };
    auto getFirstRow = [&](int64_t band) {
      return getFirstLane(band, kLanes, height);
    };
    for (int64_t strip = 0; strip * kLanes < width; ++strip) {
      int64_t first = getFirstLane(strip, kLanes, width);
      Pack *columns = transformColumns(getLines(job.source, first, width),
                                       std::min(kLanes, width - first));
      multiply(columns, twiddles + strip * height);
      for (int64_t band = 0; band < numBands; ++band)
        transpose(bands + band * room + first, columns + getFirstRow(band));
    }

    for (int64_t band = 0; band < numBands; ++band) {
      int64_t first = getFirstRow(band);
      Pack *own = bands + band * room;
      Pack *rows = transform(job.plan.rows, own, spare);
      if (!job.filter) {
        store(getLines(job.target, first, height), rows, width,
              std::min(kLanes, height - first), job.isInverse, job.scale);
        continue;
      }
      // After as many passes again, the rows are back in their band.
      for (int64_t i = 0; i < width; ++i) {
        Pack factor;
        S::loadPairs(factor.re, factor.im, &job.filter[i * height + first].re);
        rows[i] = (rows[i] * factor).exchanged();
      }
      transform(job.plan.rows, rows, rows == own ? spare : own);
    }

    for (int64_t strip = 0; job.filter && strip * kLanes < width; ++strip) {
      int64_t first = getFirstLane(strip, kLanes, width);
      for (int64_t band = 0; band < numBands; ++band)
        transpose(buffer + getFirstRow(band), bands + band * room + first);
      multiply(buffer, twiddles + strip * height);
      store(getLines(job.target, first, width),
            transform(job.plan.columns, buffer, spare), numUsedRows,
            std::min(kLanes, width - first), !job.isInverse, job.scale);
    }
  }

  VMAP_INLINE void multiply(Pack *columns, const Pack *twiddles) const {
    for (int64_t i = 0; i < height; ++i)
      columns[i] = columns[i] * twiddles[i];
  }

  VMAP_INLINE static void transpose(Pack *target, const Pack *source) {
    for (Vector Pack::*part : {&Pack::re, &Pack::im}) {
      Vector square[kLanes];
#pragma GCC unroll 16
      for (int64_t i = 0; i < kLanes; ++i)
        square[i] = source[i].*part;
      S::transpose(square);
#pragma GCC unroll 16
      for (int64_t i = 0; i < kLanes; ++i)
        target[i].*part = square[i];
    }
  }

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
};
} // namespace

template <typename T>
void vmap::runtime::transformSmooth(SmoothJob<T> job, int64_t numSignals) {
  Dispatch<Kernel, T>::get()(&job, 0, numSignals);
}

template void vmap::runtime::transformSmooth(SmoothJob<float>, int64_t);
template void vmap::runtime::transformSmooth(SmoothJob<double>, int64_t);
