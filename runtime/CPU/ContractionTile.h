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

/// Cache lines for a tile to ask for on its way, one on each step.
template <typename T>
struct Lookahead {
  const T *base = nullptr;
  const int64_t *offsets = nullptr;
};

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
  /// vector is contiguous in the result.
  template <int Vectors>
  VMAP_INLINE void multiplyPanel(const T *panel, int64_t column, int64_t count,
                                 bool isDense, Lookahead<T> ahead) const {
    if constexpr (Vectors > 1)
      if (count <= (Vectors - 1) * kLanes)
        return multiplyPanel<Vectors - 1>(panel, column, count, isDense, ahead);

    const int64_t *columns = block.resultColumns + column;
#pragma GCC unroll 8
    for (int64_t i = 0; i < Rows; ++i)
#pragma GCC unroll 4
      for (int j = 0; j < Vectors; ++j)
        __builtin_prefetch(getResult(std::min(i, numRows - 1)) +
                               columns[j * kLanes],
                           /*rw=*/1);

    Vector sums[Rows][Vectors] = {};
    if (ahead.base)
      addProducts<true>(sums, panel, ahead);
    else
      addProducts<false>(sums, panel, ahead);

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

  /// Computes columns that would leave most of a vector empty, as dot products
  /// with the depth along the lanes. That must be contiguous in lhs, and `rhs`
  /// has one column after another.
  template <int Columns>
  VMAP_INLINE void multiplyColumns(const T *rhs, int64_t column,
                                   int64_t count) const {
    if constexpr (Columns > 1)
      if (count < Columns)
        return multiplyColumns<Columns - 1>(rhs, column, count);

    Vector sums[Rows][Columns] = {};
    int64_t step = 0, origin = block.lhsSteps[0], numSteps = block.numSteps;
    for (; step + kLanes <= numSteps; step += kLanes) {
      Vector left, right[Columns];
#pragma GCC unroll 4
      for (int j = 0; j < Columns; ++j)
        S::load(right[j], rhs + j * numSteps + step);
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i) {
        S::load(left, lhs[i] + origin + step);
#pragma GCC unroll 4
        for (int j = 0; j < Columns; ++j)
          sums[i][j] += left * right[j];
      }
    }

    T totals[Rows][Columns];
#pragma GCC unroll 8
    for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
      for (int j = 0; j < Columns; ++j)
        totals[i][j] = S::addLanes(sums[i][j]);
    for (; step < numSteps; ++step)
      for (int i = 0; i < Rows; ++i)
        for (int j = 0; j < Columns; ++j)
          totals[i][j] += lhs[i][origin + step] * rhs[j * numSteps + step];
    for (int64_t i = 0; i < numRows; ++i)
      scatter(totals[i], getResult(i), block.resultColumns + column, Columns,
              block.accumulates);
  }

private:
  VMAP_INLINE T *getResult(int64_t row) const {
    return block.result + block.resultRows[first + row];
  }

  template <bool LooksAhead, int Vectors>
  VMAP_INLINE void addProducts(Vector (&sums)[Rows][Vectors], const T *panel,
                               Lookahead<T> ahead) const {
    const auto *rhs = reinterpret_cast<const Vector *>(panel);
    const int64_t *step = block.lhsSteps, *end = step + block.numSteps;
    do {
      if constexpr (LooksAhead)
        __builtin_prefetch(ahead.base + *ahead.offsets++);
#pragma GCC unroll 8
      for (int i = 0; i < Rows; ++i)
#pragma GCC unroll 4
        for (int j = 0; j < Vectors; ++j)
          sums[i][j] += lhs[i][*step] * rhs[j];
      rhs += Vectors;
    } while (++step != end);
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

  [[gnu::noinline]] static void scatter(const T *sums, T *row,
                                        const int64_t *columns, int64_t count,
                                        bool accumulates) {
    for (int64_t i = 0; i < count; ++i)
      row[columns[i]] = accumulates ? row[columns[i]] + sums[i] : sums[i];
  }

  const ContractionBlock<T> &block;
  int64_t first, numRows;
  const T *lhs[Rows];
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CONTRACTIONTILE_H
