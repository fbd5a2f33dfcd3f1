//===- Families.cpp - Strategies that many primitives share ---------------===//

#include "Rules/Families.h"

#include "VmapDialect/IR/Primitive.h"

using namespace mlir;
using namespace mlir::vmap;

// vmap.relu_grad %dy: [B,2,3], %x: [B,3]  =>  vmap.relu_grad [B,2,3], [B,1,3]
static LogicalResult alignOperands(Operation *op, Batcher &batcher,
                                   unsigned numStates) {
  int64_t rank = getRank(op->getResult(0));
  int64_t axis = Batcher::getPreferredAxis(llvm::filter_to_vector(
      op->getOperands(), [&](Value value) { return getRank(value) == rank; }));

  SmallVector<Value> operands;
  for (auto [position, operand] : llvm::enumerate(op->getOperands())) {
    // Broadcasting lines shapes up at their ends.
    int64_t ownAxis = axis - (rank - getRank(operand));
    if (position < numStates)
      operands.push_back(batcher.moveTo(operand, axis));
    else if (ownAxis > 0)
      operands.push_back(batcher.alignTo(operand, ownAxis));
    else if (!isMapped(operand))
      operands.push_back(operand);
    else
      operands.push_back(
          insertUnitAxes(batcher, batcher.moveTo(operand, 0),
                         llvm::to_vector(llvm::seq<int64_t>(1, 1 - ownAxis))));
  }
  return batcher.replace(batcher.rebuild(operands), axis);
}

LogicalResult vmap::batchElementwise(Operation *op, Batcher &batcher) {
  return alignOperands(op, batcher, /*numStates=*/0);
}

LogicalResult vmap::batchStateUpdate(Operation *op, Batcher &batcher) {
  return alignOperands(op, batcher, op->getNumResults());
}

OpFoldResult vmap::getResultSize(Batcher &batcher, Value result, int64_t axis) {
  auto op = result.getDefiningOp<PrimitiveOpInterface>();
  ShapeInference infer(op->getContext(), op->getOperandTypes(),
                       [&] { return op->emitOpError(); });
  // The op has passed its verifier, which runs the same function.
  (void)op.inferExampleShapes(infer);
  return infer.reify(
      batcher, op->getLoc(), op->getOperands(),
      infer.getResults()[cast<OpResult>(result).getResultNumber()][axis]);
}

// vmap.avg_pool [B,N,C,H,W]  =>  expand(vmap.avg_pool [B*N,C,H,W])
LogicalResult vmap::foldIntoAxes(Operation *op, Batcher &batcher,
                                 ArrayRef<BatchAxis> operandAxes,
                                 ArrayRef<int64_t> resultAxes,
                                 function_ref<void(Operation *)> update) {
  SmallVector<Value> operands;
  for (auto [operand, axis] : llvm::zip(op->getOperands(), operandAxes))
    operands.push_back(
        axis ? mergeAxes(batcher, batcher.moveTo(operand, *axis), *axis)
             : operand);

  SmallVector<Batched> results;
  for (auto [merged, example, axis] : llvm::zip_equal(
           batcher.rebuild(operands, update), op->getResults(), resultAxes)) {
    OpFoldResult inner = getResultSize(batcher, example, axis);
    results.push_back(
        {splitAxis(batcher, merged, axis, {batcher.getBatchSize(), inner}),
         axis});
  }
  return batcher.replace(results);
}

LogicalResult vmap::batchFoldIntoLeading(Operation *op, Batcher &batcher) {
  return foldIntoAxes(op, batcher,
                      SmallVector<BatchAxis>(op->getNumOperands(), 0),
                      SmallVector<int64_t>(op->getNumResults(), 0));
}

static SmallVector<Value> alignToFront(Operation *op, Batcher &batcher) {
  return llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return batcher.alignTo(operand, 0);
  });
}

// vmap.solve [N,N,B], [N]  =>  vmap.solve [B,N,N], [1,N]
LogicalResult vmap::batchAsLeadingAxis(Operation *op, Batcher &batcher) {
  return batcher.replace(batcher.rebuild(alignToFront(op, batcher)), 0);
}

// vmap.gather %table: [V,D], %ids: [B,N]
//   =>  vmap.gather [1,V,D], [B,N] {batch_rank = 1}
LogicalResult vmap::batchNatively(Operation *op, Batcher &batcher) {
  SmallVector<Value> operands = alignToFront(op, batcher);
  ResultRange results = batcher.rebuild(operands, [&](Operation *batched) {
    auto rank = batched->getAttrOfType<IntegerAttr>("batch_rank");
    batched->setAttr("batch_rank",
                     batcher.getI64IntegerAttr(rank ? rank.getInt() + 1 : 1));
  });
  return batcher.replace(results, 0);
}

// vmap.softmax [2,B,3] {axis = 1}  =>  vmap.softmax [2,B,3] {axis = 2}
LogicalResult
vmap::shiftAxes(Operation *op, Batcher &batcher, ArrayRef<int64_t> axes,
                function_ref<void(Operation *, ArrayRef<int64_t>)> setAxes) {
  int64_t rank = getRank(op->getOperand(0));
  int64_t batchAxis = Batcher::getPreferredAxis(op->getOperands());
  SmallVector<Value> operands =
      llvm::map_to_vector(op->getOperands(), [&](Value operand) {
        return batcher.moveTo(operand, batchAxis);
      });
  SmallVector<int64_t> shifted = llvm::map_to_vector(axes, [&](int64_t axis) {
    return shiftAxis(normalizeAxis(axis, rank), batchAxis);
  });
  int64_t numBefore =
      llvm::count_if(shifted, [&](int64_t axis) { return axis < batchAxis; });

  SmallVector<Batched> results;
  for (Value result : batcher.rebuild(
           operands, [&](Operation *batched) { setAxes(batched, shifted); })) {
    bool keepsAxes = getRank(result) == rank + 1;
    results.push_back({result, keepsAxes ? batchAxis : batchAxis - numBefore});
  }
  return batcher.replace(results);
}
