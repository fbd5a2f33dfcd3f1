//===- Contraction.h - A loop nest seen as matrix products ------*- C++ -*-===//
//
// The loops of a contraction fall into four groups, by the operands that they
// move. Each group counts as one long axis, whose positions are turned into
// offsets by a table. So one kernel serves every layout, and a convolution
// needs no image-to-column buffer beyond the block that is packed anyway.
//
// A batch of examples may be any of the groups, so nothing but the depth has a
// say in how a sum is rounded. The depth is cut into segments. A segment's
// products are added one after another, and the segments' sums likewise.
// Blocks, tiles and threads decide only where and when that is done.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CPU_CONTRACTION_H
#define VMAP_RUNTIME_CPU_CONTRACTION_H

#include "CPU/Axis.h"
#include "CPU/Dispatch.h"

namespace vmap::runtime {

/// The first position of a task on each axis but the depth.
struct Corner {
  int64_t product, row, column;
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
  bool overwrite;

  /// The steps of the depth in each segment but the last.
  int64_t segment;
  /// One task is a block of the result, and goes through each segment in
  /// blocks.
  int64_t rowBlock, columnBlock, depthBlock;

  /// Whether the segments are so many that their sums are added in `double`.
  bool isVeryDeep() const { return depth.extent > 64 * segment; }

  Corner getCorner(int64_t task) const {
    // A tiny product would spend much of its time on dividing.
    if (task == 0)
      return {};
    int64_t columnBlocks = divideCeil(columns.extent, columnBlock);
    int64_t rowBlocks = divideCeil(rows.extent, rowBlock);
    return {task / columnBlocks / rowBlocks,
            task / columnBlocks % rowBlocks * rowBlock,
            task % columnBlocks * columnBlock};
  }
};

/// The part of a contraction that the caches hold at one time.
template <typename T>
struct ContractionBlock {
  const T *lhs;
  const T *rhs;
  T *result;
  int64_t numRows, numColumns, numSteps;
  /// How many of the first steps come in groups that are neighbours in lhs.
  int64_t numGroupedSteps;
  /// The offset of each row, column and step of the depth in each operand.
  int64_t *lhsRows, *resultRows;
  int64_t *rhsColumns, *resultColumns;
  int64_t *lhsSteps, *rhsSteps;
  /// The offsets from 0 to this one may be read in rhs.
  int64_t lastRhsOffset;
  /// The sums of a segment wait here between its blocks, row after row.
  T *partial;
  int64_t partialStride;
  /// Whether the sums come from `partial`, and whether they go there.
  bool resumes, pauses;
  /// Whether the result holds sums to add to.
  bool accumulates;

  T *getPartial(int64_t row, int64_t column) const {
    return partial + row * partialStride + column;
  }
};

/// One matrix product, whose columns are whole vectors in rhs and in the
/// result.
template <typename T>
struct PlainProduct {
  const T *lhs;
  const T *rhs;
  T *result;
  VmapLoop rows, depth;
  int64_t numColumns, segment;
  bool overwrite;
};

/// Block sizes are multiples of these, which suit every instruction set.
inline constexpr int64_t kTileRows = 6;
inline constexpr int64_t kMaxPanelBytes = 256;
/// A tile looks up one offset for this many steps, where it can.
inline constexpr int64_t kGroupedSteps = 4;

/// Returns the fastest kernel that this processor can run.
template <typename T>
Task getContractionKernel();

/// Likewise, where the rows and the depth are one loop each, the depth is not
/// very deep, and the columns are whole vectors in rhs and in the result.
template <typename T>
Task getUnpackedKernel();

/// Does what that kernel does in one task.
template <typename T>
void multiplyUnpacked(PlainProduct<T> &product);

} // namespace vmap::runtime

#endif // VMAP_RUNTIME_CPU_CONTRACTION_H
