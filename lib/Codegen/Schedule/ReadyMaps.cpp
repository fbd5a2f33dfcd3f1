//===- ReadyMaps.cpp - The maps that can be scheduled now -----------------===//

#include "Codegen/Schedule/ReadyMaps.h"

#include "Analysis/MappedAnalysis.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "VmapDialect/IR/Schedule.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the functions that `maps` call, directly or not.
static SetVector<Operation *> findCallees(ArrayRef<MapOp> maps) {
  CalleeCache callees;
  SetVector<Operation *> called;
  auto addCallees = [&](Operation *caller) {
    caller->walk([&](func::CallOp call) {
      if (func::FuncOp callee = callees.getCallee(call))
        called.insert(callee);
    });
  };
  for (MapOp map : maps)
    addCallees(map);
  // The set grows while it is read.
  for (size_t next = 0; next < called.size();)
    addCallees(called[next++]);
  return called;
}

bool codegen::asksToBeCut(MapOp map) {
  ScheduleAttr schedule = getSchedule(map);
  return schedule && schedule.getStrategy() != StrategyKind::Whole;
}

SmallVector<MapOp> codegen::findReadyMaps(ModuleOp module) {
  SmallVector<MapOp> maps;
  module.walk<WalkOrder::PreOrder>([&](MapOp map) {
    maps.push_back(map);
    return WalkResult::skip();
  });
  SetVector<Operation *> called = findCallees(maps);
  llvm::erase_if(maps, [&](MapOp map) {
    return (getSchedule(map) && !asksToBeCut(map)) ||
           called.contains(map->getParentOfType<func::FuncOp>());
  });
  return maps;
}

SmallVector<MapOp> codegen::findInnerMaps(MapOp map) {
  SmallVector<MapOp> inner;
  auto add = [&](MapOp other) {
    if (other != map)
      inner.push_back(other);
  };
  map.walk(add);
  for (Operation *callee : findCallees(map))
    callee->walk(add);
  return inner;
}

/// Returns whether `reduce` only has to be combined with that of other pieces.
static bool isPlainResult(BatchReduceOp reduce, MapOp map) {
  if (!reduce->hasOneUse())
    return false;
  OpOperand &use = *reduce->use_begin();
  Type element = getElementTypeOrSelf(reduce.getType());
  return use.getOwner() == map.getBody()->getTerminator() &&
         !map.getOutAxis(use.getOperandNumber()) &&
         reduce.getKind() != BatchReduceKind::Mean &&
         !(reduce.getKind() == BatchReduceKind::Sum &&
           isa<Float16Type, BFloat16Type>(element));
}

static LogicalResult checkIsSimple(MapOp map, Refusal &refusal) {
  if (Operation *effect = CalleeCache().findSideEffect(map))
    return refusal.refuse(effect->getLoc(),
                          "'{0}' has a side effect, so the examples run in "
                          "order",
                          effect->getName());
  WalkResult walk = map.walk([&](Operation *op) -> WalkResult {
    auto reduce = dyn_cast<BatchReduceOp>(op);
    if (!isBatchOp(op) || getOwningMap(op) != map ||
        (reduce && isPlainResult(reduce, map)))
      return success();
    return refusal.refuse(op->getLoc(), "'{0}' needs the whole batch",
                          op->getName());
  });
  if (walk.wasInterrupted())
    return failure();
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    if (!map.getOutAxis(position) && !(value.getDefiningOp<BatchReduceOp>() &&
                                       value.getParentBlock() == map.getBody()))
      return refusal.refuse(value.getLoc(),
                            "a shared result is computed inside the map");
  return success();
}

LogicalResult codegen::checkCanBeCut(MapOp map, Refusal &refusal) {
  if (failed(checkIsSimple(map, refusal)))
    return failure();

  // Even an empty slice of a tensor with no elements is invalid.
  auto isEmpty = [](Type type) {
    return llvm::is_contained(getExampleShape(type), 0);
  };
  if (map.getStaticBatchSize() == 0 ||
      llvm::any_of(map.getOperandTypes(), isEmpty) ||
      llvm::any_of(map.getResultTypes(), isEmpty))
    return refusal.refuse(map.getLoc(),
                          "an operand or a result has no elements");

  Region trial;
  auto builder = OpBuilder(map.getContext());
  builder.setInsertionPointToEnd(&trial.emplaceBlock());
  for (Value value : map.getYieldedValues())
    if (llvm::is_contained(buildTracedSizes(builder, map, value),
                           OpFoldResult()))
      return refusal.refuse(value.getLoc(),
                            "only an example can tell the size of this result");
  return success();
}
