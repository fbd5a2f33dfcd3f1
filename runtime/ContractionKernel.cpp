//===- ContractionKernel.cpp - The SIMD part of a contraction -------------===//
//
// A block of rhs is packed into panels a few registers wide. A tile of the
// result then stays in registers while it goes down one panel, and lhs is
// broadcast from where it lies.
//
//===----------------------------------------------------------------------===//

#include "Contraction.h"
#include "VectorLimit.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <utility>

using namespace vmap::runtime;

// All of a kernel has to end up in the function that names its instruction set.
#define INLINE [[gnu::always_inline]] inline

namespace {
template <typename T, int VectorBytes, int PanelVectors>
class Kernel {
  // GCC ignores the attribute on a dependent alias declaration.
  // NOLINTNEXTLINE(modernize-use-using)
  typedef T Vector __attribute__((vector_size(VectorBytes)));
  static constexpr int64_t kLanes = VectorBytes / sizeof(T);
  static constexpr int64_t kCacheLine = 64;
  static constexpr int64_t kPanel = kLanes * PanelVectors;

  /// Columns of a panel, at most a vector of them, that are evenly spaced in
  /// rhs.
  struct Run {
    int64_t column, length, offset, stride;
  };

  /// The part of a task that one call of multiplyTile does.
  struct Tile {
    const Offsets *rows;
    const Offsets *columns;
    int64_t numRows, numColumns;
    const T *panel;
  };

public:
  INLINE static void run(const Contraction &plan, int64_t begin, int64_t end) {
    Kernel kernel(plan);
    for (int64_t task = begin; task < end; ++task)
      kernel.runTask(task);
    vmapFree(kernel.packed);
    vmapFree(kernel.rows);
  }

private:
  INLINE explicit Kernel(const Contraction &plan)
      : plan(plan),
        // Packing a run writes up to a vector past its end.
        packed(static_cast<T *>(vmapAllocate(
            (plan.depthBlock * plan.columnBlock + kLanes) * sizeof(T)))),
        rows(static_cast<Offsets *>(
            vmapAllocate((plan.rowBlock + plan.columnBlock + plan.depthBlock) *
                         sizeof(Offsets)))),
        columns(rows + plan.rowBlock), steps(columns + plan.columnBlock) {}

  INLINE void runTask(int64_t task) {
    int64_t columnBlocks = divideCeil(plan.columns.extent, plan.columnBlock);
    int64_t rowBlocks = divideCeil(plan.rows.extent, plan.rowBlock);
    int64_t firstColumn = task % columnBlocks * plan.columnBlock;
    int64_t firstRow = task / columnBlocks % rowBlocks * plan.rowBlock;
    int64_t numColumns =
        std::min(plan.columnBlock, plan.columns.extent - firstColumn);
    int64_t numRows = std::min(plan.rowBlock, plan.rows.extent - firstRow);
    plan.batch.getOffsets(task / columnBlocks / rowBlocks, 1, &origin);
    if (firstColumn == 0 && firstRow == 0)
      startPrefetching(task / columnBlocks / rowBlocks + 1);
    plan.columns.getOffsets(firstColumn, numColumns, columns);
    plan.rows.getOffsets(firstRow, numRows, rows);

    for (int64_t first = 0; first < plan.depth.extent;
         first += plan.depthBlock) {
      numSteps = std::min(plan.depthBlock, plan.depth.extent - first);
      accumulate = first > 0 || !plan.overwrite;
      plan.depth.getOffsets(first, numSteps, steps);
      for (int64_t column = 0; column < numColumns; column += kPanel)
        pack(columns + column, std::min(kPanel, numColumns - column),
             packed + column * numSteps);
      for (int64_t row = 0; row < numRows; row += kTileRows)
        for (int64_t column = 0; column < numColumns; column += kPanel)
          dispatch<kTileRows, PanelVectors>(
              {rows + row, columns + column, std::min(kTileRows, numRows - row),
               std::min(kPanel, numColumns - column),
               packed + column * numSteps});
    }
  }

  /// Packing waits for memory and multiplying does not, so the next product's
  /// rhs is fetched during this one, a cache line for each step.
  INLINE void startPrefetching(int64_t product) {
    upcoming = upcomingEnd = static_cast<const char *>(plan.rhs);
    if (product == plan.batch.extent)
      return;
    Offsets next;
    plan.batch.getOffsets(product, 1, &next);
    upcoming += next.rhs * sizeof(T);
    upcomingEnd = upcoming + plan.prefetchedBytes;
  }

