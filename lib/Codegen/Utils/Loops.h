//===- Loops.h - The arithmetic of loops ------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_LOOPS_H
#define VMAP_LIB_CODEGEN_UTILS_LOOPS_H

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::vmap::codegen {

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
/// fastest, so that neighbouring threads access neighbouring elements. These
/// are unsigned divisions, where affine.delinearize_index has signed ones, and
/// a select to mend each remainder.
SmallVector<Value> buildIndices(ImplicitLocOpBuilder &builder, Value linear,
                                ArrayRef<OpFoldResult> extents);

/// Builds the ops of `block` on `arguments`, and returns the operands of its
/// terminator. `mapping` may replace values from outside.
SmallVector<Value> cloneBody(OpBuilder &builder, Block &block,
                             ValueRange arguments, IRMapping mapping = {});

/// Builds whether `loop` goes on, with `counter` and `end` in place of its own.
Value buildIsBeforeEnd(OpBuilder &builder, scf::ForOp loop, Value counter,
                       Value end);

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
