//===- Divergence.cpp - Which values differ between lanes -----------------===//

#include "Analysis/Divergence.h"

using namespace mlir;

/// Returns the values that vary if `use` does.
static SmallVector<Value> getDependents(OpOperand &use) {
  Operation *user = use.getOwner(), *parent = user->getParentOp();
  unsigned position = use.getOperandNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(user))
    return {loop.getBeforeArguments()[position]};
  if (auto loop = dyn_cast<scf::ForOp>(user)) {
    if (BlockArgument carry = loop.getTiedLoopRegionIterArg(&use))
      return {carry, loop.getTiedLoopResult(carry)};
    SmallVector<Value> dependents(loop.getResults());
    if (&use != &loop.getUpperBoundMutable())
      dependents.push_back(loop.getInductionVar());
    return dependents;
  }
  if (isa<scf::ConditionOp>(user)) {
    if (position == 0)
      return parent->getResults();
    return {cast<scf::WhileOp>(parent).getAfterArguments()[position - 1],
            parent->getResult(position - 1)};
  }
  if (!isa<scf::YieldOp>(user))
    return user->getResults();
  if (auto loop = dyn_cast<scf::WhileOp>(parent))
    return {loop.getBeforeArguments()[position]};
  if (auto loop = dyn_cast<scf::ForOp>(parent))
    return {loop.getRegionIterArg(position), loop.getResult(position)};
  return {parent->getResult(position)};
}

DenseSet<Value> vmap::findVaryingValues(scf::ForOp loop, ValueRange seeds) {
  DenseSet<Value> varying;
  SmallVector<Value> pending(loop.getBody()->getArguments());
  llvm::append_range(pending, seeds);
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    if (!varying.insert(value).second)
      continue;
    for (OpOperand &use : value.getUses())
      if (use.getOwner() != loop.getBody()->getTerminator())
        llvm::append_range(pending, getDependents(use));
  }
  return varying;
}
