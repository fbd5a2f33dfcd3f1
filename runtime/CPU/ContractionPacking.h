//===- ContractionPacking.h - Copy rhs into panels --------------*- C++ -*-===//
//
// A panel has a few vectors of columns, for one step of the depth after
// another. Whatever the layout of rhs, the tiles then read whole vectors in
// order.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_CONTRACTIONPACKING_H
#define VMAP_RUNTIME_CPU_CONTRACTIONPACKING_H

#include "CPU/Contraction.h"
#include "CPU/Simd.h"

#include <algorithm>

namespace vmap::runtime {

VMAP_INLINE bool areConsecutive(const int64_t *offsets, int64_t count) {
  bool result = true;
  for (int64_t i = 0; i < count; ++i)
    result &= offsets[i] == offsets[0] + i;
  return result;
}

/// Copies one vector of columns, for all the steps of a block.
template <typename S>
class VectorPacker {
  using T = typename S::Element;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;

public:
  /// The first step goes to `target`, in a panel of `width` columns. The lanes
  /// past the last of `numColumns` get any values.
  VMAP_INLINE VectorPacker(const ContractionBlock<T> &block,
                           int64_t firstColumn, int64_t numColumns, T *target,
                           int64_t width)
      : rhs(block.rhs), columns(block.rhsColumns + firstColumn),
        steps(block.rhsSteps), numColumns(numColumns), numSteps(block.numSteps),
        lastOffset(block.lastRhsOffset), target(target), width(width) {}

  VMAP_INLINE void pack(int64_t stride) const {
    if (stride == 1)
      return copyRuns<1>();
    if (stride == 2)
      return copyRuns<2>();
    // The last square overlaps the one before, rather than being shorter.
    int64_t count = std::min(kLanes, numSteps);
    for (int64_t next = 0; next < numSteps; next += kLanes) {
      int64_t first = std::min(next, numSteps - count);
      if (count == kLanes && areConsecutive(steps + first, kLanes))
        copySquare(first);
      else
        for (int64_t step = next; step < first + count; ++step)
          gather(step);
    }
  }

private:
  /// Lanes whose columns are evenly spaced, such as those in one row of an
  /// image.
  struct Run {
    int64_t firstLane;
    /// Where lane 0 would be, were it part of the run.
    int64_t offset;
  };

  template <int Stride>
  VMAP_INLINE void copyRuns() const {
    Run runs[kLanes] = {{0, columns[0]}};
    int64_t numRuns = 1;
    for (int64_t lane = 1; lane < numColumns; ++lane)
      if (columns[lane] != columns[lane - 1] + Stride)
        runs[numRuns++] = {lane, columns[lane] - lane * Stride};
    // A constant count keeps the runs in registers.
    if (numRuns == 1)
      return mergeRuns<Stride>(runs, 1);
    if (numRuns == 2)
      return mergeRuns<Stride>(runs, 2);
    mergeRuns<Stride>(runs, numRuns);
  }

  template <int Stride>
  VMAP_INLINE void mergeRuns(const Run *runs, int64_t numRuns) const {
    // Each run is read as a whole vector, at the steps where that lies in rhs.
    int64_t least = runs[0].offset, greatest = least;
    for (int64_t i = 1; i < numRuns; ++i) {
      least = std::min(least, runs[i].offset);
      greatest = std::max(greatest, runs[i].offset);
    }
    uint64_t numSafe = std::max<int64_t>(0, lastOffset + 2 - Stride * kLanes -
                                                (greatest - least));

    constexpr auto load = Stride == 1 ? S::load : S::loadEveryOther;
#pragma GCC unroll 4
    for (int64_t step = 0; step < numSteps; ++step) {
      int64_t offset = steps[step];
      if (__builtin_expect(uint64_t(offset + least) >= numSafe, false)) {
        gather(step);
        continue;
      }
      Vector merged, next;
      load(merged, rhs + (offset + runs[0].offset));
      for (int64_t i = 1; i < numRuns; ++i) {
        load(next, rhs + (offset + runs[i].offset));
        S::blendFrom(runs[i].firstLane, merged, next);
      }
      S::store(merged, target + step * width);
    }
  }

  /// Copies as many steps as there are lanes, which are neighbours in rhs.
  VMAP_INLINE void copySquare(int64_t first) const {
    Vector square[kLanes];
#pragma GCC unroll 16
    for (int64_t i = 0; i < kLanes; ++i)
      S::load(square[i],
              rhs + steps[first] + columns[std::min(i, numColumns - 1)]);
    S::transpose(square);
#pragma GCC unroll 16
    for (int64_t i = 0; i < kLanes; ++i)
      S::store(square[i], target + (first + i) * width);
  }

  VMAP_INLINE void gather(int64_t step) const {
    gather(rhs + steps[step], columns, numColumns, target + step * width);
  }

  [[gnu::noinline]] static void gather(const T *source, const int64_t *offsets,
                                       int64_t count, T *lanes) {
    std::fill_n(lanes, kLanes, 0);
    for (int64_t lane = 0; lane < count; ++lane)
      lanes[lane] = source[offsets[lane]];
  }

  const T *rhs;
  const int64_t *columns, *steps;
  int64_t numColumns, numSteps, lastOffset;
  T *target;
  int64_t width;
};

/// Copies the columns of `block` from `begin` to `end`. `stride` leads from one
/// of them to the next, in most places.
template <typename S, int64_t Panel, typename T>
VMAP_INLINE void packPanels(const ContractionBlock<T> &block, int64_t begin,
                            int64_t end, int64_t stride, T *panels) {
  for (int64_t first = begin; first < end; first += Panel) {
    T *panel = panels + first * block.numSteps;
    int64_t count = std::min(Panel, end - first);
    int64_t width = divideCeil(count, S::kLanes) * S::kLanes;
    for (int64_t column = 0; column < count; column += S::kLanes)
      VectorPacker<S>(block, first + column,
                      std::min(S::kLanes, count - column), panel + column,
                      width)
          .pack(stride);
  }
}

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CONTRACTIONPACKING_H