  INLINE static int findRuns(const Offsets *columns, int64_t count, Run *runs) {
    int numRuns = 0;
    for (int64_t i = 0; i < count;) {
      int64_t stride = i + 1 < count ? columns[i + 1].rhs - columns[i].rhs : 1;
      int64_t end = i + 1;
      while (end < std::min(count, i + kLanes) &&
             columns[end].rhs - columns[end - 1].rhs == stride)
        ++end;
      // The last column of an image's row is no run with the next row's first.
      if (end == i + 2 && stride != 1 && stride != 2)
        end = i + 1;
      runs[numRuns++] = {i, end - i, columns[i].rhs, end == i + 1 ? 1 : stride};
      i = end;
    }
    return numRuns;
  }

  template <size_t... Lanes>
  INLINE static void copyEveryOther(const T *source, T *target,
                                    std::index_sequence<Lanes...>) {
    Vector low, high;
    std::memcpy(&low, source, sizeof low);
    std::memcpy(&high, source + kLanes, sizeof high);
    Vector even = __builtin_shufflevector(low, high, (2 * Lanes)...);
    std::memcpy(target, &even, sizeof even);
  }

  /// Interleaves the first halves of `a` and `b` into `low`, and the second
  /// halves into `high`.
  template <size_t... Lanes>
  INLINE static void interleave(const Vector &a, const Vector &b, Vector &low,
                                Vector &high, std::index_sequence<Lanes...>) {
    low = __builtin_shufflevector(a, b, (Lanes / 2 + Lanes % 2 * kLanes)...);
    high = __builtin_shufflevector(
        a, b, ((kLanes + Lanes) / 2 + Lanes % 2 * kLanes)...);
  }

  /// Copies a square of rhs whose columns are contiguous. Interleaving its
  /// halves log2(kLanes) times transposes it.
  INLINE static void copyTransposed(const T *source, const Offsets *columns,
                                    T *target, int64_t width) {
    Vector square[kLanes], next[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i)
      std::memcpy(&square[i], source + columns[i].rhs, sizeof(Vector));
#pragma GCC unroll 4
    for (int round = 1; round < kLanes; round *= 2) {
#pragma GCC unroll 8
      for (int i = 0; i < kLanes / 2; ++i)
        interleave(square[i], square[i + kLanes / 2], next[2 * i],
                   next[2 * i + 1], std::make_index_sequence<kLanes>());
      std::memcpy(square, next, sizeof square);
    }
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i)
      std::memcpy(target + i * width, &square[i], sizeof(Vector));
  }

  /// Returns whether a vector of steps from `first` on are neighbours in rhs,
  /// and the columns are not.
  INLINE bool isDepthContiguous(int64_t first) const {
    if (first + kLanes > numSteps ||
        std::abs(plan.columns.loops[0].rhsStride) <= 2)
      return false;
    for (int64_t i = 1; i < kLanes; ++i)
      if (steps[first + i].rhs != steps[first].rhs + i)
        return false;
    return true;
  }

  /// Copies `count` columns of rhs to a panel, padded to whole vectors.
  INLINE void pack(const Offsets *columns, int64_t count, T *panel) const {
    const T *rhs = static_cast<const T *>(plan.rhs) + origin.rhs;
    int64_t width = divideCeil(count, kLanes) * kLanes;
    Run runs[kPanel];
    int numRuns = findRuns(columns, count, runs);
    // Whole vectors are copied wherever they lie within rhs. The surplus is
    // overwritten by what comes next.
    int64_t lastWideStep = plan.lastRhsOffset - origin.rhs - 2 * kLanes;
    lastWideStep -= std::max_element(runs, runs + numRuns, isBefore)->offset;

    for (int64_t step = 0; step < numSteps; ++step, panel += width) {
      while (count == width && isDepthContiguous(step)) {
        for (int64_t column = 0; column < count; column += kLanes)
          copyTransposed(rhs + steps[step].rhs, columns + column,
                         panel + column, width);
        panel += kLanes * width;
        step += kLanes;
        if (step == numSteps)
          return;
      }
      bool isWide = steps[step].rhs <= lastWideStep;
      const T *line = rhs + steps[step].rhs;
      for (const Run *run = runs; run != runs + numRuns; ++run) {
        const T *source = line + run->offset;
        T *target = panel + run->column;
        if (isWide && run->stride == 1)
          std::memcpy(target, source, sizeof(Vector));
        else if (isWide && run->stride == 2)
          copyEveryOther(source, target, std::make_index_sequence<kLanes>());
        else
          copyStrided(source, run->stride, run->length, target);
      }
      if (count < width)
        std::memset(panel + count, 0, sizeof(Vector));
    }
  }

  INLINE static void copyStrided(const T *source, int64_t stride, int64_t count,
                                 T *target) {
    for (int64_t i = 0; i < kLanes; ++i) {
      if (i == count)
        break;
      target[i] = source[i * stride];
    }
  }

  static bool isBefore(const Run &a, const Run &b) {
    return a.offset < b.offset;
  }

  /// Calls the smallest multiplyTile that covers `tile`.
  template <int Rows, int Vectors>
  INLINE void dispatch(const Tile &tile) {
    if constexpr (Rows > 2)
      if (tile.numRows <= Rows - 2)
        return dispatch<Rows - 2, Vectors>(tile);
    dispatchColumns<Rows, Vectors>(tile);
  }

