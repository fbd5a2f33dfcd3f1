//===- SCF.cpp - Rules for control flow that all examples share -----------===//
//
// The op stays, and the values that flow through it become batched. Control
// that differs between examples is first made shared by predication, which says
// why where it cannot. A carry that cannot be stacked never gets here.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "Rules/Upstream/Upstream.h"

using namespace mlir;
using namespace mlir::vmap;

// scf.if %shared -> f32 { yield %x }  =>  scf.if %shared -> [B] { yield %xs }
static LogicalResult batchBranches(Operation *op, Batcher &batcher,
                                   RegionBatcher &regions) {
  if (anyMapped(op->getOperands()))
    return failure();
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

/// Gives the users of each of the `arguments` of a loop that is `mapped` a
/// marker of a stand-in for its batch, which it returns. The loop itself keeps
/// its types until closeLoop, so the analyses never see one that is half done.
static SmallVector<Batched> enterLoop(Batcher &batcher, ValueRange inits,
                                      ValueRange arguments,
                                      const DenseSet<Value> &mapped) {
  OpBuilder::InsertionGuard guard(batcher);
  SmallVector<Batched> standIns(arguments.size());
  for (auto [init, argument, standIn] :
       llvm::zip_equal(inits, arguments, standIns)) {
    if (!mapped.contains(argument))
      continue;
    batcher.setInsertionPointAfterValue(argument);
    auto cast = UnrealizedConversionCastOp::create(batcher, argument.getType(),
                                                   argument);
    argument.replaceAllUsesExcept(cast.getResult(0), cast);
    standIn = {cast.getResult(0), Batcher::getPreferredAxis(init)};
    retypeAsBatched(batcher, standIn.value, *standIn.axis);
  }
  return standIns;
}

/// Batches the carries: what starts them, and what `yield` passes on.
static void closeLoop(Batcher &batcher, MutableOperandRange inits,
                      Operation *yield, ArrayRef<Batched> standIns) {
  for (auto [init, next, standIn] :
       llvm::zip_equal(inits, yield->getOpOperands(), standIns)) {
    if (!standIn.axis) {
      assert(!isMapped(next.get()) && "the analysis missed a mapped carry");
      continue;
    }
    setToBatched(batcher, init, *standIn.axis);
    setToBatched(batcher, next, *standIn.axis);
    Operation *cast = standIn.value.getDefiningOp();
    Value argument = cast->getOperand(0);
    argument.setType(standIn.value.getType());
    batcher.getRewriter().replaceOp(cast, argument);
  }
}

// scf.for iter_args(%sum = %shared) { yield %sum + %x }
//   =>  scf.for iter_args(%sums = broadcast %shared) { yield %sums + %xs }
static LogicalResult batchFor(scf::ForOp op, Batcher &batcher,
                              RegionBatcher &regions) {
  if (anyMapped({op.getLowerBound(), op.getUpperBound(), op.getStep()}))
    return failure();
  DenseSet<Value> mapped = regions.findMapped(op, op.getRegionIterArgs());

  SmallVector<Batched> standIns =
      enterLoop(batcher, op.getInitArgs(), op.getRegionIterArgs(), mapped);
  regions.batchBlock(*op.getBody());
  for (auto [result, standIn] : llvm::zip_equal(op.getResults(), standIns))
    if (standIn.axis)
      retypeAsBatched(batcher, result, *standIn.axis);
  closeLoop(batcher, op.getInitArgsMutable(), op.getBody()->getTerminator(),
            standIns);
  return success();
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
    return failure();

  SmallVector<Batched> standIns =
      enterLoop(batcher, op.getInits(), op.getBeforeArguments(), mapped);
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
  closeLoop(batcher, op.getInitsMutable(), op.getYieldOp(), standIns);
  return success();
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
