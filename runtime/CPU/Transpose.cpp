//===- Transpose.cpp - Copies that change the innermost axis --------------===//
//
// A gather or a scatter moves one element at a time. This loads a square of
// whole vectors, and transposes it in registers.
//
//===----------------------------------------------------------------------===//

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"
#include "CPU/Simd.h"

#include <algorithm>

using namespace vmap::runtime;

/// Moving fewer elements than this is not worth waking a thread.
static constexpr int64_t kMinTaskElements = 1 << 15;
/// A task moves this many rows, or columns if those are more.
static constexpr int64_t kBand = 256;

namespace {
/// For each of `batch`: target[column, row] = source[row, column].
struct Transposition {
  Axis batch;
  VmapLoop rows, columns;
  const void *source;
  void *target;

  int64_t countBands() const {
    return divideCeil(std::max(rows.extent, columns.extent), kBand);
  }
};

template <typename T>
struct Matrix {
  const T *source;
  T *target;
  int64_t numRows, numColumns;
  int64_t sourceStride, targetStride;
};

template <typename T, int VectorBytes>
class Kernel {
public:
  VMAP_INLINE static void run(void *closure, int64_t begin, int64_t end) {
    const auto &plan = *static_cast<Transposition *>(closure);
    int64_t numBands = plan.countBands();
    for (int64_t task = begin; task < end; ++task) {
      int64_t matrix = task, first = 0;
      if (numBands > 1) {
        matrix = task / numBands;
        first = task % numBands * kBand;
      }
      Matrix<T> band = {static_cast<const T *>(plan.source) +
                            plan.batch.getOffset(kLhs, matrix),
                        static_cast<T *>(plan.target) +
                            plan.batch.getOffset(kResult, matrix),
                        plan.rows.extent,
                        plan.columns.extent,
                        plan.rows.lhsStride,
                        plan.columns.resultStride};
      bool isTall = band.numRows >= band.numColumns;
      const VmapLoop &cut = isTall ? plan.rows : plan.columns;
      band.source += first * cut.lhsStride;
      band.target += first * cut.resultStride;
      (isTall ? band.numRows : band.numColumns) =
          std::min(kBand, cut.extent - first);
      if (moveNarrow<2>(band) || moveNarrow<3>(band) || moveNarrow<4>(band))
        continue;
      if constexpr (VectorBytes >= 32 && sizeof(T) == 4)
        moveOverhanging(band);
      moveSquares<VectorBytes>(band);
    }
  }

private:
  /// With a constant width, compilers turn these loops into shuffles.
  template <int Width>
  VMAP_INLINE static bool moveNarrow(Matrix<T> m) {
    if (m.numColumns == Width && m.sourceStride == Width) {
      for (int64_t row = 0; row < m.numRows; ++row)
        for (int column = 0; column < Width; ++column)
          m.target[column * m.targetStride + row] =
              m.source[row * Width + column];
      return true;
    }
    if (m.numRows == Width && m.targetStride == Width) {
      for (int64_t column = 0; column < m.numColumns; ++column)
        for (int row = 0; row < Width; ++row)
          m.target[column * Width + row] =
              m.source[row * m.sourceStride + column];
      return true;
    }
    return false;
  }

  /// Dense rows of 5 to 7 elements go as vectors of 8, which hang over into the
  /// next row. Leaves the last few rows in `m`, since they have no next.
  VMAP_INLINE static void moveOverhanging(Matrix<T> &m) {
    using S = Simd<T, 32>;
    constexpr int64_t side = S::kLanes;
    auto overhangs = [](int64_t width, int64_t stride) {
      return width > side / 2 && width < side && stride == width;
    };
    typename S::Vector square[side];
    if (overhangs(m.numColumns, m.sourceStride)) {
      for (; m.numRows > side; m.numRows -= side) {
#pragma GCC unroll 8
        for (int i = 0; i < side; ++i, m.source += m.sourceStride)
          S::load(square[i], m.source);
        S::transpose(square);
#pragma GCC unroll 8
        for (int i = 0; i < side - 1; ++i)
          if (i < m.numColumns)
            S::store(square[i], m.target + i * m.targetStride);
        m.target += side;
      }
    } else if (overhangs(m.numRows, m.targetStride)) {
      for (; m.numColumns > side; m.numColumns -= side) {
#pragma GCC unroll 8
        for (int64_t i = 0; i < side; ++i)
          S::load(square[i],
                  m.source + std::min(i, m.numRows - 1) * m.sourceStride);
        S::transpose(square);
#pragma GCC unroll 8
        for (int i = 0; i < side; ++i, m.target += m.targetStride)
          S::store(square[i], m.target);
        m.source += side;
      }
    }
  }

  /// Uses the widest vectors that fit. The last square of a side overlaps the
  /// one before.
  template <int Bytes>
  VMAP_INLINE static void moveSquares(Matrix<T> m) {
    using S = Simd<T, Bytes>;
    constexpr int64_t side = S::kLanes;
    if constexpr (side > 1)
      if (std::min(m.numRows, m.numColumns) < side)
        return moveSquares<Bytes / 2>(m);
    for (int64_t down = 0; down < m.numRows; down += side) {
      for (int64_t across = 0; across < m.numColumns; across += side) {
        int64_t row = std::min(down, m.numRows - side);
        int64_t column = std::min(across, m.numColumns - side);
        const T *source = m.source + row * m.sourceStride + column;
        T *target = m.target + column * m.targetStride + row;
        // The next rows are fetched in the order they lie, even past the end:
        // there, the next call is likely to start.
        if (m.sourceStride == m.numColumns)
          for (int i = 0; i < side * side; i += kCacheLine / sizeof(T))
            __builtin_prefetch(m.source + (down + side) * m.numColumns +
                                   across * side + i,
                               /*rw=*/0, /*locality=*/2);
        typename S::Vector square[side];
#pragma GCC unroll 16
        for (int i = 0; i < side; ++i)
          S::load(square[i], source + i * m.sourceStride);
        if constexpr (side > 1)
          S::transpose(square);
#pragma GCC unroll 16
        for (int i = 0; i < side; ++i)
          S::store(square[i], target + i * m.targetStride);
      }
    }
  }
};
} // namespace

void vmapTranspose(const VmapLoop *loops, int64_t numLoops, const void *source,
                   void *target, int64_t elementSize) {
  Transposition plan;
  plan.rows = loops[0];
  plan.columns = loops[1];
  plan.source = source;
  plan.target = target;
  for (int64_t i = 0; i < numLoops; ++i) {
    if (loops[i].extent == 0)
      return;
    if (i >= 2 && loops[i].extent > 1)
      plan.batch.insert(loops[i], kResult);
  }
  Task kernel = elementSize == 4 ? Dispatch<Kernel, uint32_t>::get()
                                 : Dispatch<Kernel, uint64_t>::get();
  int64_t numBands = plan.countBands();
  int64_t numTasks = plan.batch.extent * numBands;
  // A small one would spend much of its time on dividing.
  if (numTasks == 1)
    return kernel(&plan, 0, 1);
  int64_t bandElements = plan.rows.extent * plan.columns.extent / numBands;
  vmapParallelFor(numTasks, divideCeil(kMinTaskElements, bandElements), kernel,
                  &plan);
}
