//===- SplitPlan.h - What has to leave a map that is split ------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_SPLITPLAN_H
#define VMAP_LIB_TRANSFORMS_MAPS_SPLITPLAN_H

#include "Analysis/MappedAnalysis.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

using EmitErrorAtFn = function_ref<InFlightDiagnostic(Location)>;

/// Finds the ops that must end up outside the stages of a map: control flow
/// around a collective, and whatever computes a shared value that such
/// control flow or a `none` result needs.
class SplitPlan {
public:
  explicit SplitPlan(MapOp map);

  /// Rewrites the body of `map` until its plan has no obstacle.
  static FailureOr<std::unique_ptr<SplitPlan>> prepare(RewriterBase &rewriter,
                                                       MapOp map);

  /// Returns whether `op` is control flow that all examples go through
  /// together, or a `tensor.dim` of a mapped value that is needed outside.
  bool mustLeave(Operation *op) const { return leaving.contains(op); }

  bool isOwnCollective(Operation *op) const;
  bool isOwnReduction(Operation *op) const {
    return isa<BatchReduceOp>(op) && isOwnCollective(op);
  }

  CalleeCache callees;
  MappedAnalysis analysis;

private:
  void needOutside(Value value);
  void addControlFlow(Operation *op);

  MapOp map;
  DenseSet<Operation *> leaving;
  llvm::SetVector<Value> needed;
  /// An op that must leave, but cannot as it is.
  Operation *obstacle = nullptr;
};

/// Returns the operands of `op`, and what its regions capture.
llvm::SetVector<Value> getUsedValues(Operation *op);

/// For an operand of scf.if, index_switch, for or while, or of one of their
/// terminators: returns the carry or result that it flows into, or null if it
/// controls the op.
Value getFlowTarget(OpOperand &operand);

/// Rewrites a mean, or a sum of 16-bit floats, around a sum that can be taken
/// in pieces. Returns the reduction that is left.
BatchReduceOp expandToPlainSum(RewriterBase &rewriter, BatchReduceOp reduce);

/// Like guardEmptyBatch. Unless `wholeSize` is null, `map` has only a share of
/// a batch of that size.
SmallVector<MapOp> guardEmptyShare(RewriterBase &rewriter, MapOp map,
                                   Value wholeSize);

/// Like splitAtReductions, but the shared code also runs if the batch is empty.
FailureOr<SmallVector<MapOp>> splitUnguarded(RewriterBase &rewriter, MapOp map,
                                             EmitErrorAtFn emitError);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_SPLITPLAN_H
