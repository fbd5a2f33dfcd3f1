//===- ContractionTile.h - Sums that stay in registers ----------*- C++ -*-===//
//
// A tile is a few rows of the result, by a few vectors of its columns. It goes
// down one panel of rhs, and broadcasts lhs from where that lies.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_CONTRACTIONTILE_H
#define VMAP_RUNTIME_CPU_CONTRACTIONTILE_H

#include "CPU/Contraction.h"
#include "CPU/Simd.h"

#include <algorithm>

namespace vmap::runtime {

/// Cache lines for a tile to ask for on its way: that of the first step of each
/// group.
template <typename T>
struct Lookahead {
  const T *base;
  const int64_t *offsets;
};

template <typename T>
[[gnu::noinline]] void scatter(const T *sums, T *row, const int64_t *columns,
                               int64_t count, bool accumulates) {
  for (int64_t i = 0; i < count; ++i)
    row[columns[i]] = accumulates ? row[columns[i]] + sums[i] : sums[i];
}

/// Up to `Rows` rows of a block.
template <typename S, int Rows>
class TileRow {
  using T = typename S::Element;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;

public:
  /// If `numRows` is less than `Rows`, the last row is computed twice.
  VMAP_INLINE TileRow(const ContractionBlock<T> &block, int64_t first,
                      int64_t numRows)
      : block(block), first(first), numRows(numRows) {
#pragma GCC unroll 8
    for (int64_t i = 0; i < Rows; ++i)
      lhs[i] = block.lhs + block.lhsRows[first + std::min(i, numRows - 1)];
  }

  /// Computes `count` columns from `column` on, with the smallest tile that
  /// covers them. `isDense` says that they fill their vectors, and that each
  /// vector is contiguous in the result. A tile that `Packs` fills the panel on
  /// its way, from columns that are neighbours in rhs.
  template <int Vectors, bool Packs = false>
  VMAP_INLINE void multiplyPanel(T *panel, int64_t column, int64_t count,
                                 bool isDense, Lookahead<T> ahead) const {
    if constexpr (Vectors > 1)
      if (count <= (Vectors - 1) * kLanes)
        return multiplyPanel<Vectors - 1, Packs>(panel, column, count, isDense,
                                                 ahead);

    const int64_t *columns = block.resultColumns + column;
    if (!block.pauses)
#pragma GCC unroll 8
      for (int64_t i = 0; i < Rows; ++i)
#pragma GCC unroll 4
        for (int j = 0; j < Vectors; ++j)
          __builtin_prefetch(getResult(std::min(i, numRows - 1)) +
                                 columns[j * kLanes],
                             /*rw=*/1);

    Vector sums[Rows][Vectors] = {};
    if (__builtin_expect(block.resumes, false))
      movePartial</*Loads=*/true>(sums, column);
    if constexpr (Packs) {
      packAndAddProducts(sums, panel, block.rhs + block.rhsColumns[column]);
    } else {
      int64_t grouped = block.numGroupedSteps;
      addProducts<kGroupedSteps>(sums, panel, 0, grouped, ahead);
      addProducts<1>(sums, panel, grouped, block.numSteps, ahead);
    }

    if (block.pauses)
      return movePartial</*Loads=*/false>(sums, column);
    if (isDense)
      return block.accumulates ? storeDense<true>(sums, columns)
                               : storeDense<false>(sums, columns);
    T spilled[Rows][Vectors * kLanes];
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j)
        S::store(sums[i][j], spilled[i] + j * kLanes);
    for (int64_t i = 0; i < numRows; ++i)
      scatter(spilled[i], getResult(i), columns, count, block.accumulates);
  }

private:
  VMAP_INLINE T *getResult(int64_t row) const {
    return block.result + block.resultRows[first + row];
  }

