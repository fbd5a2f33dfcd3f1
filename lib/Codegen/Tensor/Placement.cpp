//===- Placement.cpp - Where structured ops read and write ----------------===//

#include "Codegen/Tensor/Placement.h"

#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

/// Returns whether `op` can write the result of `init` over `carry`.
static bool canOverwrite(GenericOp op, OpOperand *init, Value carry) {
  AffineMap map = op.getMatchingIndexingMap(init);
  if (op.getNumReductionLoops() > 0 || op.payloadUsesValueFromOperand(init) ||
      !map.isIdentity() ||
      (!getTensorType(carry).hasStaticShape() &&
       !llvm::is_contained(op.getInputs(), carry)))
    return false;
  return llvm::all_of(carry.getUses(), [&](OpOperand &use) {
    if (use.getOwner() == op)
      return op.getMatchingIndexingMap(&use) == map;
    return !isa<tensor::CollapseShapeOp, tensor::ExpandShapeOp,
                tensor::ExtractSliceOp>(use.getOwner()) &&
           op->getBlock()
               ->findAncestorOpInBlock(*use.getOwner())
               ->isBeforeInBlock(op);
  });
}

/// %new = generic ins(%old) outs(%empty);  scf.yield %new
///   ->  %new = generic ins(%old) outs(%old);  scf.yield %new
///
/// Failing that, a small result is copied there from the stack.
static void reuseCarry(OpOperand &yielded, Value carry, bool hasStack) {
  auto result = dyn_cast<OpResult>(yielded.get());
  auto type = dyn_cast<RankedTensorType>(carry.getType());
  auto isRead = [](OpOperand &use) {
    auto structured = dyn_cast<linalg::LinalgOp>(use.getOwner());
    return structured
               ? structured.isDpsInput(&use)
               : isa<tensor::CollapseShapeOp, tensor::ConcatOp, tensor::DimOp,
                     tensor::ExpandShapeOp, tensor::ExtractOp,
                     tensor::ExtractSliceOp>(use.getOwner());
  };
  if (!result || !type || type.getEncoding() || result.getType() != type ||
      result.getParentBlock() != carry.getParentBlock() ||
      !llvm::all_of(carry.getUses(), isRead))
    return;
  auto generic = dyn_cast<GenericOp>(result.getOwner());
  OpOperand *init = generic ? generic.getTiedOpOperand(result) : nullptr;
  if (init ? !isa_and_present<linalg::FillOp, tensor::EmptyOp>(
                 init->get().getDefiningOp())
           : !isa<tensor::ConcatOp, tensor::FromElementsOp>(result.getOwner()))
    return;
  if (init && canOverwrite(generic, init, carry))
    return init->set(carry);
  if (!hasStack || !isLaneType(type.getElementType()) ||
      cost::estimateCount(type.getShape(), INFINITY) *
              getLaneBits(type.getElementType()) / 8 >
          cost::kMaxStackBufferBytes)
    return;
  OpBuilder builder(yielded.getOwner());
  yielded.set(linalg::CopyOp::create(builder, result.getLoc(), result, carry)
                  .getResult(0));
}

void codegen::reuseCarries(Operation *root) {
  bool hasStack = !Target::of(root).isGPU();
  root->walk([&](scf::YieldOp yield) {
    auto repeat = dyn_cast<scf::WhileOp>(yield->getParentOp());
    auto counted = dyn_cast<scf::ForOp>(yield->getParentOp());
    if (counted || (repeat && llvm::equal(repeat.getBeforeArguments(),
                                          repeat.getConditionOp().getArgs())))
      for (auto [yielded, carry] : llvm::zip_equal(
               yield->getOpOperands(), counted ? counted.getRegionIterArgs()
                                               : repeat.getAfterArguments()))
        reuseCarry(yielded, carry, hasStack);
  });
}

/// %d[i, j] += (%x[i, k] - %y[j, k])^2  ->  %d[i, j] += (%x[i, k] - %yT[k,
/// j])^2
///
/// Where the reductions are too short for lanes, those go along the last axis
/// of the result.
static void transposeReused(GenericOp op) {
  if (!op.hasPureTensorSemantics() || op.getNumReductionLoops() == 0 ||
      matchProduct(op))
    return;
  AffineMap output = op.getIndexingMapsArray().back();
  if (output.getNumResults() == 0 || !output.isProjectedPermutation())
    return;
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  auto countSteps = [&](auto isCounted) {
    double steps = 1;
    for (auto [loop, range] : llvm::enumerate(ranges))
      steps *= isCounted(loop) ? cost::estimateCount(range) : 1;
    return steps;
  };
  unsigned lanes = output.getDimPosition(output.getNumResults() - 1);
  if (cost::estimateCount(ranges[lanes]) < cost::kTypicalLanes ||
      countSteps([&](unsigned loop) {
        return !output.isFunctionOfDim(loop);
      }) >= cost::kFullVectors)
    return;

  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [input, map] : llvm::zip(op.getInputsMutable(), maps)) {
    std::optional<unsigned> axis =
        map.getResultPosition(builder.getAffineDimExpr(lanes));
    int64_t last = int64_t(map.getNumResults()) - 1;
    if (!axis || *axis == last || getTensorType(input.get()).getEncoding() ||
        countSteps([&, &map = map](unsigned loop) {
          return !map.isFunctionOfDim(loop);
        }) < cost::kUsesPerTransposition)
      continue;
    input.set(moveAxis(builder, input.get(), *axis, last));
    map = map.dropResult(*axis).insertResult(map.getResult(*axis), last);
  }
  op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));
}

void codegen::transposeReusedOperands(Operation *root) {
  root->walk(transposeReused);
}
