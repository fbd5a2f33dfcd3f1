//===- UnevenLoop.cpp - A loop that examples leave one by one -------------===//

#include "Codegen/Utils/UnevenLoop.h"

#include "Analysis/Divergence.h"
#include "Codegen/Target/CostModel.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the values that tell when `op` ends, or which way it goes.
static ValueRange getControls(Operation *op) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return loop.getConditionOp()->getOperands().take_front();
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return op->getOperands().take_front(loop.getNumControlOperands());
  return {};
}

static bool isAccess(Operation *op) {
  return isa<memref::LoadOp, memref::StoreOp, tensor::ExtractOp,
             tensor::InsertOp>(op);
}

/// Lanes that resume a loop are at different rounds, and hold examples from
/// anywhere. An access that was one for all lanes would become a gather.
static LogicalResult checkCanResume(Operation *loop, scf::ForOp examples,
                                    const DenseSet<Value> &varying,
                                    Refusal &refusal) {
  SmallVector<Value> carries;
  for (Region &region : loop->getRegions())
    llvm::append_range(carries, region.getArguments());
  DenseSet<Value> resumed = findVaryingValues(examples, carries);
  auto comesToVary = [&](Value value) {
    return resumed.contains(value) && !varying.contains(value);
  };
  auto check = [&](Operation *op) -> WalkResult {
    if (isAccess(op) &&
        (!isa<memref::LoadOp, tensor::ExtractOp>(op) ||
         llvm::is_contained(op->getOperands(), examples.getInductionVar())))
      return refusal.refuse(op->getLoc(),
                            "it works on an example's own memory");
    if (op != loop && op->getNumResults() > 0 &&
        (isAccess(op) ? comesToVary(op->getResult(0))
                      : llvm::any_of(getControls(op), comesToVary)))
      return refusal.refuse(op->getLoc(),
                            "this gains from all lanes being in one round");
    return success();
  };
  return failure(loop->walk(check).wasInterrupted());
}

FailureOr<UnevenLoop> UnevenLoop::find(scf::ForOp examples, Refusal &refusal) {
  DenseSet<Value> varying = findVaryingValues(examples);
  auto varies = [&](Value value) { return varying.contains(value); };
  UnevenLoop found = {};
  for (Operation &op : *examples.getBody()) {
    if (llvm::none_of(getControls(&op), varies))
      continue;
    if (double work = cost::estimateRound(&op); work > found.work) {
      found.op = &op;
      found.work = work;
    }
  }
  if (!found.op || failed(checkCanResume(found.op, examples, varying, refusal)))
    return failure();
  for (Value carry : examples.getRegionIterArgs())
    for (Operation *user : carry.getUsers())
      if (!found.op->isBeforeInBlock(
              examples.getBody()->findAncestorOpInBlock(*user)))
        return failure();

  auto isLost = [&](Value value) {
    return value.getParentBlock() == examples.getBody() &&
           !found.repeatable.contains(value);
  };
  for (Operation &op :
       llvm::make_range(examples.getBody()->begin(), found.op->getIterator()))
    if (op.getNumRegions() == 0 && llvm::none_of(op.getOperands(), isLost))
      found.repeatable.insert_range(op.getResults());

  SetVector<Value> used;
  getUsedValuesDefinedAbove(found.op->getRegions(), used);
  if (auto loop = dyn_cast<scf::ForOp>(found.op)) {
    found.inits.push_back(loop.getLowerBound());
    used.insert(loop.getUpperBound());
    used.insert(loop.getStep());
  }
  llvm::append_range(found.inits,
                     cast<LoopLikeOpInterface>(found.op).getInits());
  found.kept = llvm::filter_to_vector(used, isLost);
  return found;
}