  template <bool Loads, int Vectors>
  VMAP_INLINE void movePartial(Vector (&sums)[Rows][Vectors],
                               int64_t column) const {
    T *row = block.getPartial(first, column);
    int64_t stride = block.partialStride;
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i, row += stride)
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j) {
        if constexpr (Loads) {
          S::load(sums[i][j], row + j * kLanes);
          // The next tile cannot start without its own.
          __builtin_prefetch(row + (Vectors + j) * kLanes);
        } else {
          S::store(sums[i][j], row + j * kLanes);
        }
      }
  }

  /// Takes the steps from `begin` to `end`, of which each `Group` are
  /// neighbours in lhs.
  template <int Group, int Vectors>
  VMAP_INLINE void addProducts(Vector (&sums)[Rows][Vectors], const T *panel,
                               int64_t begin, int64_t end,
                               Lookahead<T> ahead) const {
    const auto *rhs = reinterpret_cast<const Vector *>(panel) + begin * Vectors;
    const int64_t *steps = block.lhsSteps;
#pragma GCC unroll 1
    for (int64_t step = begin; step < end; step += Group) {
      int64_t offset = steps[step];
      __builtin_prefetch(ahead.base + ahead.offsets[step]);
#pragma GCC unroll 4
      for (int next = 0; next < Group; ++next, rhs += Vectors)
#pragma GCC unroll 8
        for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
          for (int j = 0; j < Vectors; ++j)
            sums[i][j] += lhs[i][offset + next] * rhs[j];
    }
  }

  /// The arithmetic hides the copy, and the wait for the next panel.
  template <int Vectors>
  VMAP_INLINE void packAndAddProducts(Vector (&sums)[Rows][Vectors], T *panel,
                                      const T *source) const {
    const int64_t *lhsSteps = block.lhsSteps, *rhsSteps = block.rhsSteps;
    auto *packed = reinterpret_cast<Vector *>(panel);
    // With no other tile to read the panel, it need not take up the cache.
    int64_t advance = numRows < block.numRows ? Vectors : 0;
#pragma GCC unroll 1
    for (int64_t step = 0, end = block.numSteps; step < end; ++step) {
      int64_t offset = lhsSteps[step];
      const T *row = source + rhsSteps[step];
      Vector rhs[Vectors];
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j) {
        S::load(rhs[j], row + j * kLanes);
        if (j * sizeof(Vector) % kCacheLine == 0)
          __builtin_prefetch(row + (Vectors + j + 1) * kLanes, /*rw=*/0,
                             /*locality=*/2);
      }
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
        for (int j = 0; j < Vectors; ++j)
          sums[i][j] += lhs[i][offset] * rhs[j];
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j)
        packed[j] = rhs[j];
      packed += advance;
    }
  }

  template <bool Accumulates, int Vectors>
  VMAP_INLINE void storeDense(Vector (&sums)[Rows][Vectors],
                              const int64_t *columns) const {
    // A store could alias the tables, as far as the compiler knows.
    int64_t offsets[Vectors];
#pragma GCC unroll 4
    for (int j = 0; j < Vectors; ++j)
      offsets[j] = columns[j * kLanes];
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i) {
      if (i == Rows - 1 && numRows < Rows)
        break;
      T *row = getResult(i);
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j) {
        if constexpr (Accumulates) {
          Vector old;
          S::load(old, row + offsets[j]);
          sums[i][j] += old;
        }
        S::store(sums[i][j], row + offsets[j]);
      }
    }
  }

  const ContractionBlock<T> &block;
  int64_t first, numRows;
  const T *lhs[Rows];
};

/// A vector's worth of rows, by columns that would leave most of a vector
/// empty. Here the rows run along the lanes, so lhs is transposed on the way.
/// Its depth must be contiguous, and no shorter than a vector.
template <typename S>
class NarrowTile {
  using T = typename S::Element;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;

public:
  VMAP_INLINE NarrowTile(const ContractionBlock<T> &block, int64_t first)
      : block(block), first(first),
        numRows(std::min(kLanes, block.numRows - first)) {
    for (int64_t i = 0; i < kLanes; ++i)
      lhs[i] = block.lhs + block.lhsSteps[0] +
               block.lhsRows[first + std::min(i, numRows - 1)];
  }

  /// Computes `count` columns from `column` on, which `rhs` has step by step.
  template <int Columns>
  VMAP_INLINE void multiply(const T *rhs, int64_t column, int64_t count) const {
    if constexpr (Columns > 1)
      if (count < Columns)
        return multiply<Columns - 1>(rhs, column, count);

    T spilled[Columns][kLanes] = {};
    for (int64_t i = 0; block.resumes && i < numRows; ++i)
      for (int j = 0; j < Columns; ++j)
        spilled[j][i] = *block.getPartial(first + i, column + j);
    Vector sums[Columns];
    std::memcpy(sums, spilled, sizeof sums);

    int64_t step = 0, numSteps = block.numSteps;
    for (; step + kLanes <= numSteps; step += kLanes)
      addSquare(sums, rhs, step, /*numDone=*/0);
    // The last square overlaps the one before, which may be another block's.
    if (step < numSteps)
      addSquare(sums, rhs, numSteps - kLanes, step + kLanes - numSteps);

    std::memcpy(spilled, sums, sizeof sums);
    for (int64_t i = 0; i < numRows; ++i) {
      T row[Columns];
      for (int j = 0; j < Columns; ++j)
        row[j] = spilled[j][i];
      if (block.pauses)
        std::copy_n(row, Columns, block.getPartial(first + i, column));
      else
        scatter(row, block.result + block.resultRows[first + i],
                block.resultColumns + column, Columns, block.accumulates);
    }
  }

private:
  /// Adds the products of kLanes steps from `step` on, but the first `numDone`.
  template <int Columns>
  VMAP_INLINE void addSquare(Vector (&sums)[Columns], const T *rhs,
                             int64_t step, int64_t numDone) const {
    Vector square[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i)
      S::load(square[i], lhs[i] + step);
    S::transpose(square);
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i)
#pragma GCC unroll 4
      for (int j = 0; j < Columns; ++j)
        if (i >= numDone)
          sums[j] += square[i] * rhs[(step + i) * Columns + j];
  }

  const ContractionBlock<T> &block;
  int64_t first, numRows;
  const T *lhs[kLanes];
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CONTRACTIONTILE_H
