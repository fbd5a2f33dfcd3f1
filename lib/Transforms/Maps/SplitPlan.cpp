//===- SplitPlan.cpp - What has to leave a map that is split --------------===//

#include "Transforms/Maps/SplitPlan.h"

#include "Analysis/Collectives.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

Value vmap::getFlowTarget(OpOperand &operand) {
  Operation *user = operand.getOwner();
  unsigned position = operand.getOperandNumber();
  if (auto loop = dyn_cast<LoopLikeOpInterface>(user))
    return loop.getTiedLoopRegionIterArg(&operand);
  if (isa<scf::ConditionOp>(user))
    return position ? user->getParentOp()->getResult(position - 1) : Value();
  if (!isa<scf::YieldOp>(user))
    return {};
  if (auto loop = dyn_cast<LoopLikeOpInterface>(user->getParentOp()))
    return loop.getRegionIterArgs()[position];
  return user->getParentOp()->getResult(position);
}

bool SplitPlan::isOwnCollective(Operation *op) const {
  return isCollective(op) && getOwningMap(op) == map;
}

void SplitPlan::addControlFlow(Operation *op) {
  if (op == map || !leaving.insert(op).second)
    return;
  addControlFlow(op->getParentOp());
  if (!isControlFlow(op) || analysis.hasMappedControl(op)) {
    obstacle = op;
    return;
  }
  auto needShared = [&](Operation *user) {
    for (OpOperand &operand : user->getOpOperands())
      if (Value target = getFlowTarget(operand);
          !target || !analysis.isMapped(target))
        needed.insert(operand.get());
  };
  needShared(op);
  for (Region &region : op->getRegions())
    if (!region.empty())
      needShared(region.front().getTerminator());
}

void SplitPlan::needOutside(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || !map->isProperAncestor(op) || isOwnCollective(op))
    return;
  if (auto dim = dyn_cast<tensor::DimOp>(op);
      dim && analysis.isMapped(dim.getSource())) {
    leaving.insert(op);
    needed.insert(dim.getIndex());
  } else if (analysis.touchesMappedValue(op) || callees.findSideEffect(op)) {
    addControlFlow(op);
  } else {
    needed.insert_range(op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), needed);
  }
}

SplitPlan::SplitPlan(MapOp map) : analysis(map, callees), map(map) {
  for (Operation *op : findCollectives(map)) {
    addControlFlow(op->getParentOp());
    if (auto row = dyn_cast<OwnRowOp>(op))
      needed.insert(row.getRows());
  }
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    if (!map.getOutAxis(position))
      needed.insert(value);
  for (size_t next = 0; next < needed.size() && !obstacle; ++next)
    needOutside(needed[next]);
}

/// %m = batch_reduce mean %x : f16
///   => %m = truncf(divf(batch_reduce sum (extf %x), axis_size))
BatchReduceOp vmap::expandToPlainSum(RewriterBase &rewriter,
                                     BatchReduceOp reduce) {
  Type element = getElementTypeOrSelf(reduce.getType());
  bool isMean = reduce.getKind() == BatchReduceKind::Mean;
  bool isNarrow = element.isF16() || element.isBF16();
  if (!isMean && !(isNarrow && reduce.getKind() == BatchReduceKind::Sum))
    return reduce;

  rewriter.setInsertionPoint(reduce);
  Location loc = reduce.getLoc();
  auto tensor = dyn_cast<RankedTensorType>(reduce.getType());
  Value value = reduce.getInput();
  if (isNarrow) {
    element = rewriter.getF32Type();
    value = arith::ExtFOp::create(
        rewriter, loc, tensor ? Type(tensor.clone(element)) : element, value);
  }
  auto sum = BatchReduceOp::create(rewriter, loc, BatchReduceKind::Sum, value,
                                   reduce.getAxisNameAttr());
  value = sum;
  if (isMean) {
    Value count = AxisSizeOp::create(rewriter, loc, reduce.getAxisNameAttr());
    count =
        arith::IndexCastOp::create(rewriter, loc, rewriter.getI64Type(), count);
    count = arith::SIToFPOp::create(rewriter, loc, element, count);
    if (tensor) {
      Value init = tensor::EmptyOp::create(
          rewriter, loc, buildSizes(rewriter, loc, value), element);
      count = linalg::FillOp::create(rewriter, loc, count, init).getResult(0);
    }
    value = arith::DivFOp::create(rewriter, loc, value, count);
  }
  if (isNarrow)
    value = arith::TruncFOp::create(rewriter, loc, reduce.getType(), value);
  rewriter.replaceOp(reduce, value);
  return sum;
}

/// Asks for extents outside `map` where that is possible, so that the tensors
/// need not be stacked for it.
static void hoistExtents(RewriterBase &rewriter, MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  rewriter.setInsertionPoint(map);
  map.walk([&](tensor::DimOp dim) {
    if (!analysis.isMapped(dim.getSource()) || analysis.isMapped(dim))
      return;
    if (Value size = buildTracedSize(rewriter, map, dim, ExtentRef::kScalar))
      rewriter.replaceOp(dim, size);
  });
}

/// Replaces `op` with code whose shared part can be told from the rest.
static LogicalResult dissolve(RewriterBase &rewriter, Operation *op,
                              CalleeCache &callees) {
  if (auto call = dyn_cast<func::CallOp>(op)) {
    inlineCall(rewriter, call, callees.getCallee(call));
    return success();
  }
  if (auto forall = dyn_cast<scf::ForallOp>(op)) {
    serialize(rewriter, forall);
    return success();
  }
  if (auto wrapper = dyn_cast<scf::ExecuteRegionOp>(op)) {
    unwrap(rewriter, wrapper);
    return success();
  }
  assert(isa<MapOp>(op) && "the results of any other op are mapped");
  SmallVector<MapOp> maps;
  op->walk([&](MapOp map) { maps.push_back(map); });
  return success(llvm::all_of(maps, [&](MapOp map) {
    return succeeded(lowerMapToLoops(rewriter, map));
  }));
}

FailureOr<std::unique_ptr<SplitPlan>> SplitPlan::prepare(RewriterBase &rewriter,
                                                         MapOp map) {
  map.walk([&](BatchReduceOp reduce) {
    if (getOwningMap(reduce) == map)
      expandToPlainSum(rewriter, reduce);
  });
  resolveBatchQueries(rewriter, map);
  while (true) {
    hoistExtents(rewriter, map);
    auto plan = std::make_unique<SplitPlan>(map);
    Operation *op = plan->obstacle;
    if (!op)
      return plan;
    if (failed(dissolve(rewriter, op, plan->callees)))
      return failure();
  }
}
