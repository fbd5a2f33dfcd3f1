//===- CalleeCache.cpp - Recursion and side effects of callees ------------===//

#include "Analysis/MappedAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;
using namespace mlir::vmap;

func::FuncOp CalleeCache::getCallee(func::CallOp call) {
  return symbolTables.lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
}

bool CalleeCache::isRecursive(func::FuncOp function) {
  if (auto known = recursive.find(function); known != recursive.end())
    return known->second;
  llvm::SetVector<Operation *> reached;
  auto addCallees = [&](Operation *caller) {
    caller->walk([&](func::CallOp call) {
      if (func::FuncOp callee = getCallee(call))
        reached.insert(callee);
    });
  };
  addCallees(function);
  for (size_t next = 0; next < reached.size();)
    addCallees(reached[next++]);
  return recursive[function] = reached.contains(function);
}

Value vmap::getViewedBuffer(Value memref) {
  while (auto view = memref.getDefiningOp<ViewLikeOpInterface>())
    memref = view.getViewSource();
  return memref;
}

/// Returns whether `op` itself has an effect that is visible outside `scope`.
static bool hasVisibleEffect(Operation *op, Operation *scope) {
  if (isa<cf::AssertOp, func::FuncOp, tensor::ParallelInsertSliceOp>(op))
    return false;
  auto interface = dyn_cast<MemoryEffectOpInterface>(op);
  if (!interface)
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();

  SmallVector<MemoryEffects::EffectInstance> effects;
  interface.getEffects(effects);
  return llvm::any_of(effects, [&](const auto &effect) {
    if (isa<MemoryEffects::Read, MemoryEffects::Allocate>(effect.getEffect()))
      return false;
    if (!effect.getValue())
      return true;
    if (isa<TensorType>(effect.getValue().getType()))
      return false;
    Value buffer = getViewedBuffer(effect.getValue());
    Operation *source = buffer.getDefiningOp();
    return !source || !scope->isAncestor(source) ||
           !hasEffect<MemoryEffects::Allocate>(source, buffer);
  });
}

/// Visits each function once, and adds it to `visited`.
Operation *CalleeCache::findSideEffect(Operation *scope,
                                       DenseSet<Operation *> &visited) {
  Operation *found = nullptr;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto call = dyn_cast<func::CallOp>(op);
    func::FuncOp callee = call ? getCallee(call) : nullptr;
    if (!callee)
      found = hasVisibleEffect(op, scope) ? op : nullptr;
    else if (callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()))
      found = nullptr;
    else if (callee.isExternal())
      found = op;
    else if (!effectFree.contains(callee) && visited.insert(callee).second)
      found = findSideEffect(callee, visited);
    return WalkResult(failure(found));
  });
  return found;
}

Operation *CalleeCache::findSideEffect(Operation *op) {
  DenseSet<Operation *> visited;
  Operation *found = findSideEffect(op, visited);
  // After a find, a function in a cycle may look clean only because its search
  // was cut short.
  if (!found)
    effectFree.insert_range(visited);
  return found;
}
