//===- Loops.h - Loops for SIMD and for threads -----------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_LOOPS_H
#define VMAP_LIB_CODEGEN_UTILS_LOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

inline constexpr llvm::StringLiteral kLanesAttrName = "simd_lanes";

/// Stands in for a dynamic extent in estimates.
inline constexpr int64_t kTypicalExtent = 48;

/// Up to this stride, a load is a wide load and a shuffle, and not a gather.
inline constexpr int64_t kMaxShuffledStride = 4;

/// Promises that the iterations of `loop`, whose step is 1, are independent
/// except for carries that matchCombiner accepts. `lanes` is a power of two.
inline void markForSimd(scf::ForOp loop, int64_t lanes) {
  loop->setAttr(kLanesAttrName, Builder(loop).getI64IntegerAttr(lanes));
}

/// Returns the op that makes `updated` from `carry`, if it is associative and
/// commutative up to rounding, and nothing else sees either value.
Operation *matchCombiner(Value carry, Value updated);

/// Builds the value that such an op leaves every other unchanged by.
Value buildNeutral(ImplicitLocOpBuilder &builder, Operation *combiner);

/// Sets the flag that lets LLVM use FMA, on the ops in `root`.
void allowFusedMultiplyAdd(Operation *root);

/// Returns how many pieces of `size` cover `extent`.
OpFoldResult countPieces(ImplicitLocOpBuilder &builder, OpFoldResult extent,
                         OpFoldResult size);

struct Piece {
  Value offset;
  /// An attribute if all pieces have the same static size.
  OpFoldResult size;
};

/// Returns the piece number `index` of those. The last may be shorter.
Piece getPiece(ImplicitLocOpBuilder &builder, OpFoldResult extent,
               OpFoldResult size, Value index);

/// Returns the product of `extents`.
Value buildProduct(ImplicitLocOpBuilder &builder,
                   ArrayRef<OpFoldResult> extents);

/// Returns the indices of the element `linear` of `extents`. The last changes
/// fastest, so that neighbouring threads access neighbouring elements.
SmallVector<Value> buildIndices(ImplicitLocOpBuilder &builder, Value linear,
                                ArrayRef<OpFoldResult> extents);

/// The iterations of a loop with bounds and no results, numbered from 0.
class IterationSpace {
public:
  /// Builds the counts in front of `loop`.
  IterationSpace(ImplicitLocOpBuilder &builder, LoopLikeOpInterface loop);

  Value getCount() const { return count; }
  /// Moves the body to the builder, as the iteration number `linear`.
  void moveBody(ImplicitLocOpBuilder &builder, Value linear);

private:
  LoopLikeOpInterface loop;
  SmallVector<Value> lower, steps;
  SmallVector<OpFoldResult> counts;
  Value count;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_LOOPS_H