  template <int Rows, int Vectors>
  INLINE void dispatchColumns(const Tile &tile) {
    if constexpr (Vectors > 1)
      if (tile.numColumns <= (Vectors - 1) * kLanes)
        return dispatchColumns<Rows, Vectors - 1>(tile);
    multiplyTile<Rows, Vectors>(tile);
  }

  template <int Rows, int Vectors>
  INLINE void multiplyTile(const Tile &tile) {
    const T *lhs[Rows];
    T *result[Rows];
    Vector sums[Rows][Vectors] = {};
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i) {
      const Offsets &row = tile.rows[std::min<int64_t>(i, tile.numRows - 1)];
      lhs[i] = static_cast<const T *>(plan.lhs) + origin.lhs + row.lhs;
      result[i] = static_cast<T *>(plan.result) + origin.result + row.result;
      for (int j = 0; j < Vectors; ++j)
        __builtin_prefetch(result[i] + tile.columns[j * kLanes].result, 1);
    }

    const auto *panel = reinterpret_cast<const Vector *>(tile.panel);
    const char *line = upcoming;
    int64_t lineStep = upcoming < upcomingEnd ? kCacheLine : 0;
    for (const Offsets *step = steps, *end = steps + numSteps; step != end;
         ++step, panel += Vectors, line += lineStep) {
      __builtin_prefetch(line, /*rw=*/0, /*locality=*/2);
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
        for (int j = 0; j < Vectors; ++j)
          sums[i][j] += lhs[i][step->lhs] * panel[j];
    }

    upcoming = line;

#pragma GCC unroll 4
    for (int j = 0; j < Vectors; ++j) {
      const Offsets *columns = tile.columns + j * kLanes;
      int64_t count = std::min(kLanes, tile.numColumns - j * kLanes);
      // The result's offsets are distinct and in order.
      bool isDense = count == kLanes &&
                     plan.columns.loops[0].resultStride == 1 &&
                     columns[kLanes - 1].result - columns->result == kLanes - 1;
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i) {
        if (i >= tile.numRows)
          break;
        Vector sum = sums[i][j];
        if (isDense)
          storeDense(sum, result[i] + columns->result);
        else
          storeScattered(sum, result[i], columns, count);
      }
    }
  }

  INLINE void storeDense(Vector &sum, T *target) const {
    if (accumulate) {
      Vector old;
      std::memcpy(&old, target, sizeof old);
      sum += old;
    }
    std::memcpy(target, &sum, sizeof sum);
  }

  INLINE void storeScattered(const Vector &sum, T *row, const Offsets *columns,
                             int64_t count) const {
    T lanes[kLanes];
    std::memcpy(lanes, &sum, sizeof sum);
    scatter(lanes, row, columns, count, accumulate);
  }

  [[gnu::noinline]] static void scatter(const T *lanes, T *row,
                                        const Offsets *columns, int64_t count,
                                        bool accumulate) {
    for (int64_t i = 0; i < count; ++i) {
      T &target = row[columns[i].result];
      target = accumulate ? target + lanes[i] : lanes[i];
    }
  }

  const Contraction &plan;
  T *packed;
  /// The offsets within the current block.
  Offsets *rows, *columns, *steps;
  Offsets origin;
  const char *upcoming = nullptr, *upcomingEnd = nullptr;
  int64_t numSteps = 0;
  bool accumulate = false;
};
} // namespace

template <typename T>
static void runPortable(void *plan, int64_t begin, int64_t end) {
  Kernel<T, 16, 2>::run(*static_cast<Contraction *>(plan), begin, end);
}

#ifdef __x86_64__
template <typename T>
[[gnu::target("avx2,fma")]] static void runAvx2(void *plan, int64_t begin,
                                                int64_t end) {
  Kernel<T, 32, 2>::run(*static_cast<Contraction *>(plan), begin, end);
}

template <typename T>
[[gnu::target("avx512f")]] static void runAvx512(void *plan, int64_t begin,
                                                 int64_t end) {
  Kernel<T, 64, 4>::run(*static_cast<Contraction *>(plan), begin, end);
}
#endif

template <typename T>
Task vmap::runtime::getContractionKernel() {
#ifdef __x86_64__
  int64_t maxVectorBytes = vmapGetVectorBitsLimit() / 8;
  if (maxVectorBytes >= 64 && __builtin_cpu_supports("avx512f"))
    return runAvx512<T>;
  if (maxVectorBytes >= 32 && __builtin_cpu_supports("avx2") &&
      __builtin_cpu_supports("fma"))
    return runAvx2<T>;
#endif
  return runPortable<T>;
}

template Task vmap::runtime::getContractionKernel<float>();
template Task vmap::runtime::getContractionKernel<double>();
