//===- ContractionPacking.h - Copy rhs into panels --------------*- C++ -*-===//
//
// A panel has a few vectors of columns, for one step of the depth after
// another. Whatever the layout of rhs, the tiles then read whole vectors in
// order.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CONTRACTIONPACKING_H
#define VMAP_RUNTIME_CONTRACTIONPACKING_H

#include "Contraction.h"
#include "Simd.h"

#include <algorithm>

namespace vmap::runtime {

template <typename S, int PanelVectors>
class Packer {
  using T = typename S::Element;
  using Vector = typename S::Vector;
  static constexpr int64_t kLanes = S::kLanes;
  static constexpr int64_t kPanel = kLanes * PanelVectors;

public:
  /// Lanes of one vector whose columns are evenly spaced in rhs.
  struct Run {
    int64_t vector, begin, end;
    /// Where lane 0 would be, were it part of the run.
    int64_t offset, stride;
  };

  /// Prepares for the first `numColumns` of `block`. `runs` has room for as
  /// many.
  VMAP_INLINE Packer(const ContractionBlock<T> &block, int64_t numColumns,
                     Run *runs)
      : block(block), numColumns(numColumns), runs(runs), runsEnd(runs) {
    for (int64_t column = 0; column < numColumns; column += kLanes)
      findRuns(column / kLanes, std::min(kLanes, numColumns - column));
  }

  /// Packs the steps that the block now has. The last vector is padded.
  VMAP_INLINE void pack(T *panels) const {
    // A few steps at a time, so that a matrix is read in the order it lies.
    for (int64_t next = 0; next < block.numSteps; next += kLanes) {
      // The last group overlaps the one before, rather than being shorter.
      int64_t count = std::min(kLanes, block.numSteps);
      int64_t first = std::min(next, block.numSteps - count);
      Steps steps = {block.rhsSteps + first, count};
      bool isSquare = count == kLanes;
      steps.least = steps.greatest = steps.offsets[0];
      for (int64_t i = 1; i < count; ++i) {
        steps.least = std::min(steps.least, steps.offsets[i]);
        steps.greatest = std::max(steps.greatest, steps.offsets[i]);
        isSquare &= steps.offsets[i] == steps.offsets[0] + i;
      }

      for (const Run *run = runs; run != runsEnd; ++run) {
        int64_t column = run->vector * kLanes, panel = column / kPanel * kPanel;
        int64_t width =
            std::min(kPanel, divideCeil(numColumns - panel, kLanes) * kLanes);
        T *target =
            panels + panel * block.numSteps + first * width + column - panel;
        if (!isSquare || (run->stride == 1 && run->end - run->begin == kLanes))
          copyRun(*run, steps, target, width);
        else if (run->begin == 0)
          copySquare(column, steps.least, target, width);
      }
    }
  }

private:
  struct Steps {
    const int64_t *offsets;
    int64_t count, least = 0, greatest = 0;
  };

  VMAP_INLINE void findRuns(int64_t vector, int64_t count) {
    const int64_t *offsets = block.rhsColumns + vector * kLanes;
    for (int64_t begin = 0, end; begin < count; begin = end) {
      int64_t stride =
          begin + 1 < count ? offsets[begin + 1] - offsets[begin] : 1;
      for (end = begin + 1;
           end < count && offsets[end] - offsets[end - 1] == stride; ++end)
        ;
      // The last column of an image's row is no run with the next row's first.
      if (end == begin + 2 && stride != 1 && stride != 2) {
        end = begin + 1;
        stride = 1;
      }
      *runsEnd++ = {vector, begin, end, offsets[begin] - begin * stride,
                    stride};
    }
  }

  /// Copies a vector of columns for as many steps, which are neighbours in rhs.
  VMAP_INLINE void copySquare(int64_t column, int64_t step, T *target,
                              int64_t width) const {
    Vector square[kLanes];
#pragma GCC unroll 16
    for (int64_t i = 0; i < kLanes; ++i)
      S::load(square[i],
              block.rhs + step +
                  block.rhsColumns[std::min(column + i, numColumns - 1)]);
    S::transpose(square);
#pragma GCC unroll 16
    for (int64_t i = 0; i < kLanes; ++i)
      S::store(square[i], target + i * width);
  }

  VMAP_INLINE void copyRun(Run run, Steps steps, T *target,
                           int64_t width) const {
    // Whole vectors are read wherever they lie within rhs.
    if (run.offset + steps.least >= 0 &&
        run.offset + steps.greatest + run.stride * kLanes - 1 <=
            block.lastRhsOffset) {
      if (run.stride == 1)
        return copyVectors<S::load>(run, steps, target, width);
      if (run.stride == 2)
        return copyVectors<S::loadEveryOther>(run, steps, target, width);
    }
    for (int64_t i = 0; i < steps.count; ++i, target += width) {
      if (run.begin == 0)
        std::fill_n(target, kLanes, 0);
      for (int64_t lane = run.begin; lane < run.end; ++lane)
        target[lane] =
            block.rhs[steps.offsets[i] + run.offset + lane * run.stride];
    }
  }

  template <void Load(Vector &, const T *)>
  VMAP_INLINE void copyVectors(Run run, Steps steps, T *target,
                               int64_t width) const {
    const T *rhs = block.rhs;
    for (int64_t i = 0; i < steps.count; ++i, target += width) {
      Vector loaded, merged = {};
      Load(loaded, rhs + (steps.offsets[i] + run.offset));
      if (run.begin > 0)
        S::load(merged, target);
      S::blend(merged, loaded, run.begin, run.end);
      S::store(merged, target);
    }
  }

  const ContractionBlock<T> &block;
  int64_t numColumns;
  Run *runs, *runsEnd;
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CONTRACTIONPACKING_H
