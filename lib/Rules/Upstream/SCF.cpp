//===- SCF.cpp - Rules for control flow that all examples share -----------===//
//
// The op stays, and the values that flow through it become batched. Control
// that differs between examples is first made shared by predication.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "IR/BatchTypes.h"
#include "Rules/Upstream/Upstream.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr StringLiteral kMappedControl =
    "the examples take different paths through it";
static constexpr StringLiteral kUnstackableCarry =
    "it carries a mapped value that is no scalar or ranked tensor";

static bool areStackable(const DenseSet<Value> &values) {
  return llvm::all_of(
      values, [](Value value) { return isStackableType(value.getType()); });
}

// scf.if %shared -> f32 { yield %x }  =>  scf.if %shared -> [B] { yield %xs }
static LogicalResult batchBranches(Operation *op, Batcher &batcher,
                                   RegionBatcher &regions) {
  if (anyMapped(op->getOperands()))
    return batcher.decline(kMappedControl);
  SmallVector<Operation *> yields;
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      regions.batchBlock(block);
      yields.push_back(block.getTerminator());
    }
  }

  for (auto [position, result] : llvm::enumerate(op->getResults())) {
    SmallVector<Value> yielded;
    for (Operation *yield : yields)
      yielded.push_back(yield->getOperand(position));
    if (!anyMapped(yielded))
      continue;
    int64_t axis = Batcher::getPreferredAxis(yielded);
    for (Operation *yield : yields)
      setToBatched(batcher, yield->getOpOperand(position), axis);
    retypeAsBatched(batcher, result, axis);
  }
  return success();
}

/// Batches those `arguments` of a loop that are `mapped`, with their `inits`,
/// and returns their axes.
static SmallVector<BatchAxis> enterLoop(Batcher &batcher,
                                        MutableOperandRange inits,
                                        ValueRange arguments,
                                        const DenseSet<Value> &mapped) {
  SmallVector<BatchAxis> axes(arguments.size());
  for (auto [init, argument, axis] : llvm::zip_equal(inits, arguments, axes)) {
    if (!mapped.contains(argument))
      continue;
    axis = Batcher::getPreferredAxis(init.get());
    setToBatched(batcher, init, *axis);
    retypeAsBatched(batcher, argument, *axis);
  }
  return axes;
}

/// Batches what `yield` passes to the next round.
static LogicalResult closeLoop(Batcher &batcher, Operation *yield,
                               ArrayRef<BatchAxis> axes) {
  for (auto [operand, axis] : llvm::zip_equal(yield->getOpOperands(), axes)) {
    if (axis)
      setToBatched(batcher, operand, *axis);
    else if (isMapped(operand.get()))
      return batcher.refuse(
          "carries a value that the examples share, but that an op in its body "
          "computes for each example; move that op out of the loop");
  }
  return success();
}

// scf.for iter_args(%sum = %shared) { yield %sum + %x }
//   =>  scf.for iter_args(%sums = broadcast %shared) { yield %sums + %xs }
static LogicalResult batchFor(scf::ForOp op, Batcher &batcher,
                              RegionBatcher &regions) {
  if (anyMapped({op.getLowerBound(), op.getUpperBound(), op.getStep()}))
    return batcher.decline(kMappedControl);
  DenseSet<Value> mapped = regions.findMapped(op, op.getRegionIterArgs());
  if (!areStackable(mapped))
    return batcher.decline(kUnstackableCarry);

  SmallVector<BatchAxis> axes = enterLoop(batcher, op.getInitArgsMutable(),
                                          op.getRegionIterArgs(), mapped);
  regions.batchBlock(*op.getBody());
  for (auto [result, axis] : llvm::zip_equal(op.getResults(), axes))
    if (axis)
      retypeAsBatched(batcher, result, *axis);
  return closeLoop(batcher, op.getBody()->getTerminator(), axes);
}

// scf.while (%x) { scf.condition(%shared) %x }
//   =>  scf.while (%xs) { scf.condition(%shared) %xs }
static LogicalResult batchWhile(scf::WhileOp op, Batcher &batcher,
                                RegionBatcher &regions) {
  scf::ConditionOp condition = op.getConditionOp();
  DenseSet<Value> mapped =
      regions.findMapped(op, inserting(ValueRange(op.getBeforeArguments()), 0,
                                       condition.getCondition()));
  if (mapped.contains(condition.getCondition()))
    return batcher.decline(kMappedControl);
  if (!areStackable(mapped))
    return batcher.decline(kUnstackableCarry);

  SmallVector<BatchAxis> axes =
      enterLoop(batcher, op.getInitsMutable(), op.getBeforeArguments(), mapped);
  regions.batchBlock(*op.getBeforeBody());
  for (auto [passed, argument, result] :
       llvm::zip_equal(condition.getArgsMutable(), op.getAfterArguments(),
                       op.getResults())) {
    BatchAxis axis = getBatched(passed.get()).axis;
    if (!axis)
      continue;
    setToBatched(batcher, passed, *axis);
    retypeAsBatched(batcher, argument, *axis);
    retypeAsBatched(batcher, result, *axis);
  }
  regions.batchBlock(*op.getAfterBody());
  return closeLoop(batcher, op.getYieldOp(), axes);
}

void vmap::populateSCFRules(RewritePatternSet &patterns,
                            RegionBatcher &regions) {
  addRule<scf::IfOp, scf::IndexSwitchOp>(
      patterns, [&](Operation *op, Batcher &batcher) {
        return batchBranches(op, batcher, regions);
      });
  addRule<scf::ForOp>(patterns, [&](Operation *op, Batcher &batcher) {
    return batchFor(cast<scf::ForOp>(op), batcher, regions);
  });
  addRule<scf::WhileOp>(patterns, [&](Operation *op, Batcher &batcher) {
    return batchWhile(cast<scf::WhileOp>(op), batcher, regions);
  });
}
