//===- Families.h - Strategies that many primitives share -------*- C++ -*-===//
//
// An ordinary primitive joins a family with one line:
//
//   addRule<ReluOp, GeluOp>(patterns, batchElementwise);
//   addShiftAxisRule<SoftmaxOp>(patterns);
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_RULES_FAMILIES_H
#define VMAP_LIB_RULES_FAMILIES_H

#include "IR/Groups.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/Rules/BatchingRule.h"

namespace mlir::vmap {

#define VMAP_DECLARE(Name) void populate##Name##Rules(RewritePatternSet &);
VMAP_FOR_EACH_GROUP(VMAP_DECLARE)
#undef VMAP_DECLARE

/// elementwise: the operands broadcast as in NumPy to the shape of the results.
/// The batch stays on its axis, and shared operands are not copied.
LogicalResult batchElementwise(Operation *op, Batcher &batcher);

/// state-update: like elementwise, but the first operands, one for each result,
/// are state and have the full shape.
LogicalResult batchStateUpdate(Operation *op, Batcher &batcher);

/// fold-into-axis: the batch merges into an axis of independent samples, as the
/// outer part, and is split off the results. An operand with no such axis is
/// passed as it is, and must be shared.
LogicalResult foldIntoAxes(Operation *op, Batcher &batcher,
                           ArrayRef<BatchAxis> operandAxes,
                           ArrayRef<int64_t> resultAxes,
                           function_ref<void(Operation *)> update = nullptr);

/// fold-into-leading: foldIntoAxes on axis 0 of every operand and result.
LogicalResult batchFoldIntoLeading(Operation *op, Batcher &batcher);

/// leading-axis: the op works on its last axes, and those before them broadcast
/// among all operands. The batch becomes the first.
LogicalResult batchAsLeadingAxis(Operation *op, Batcher &batcher);

/// native-batch: the op has a `batch_rank` attribute, which counts leading axes
/// that broadcast among all operands. The batch becomes the first of them, and
/// shared operands are not copied.
LogicalResult batchNatively(Operation *op, Batcher &batcher);

/// shift-axis: the operands have one rank, and the op works along `axes`. Each
/// result keeps those axes or loses them. `setAxes` updates the batched op.
LogicalResult
shiftAxes(Operation *op, Batcher &batcher, ArrayRef<int64_t> axes,
          function_ref<void(Operation *, ArrayRef<int64_t>)> setAxes);

/// Adds shiftAxes for ops with an integer `axis`.
template <typename... Ops>
void addShiftAxisRule(RewritePatternSet &patterns) {
  (addRule<Ops>(patterns,
                [](Operation *op, Batcher &batcher) {
                  return shiftAxes(
                      op, batcher, {cast<Ops>(op).getAxis()},
                      [](Operation *batched, ArrayRef<int64_t> axes) {
                        cast<Ops>(batched).setAxis(axes.front());
                      });
                }),
   ...);
}

/// Adds shiftAxes for ops with an optional `axes`, whose absence means all.
template <typename... Ops>
void addShiftAxesRule(RewritePatternSet &patterns) {
  (addRule<Ops>(
       patterns,
       [](Operation *op, Batcher &batcher) {
         auto all = llvm::to_vector(llvm::seq(getRank(op->getOperand(0))));
         return shiftAxes(op, batcher, cast<Ops>(op).getAxes().value_or(all),
                          [](Operation *batched, ArrayRef<int64_t> axes) {
                            cast<Ops>(batched).setAxes(axes);
                          });
       }),
   ...);
}

/// Returns the position of one example's `axis` once the batch is on
/// `batchAxis`.
inline int64_t shiftAxis(int64_t axis, int64_t batchAxis) {
  return axis + (axis >= batchAxis);
}

/// Returns the extent on `axis` of a result of a primitive, for one example.
/// The primitive must know it from its operands' shapes.
OpFoldResult getResultSize(Batcher &batcher, Value result, int64_t axis);

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_FAMILIES_H
