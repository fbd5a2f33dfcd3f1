//===- Contraction.h - A loop nest seen as matrix products ------*- C++ -*-===//
//
// The loops of a contraction fall into four groups, by the operands that they
// move. Each group counts as one long axis, whose positions are turned into
// offsets by a table. So one kernel serves every layout, and a convolution
// needs no image-to-column buffer beyond the block that is packed anyway.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CONTRACTION_H
#define VMAP_RUNTIME_CONTRACTION_H

#include "Runtime.h"

namespace vmap::runtime {

struct Offsets {
  int64_t lhs = 0;
  int64_t rhs = 0;
  int64_t result = 0;

  void add(const VmapLoop &loop, int64_t steps) {
    lhs += steps * loop.lhsStride;
    rhs += steps * loop.rhsStride;
    result += steps * loop.resultStride;
  }
};

/// A group of loops, the innermost first.
struct Axis {
  /// Each loop runs at least twice, so more than these would never finish.
  static constexpr int kMaxLoops = 64;

  VmapLoop loops[kMaxLoops];
  int numLoops = 0;
  int64_t extent = 1;

  /// Writes the offsets of the `count` positions from `first` on.
  void getOffsets(int64_t first, int64_t count, Offsets *offsets) const;
};

/// For each of `batch`: result[rows, columns] += lhs[rows, depth] *
/// rhs[depth, columns]. The columns run along the SIMD lanes.
struct Contraction {
  Axis batch, rows, columns, depth;
  const void *lhs;
  const void *rhs;
  void *result;
  /// The greatest offset of an element of rhs.
  int64_t lastRhsOffset = 0;
  /// The span of one rhs of the batch if that suits the cache, or 0.
  int64_t prefetchedBytes = 0;
  bool overwrite;

  /// One task is a block of the result, and goes through the depth in blocks.
  int64_t rowBlock, columnBlock, depthBlock;
};

/// Block sizes are multiples of these, which suit every instruction set.
inline constexpr int64_t kTileRows = 6;
inline constexpr int64_t kMaxPanelBytes = 256;

inline int64_t divideCeil(int64_t numerator, int64_t denominator) {
  return (numerator + denominator - 1) / denominator;
}

using Task = void (*)(void *contraction, int64_t begin, int64_t end);

/// Returns the fastest kernel that this processor can run.
template <typename T>
Task getContractionKernel();

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CONTRACTION_H
