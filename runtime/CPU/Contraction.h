//===- Contraction.h - A loop nest seen as matrix products ------*- C++ -*-===//
//
// The loops of a contraction fall into four groups, by the operands that they
// move. Each group counts as one long axis, whose positions are turned into
// offsets by a table. So one kernel serves every layout, and a convolution
// needs no image-to-column buffer beyond the block that is packed anyway.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_CONTRACTION_H
#define VMAP_RUNTIME_CPU_CONTRACTION_H

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"

namespace vmap::runtime {

/// For each of `batch`: result[rows, columns] += lhs[rows, depth] *
/// rhs[depth, columns]. The columns run along the SIMD lanes.
struct Contraction {
  Axis batch, rows, columns, depth;
  const void *lhs;
  const void *rhs;
  void *result;
  /// The greatest offset of an element of rhs.
  int64_t lastRhsOffset = 0;
  bool overwrite;

  /// One task is a block of the result, and goes through the depth in blocks.
  int64_t rowBlock, columnBlock, depthBlock;
};

/// The part of a contraction that the caches hold at one time.
template <typename T>
struct ContractionBlock {
  const T *lhs;
  const T *rhs;
  T *result;
  int64_t numRows, numColumns, numSteps;
  /// The offset of each row, column and step of the depth in each operand.
  int64_t *lhsRows, *resultRows;
  int64_t *rhsColumns, *resultColumns;
  int64_t *lhsSteps, *rhsSteps;
  /// The offsets from 0 to this one may be read in rhs.
  int64_t lastRhsOffset;
  /// Whether the result holds sums to add to.
  bool accumulates;
};

/// Block sizes are multiples of these, which suit every instruction set.
inline constexpr int64_t kTileRows = 6;
inline constexpr int64_t kMaxPanelBytes = 256;

/// Returns the fastest kernel that this processor can run.
template <typename T>
Task getContractionKernel();

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CONTRACTION_H
