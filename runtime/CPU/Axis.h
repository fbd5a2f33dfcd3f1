//===- Axis.h - Several loops as one ----------------------------*- C++ -*-===//

#ifndef VMAP_RUNTIME_CPU_AXIS_H
#define VMAP_RUNTIME_CPU_AXIS_H

#include "Runtime.h"

namespace vmap::runtime {

inline int64_t divideCeil(int64_t numerator, int64_t denominator) {
  return (numerator + denominator - 1) / denominator;
}

/// Names an operand by its member of VmapLoop.
using Operand = int64_t VmapLoop::*;
inline constexpr Operand kLhs = &VmapLoop::lhsStride;
inline constexpr Operand kRhs = &VmapLoop::rhsStride;
inline constexpr Operand kResult = &VmapLoop::resultStride;

/// A group of loops, the innermost first.
struct Axis {
  /// Each loop runs at least twice, so more than these would never finish.
  static constexpr int kMaxLoops = 64;

  VmapLoop loops[kMaxLoops];
  int numLoops = 0;
  int64_t extent = 1;

  /// Adds `loop` around the others.
  void append(VmapLoop loop) {
    loops[numLoops++] = loop;
    extent *= loop.extent;
  }

  /// Adds `loop`, keeping the loops in the order of their strides in `operand`.
  void insert(VmapLoop loop, Operand operand);

  /// Returns the extent without the outermost loop.
  int64_t getInnerExtent() const {
    return numLoops ? extent / loops[numLoops - 1].extent : 1;
  }

  int64_t getOffset(Operand operand, int64_t position) const {
    // Most axes are one loop, and need no division.
    int64_t offset = 0;
    for (int i = 0; i + 1 < numLoops; position /= loops[i++].extent)
      offset += position % loops[i].extent * (loops[i].*operand);
    return numLoops ? offset + position * (loops[numLoops - 1].*operand) : 0;
  }

  /// Writes the offsets of the `count` positions from `first` on.
  void getOffsets(Operand operand, int64_t first, int64_t count,
                  int64_t *offsets) const;

  /// Returns whether each position is the next element of `operand`.
  bool isContiguous(Operand operand) const;
};

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_AXIS_H
