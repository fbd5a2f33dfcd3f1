//===- Pieces.h - Running a map piece by piece ------------------*- C++ -*-===//
//
// What the loop over examples and the loop over chunks have in common. Both
// work on simple maps; see splitAtReductions.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_PIECES_H
#define VMAP_LIB_TRANSFORMS_MAPS_PIECES_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// Returns `value` as a `type`, which may know more or fewer extents.
Value buildCast(OpBuilder &builder, Location loc, Value value, Type type);

/// Builds the extents of `value`. One that is dynamic in the type is a value,
/// even if it folds.
SmallVector<OpFoldResult> buildSizes(OpBuilder &builder, Location loc,
                                     Value value);

/// Builds `count` examples of `batched` from `offset` on, at full rank.
Value buildBatchSlice(OpBuilder &builder, Location loc, Value batched,
                      int64_t axis, OpFoldResult offset, OpFoldResult count);

/// Builds example `index` of `batched`, as a `type`.
Value buildExample(OpBuilder &builder, Location loc, Value batched,
                   int64_t axis, OpFoldResult index, Type type);

/// Returns `example` as a batch of one. A scalar stays as it is.
Value addUnitAxis(OpBuilder &builder, Location loc, Value example,
                  int64_t axis);

/// Writes `piece` into `batched` at `offset`: a slice at full rank, or a
/// scalar.
Value buildBatchInsert(OpBuilder &builder, Location loc, Value piece,
                       Value batched, int64_t axis, OpFoldResult offset);

/// Builds the extents of `value`, a value in the body of `map`, from values
/// outside it. An extent that only an example could tell is null.
SmallVector<OpFoldResult> buildTracedSizes(OpBuilder &builder, MapOp map,
                                           Value value);

/// Likewise for one extent, or for an `index` itself; see ExtentRef.
Value buildTracedSize(OpBuilder &builder, MapOp map, Value value, int64_t axis);

/// Returns the element of `type` that leaves a reduction as it is.
TypedAttr getIdentity(BatchReduceKind kind, Type type);

/// Builds what `reduce` gives for an empty batch, with the extents `sizes`.
Value buildIdentity(OpBuilder &builder, BatchReduceOp reduce,
                    ArrayRef<OpFoldResult> sizes);

/// Combines two partial results of `reduce`, which belongs to a simple map.
/// `total` may have wider floats than `part`.
Value buildCombination(OpBuilder &builder, BatchReduceOp reduce, Value total,
                       Value part);

/// Builds the results of a map for `count` examples from `offset` on. A stacked
/// result keeps its batch axis, except that one scalar example may stay scalar.
using PieceBuilder =
    function_ref<SmallVector<Value>(OpFoldResult offset, OpFoldResult count)>;

/// The batch sums that a piece has no value for, but adds to in its own way.
struct OwnSums {
  ArrayRef<unsigned> positions;
  /// Adds the piece that was built last.
  function_ref<Value(unsigned position, Value total)> add;
};

/// Replaces the simple map `map` with a loop over pieces of `step` examples.
/// The last may be shorter. It has no code of its own, where an example could
/// round in another way.
void replaceWithPieces(RewriterBase &rewriter, MapOp map, OpFoldResult step,
                       PieceBuilder buildPiece, OwnSums own = {});

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_PIECES_H
