//===- Placement.cpp - Where structured ops read and write ----------------===//

#include "Codegen/Tensor/Placement.h"

#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/MergeElementwise.h"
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

/// Returns the product of the extents of those loops of `op` that are counted.
static double countSteps(GenericOp op, function_ref<bool(unsigned)> isCounted) {
  double steps = 1;
  for (auto [loop, range] : llvm::enumerate(op.getStaticLoopRanges()))
    steps *= isCounted(loop) ? cost::estimateCount(range) : 1;
  return steps;
}

/// Returns the loop of `op` that its lanes will go along, unless that is in
/// doubt, or the matrix kernel is likely to take it.
static std::optional<unsigned> predictLanes(GenericOp op) {
  AffineMap output = op.getIndexingMapsArray().back();
  if (output.getNumResults() == 0 || !output.isProjectedPermutation())
    return std::nullopt;
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  auto fillsLanes = [&](unsigned loop) {
    return cost::estimateCount(ranges[loop]) >= cost::kTypicalLanes;
  };
  unsigned row = output.getDimPosition(output.getNumResults() - 1);
  std::optional<Product> product = matchProduct(op);
  if (!product) {
    double terms = countSteps(
        op, [&](unsigned loop) { return !output.isFunctionOfDim(loop); });
    return fillsLanes(row) && terms < cost::kFullVectors ? std::optional(row)
                                                         : std::nullopt;
  }
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  bool isThin =
      std::min(cost::estimateCount(product->rows),
               cost::estimateCount(product->columns)) < cost::kMinTunedSide;
  return isThin && !fillsLanes(row) && fillsLanes(reductions.back())
             ? std::optional(reductions.back())
             : std::nullopt;
}

Operation *codegen::findOutermostUser(OpOperand &use) {
  Operation *user = use.getOwner();
  while (isa<scf::ForOp, scf::ForallOp, scf::WhileOp>(user->getParentOp()) &&
         !user->getParentOp()->isAncestor(
             use.get().getParentRegion()->getParentOp()))
    user = user->getParentOp();
  return user;
}

/// Returns whether it pays to move `axis` of `input` last, so that the lanes of
/// `op` need not gather it.
static bool paysToTranspose(GenericOp op, OpOperand &input, int64_t axis) {
  RankedTensorType type = getTensorType(input.get());
  AffineMap map = op.getMatchingIndexingMap(&input);
  double stride = cost::estimateCount(type.getShape().drop_front(axis + 1));
  if (stride == 1 || type.getEncoding())
    return false;
  double uses =
      countSteps(op,
                 [&](unsigned loop) { return !map.isFunctionOfDim(loop); }) *
      cost::estimateRuns(op, findOutermostUser(input)->getParentOp());
  if (op.getNumReductionLoops() > 0)
    return uses >= cost::kUsesPerTransposition;
  // Once is enough if the runtime's kernel moves whole vectors.
  return countOps(op) > 0 && map.isProjectedPermutation() &&
         type.getElementType().isIntOrFloat() &&
         llvm::is_contained({32, 64}, type.getElementTypeBitWidth()) &&
         cost::estimateCount(type.getShape().back()) >= cost::kTypicalLanes &&
         !Target::of(op).isGPU();
}

/// %d[i, j] += (%x[i, k] - %y[j, k])^2  ->  ... (%x[i, k] - %yT[k, j])^2
/// %d[i, j < 3] += %x[i, k] * %w[k, j]  ->  ... %x[i, k] * %wT[j, k]
/// %s[i, j] = %a[i, j] + %a[j, i]       ->  %a[i, j] + %aT[i, j]
static void transposeGathered(GenericOp op) {
  std::optional<unsigned> lanes =
      op.hasPureTensorSemantics() ? predictLanes(op) : std::nullopt;
  if (!lanes)
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [input, map] : llvm::zip(op.getInputsMutable(), maps)) {
    std::optional<unsigned> axis =
        map.getResultPosition(builder.getAffineDimExpr(*lanes));
    if (!axis || !paysToTranspose(op, input, *axis))
      continue;
    int64_t last = map.getNumResults() - 1;
    builder.setInsertionPoint(findOutermostUser(input));
    input.set(moveAxis(builder, input.get(), *axis, last));
    map = map.dropResult(*axis).insertResult(map.getResult(*axis), last);
  }
  op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));
}

void codegen::transposeGatheredOperands(Operation *root) {
  root->walk(transposeGathered);
}

/// %p[i, j] += %a[i, k] * %b[k, j];  %t = transpose %p
///   ->  %t[j, i] += %a[i, k] * %b[k, j]
///
/// That is how JAX spells the gradient of a weight.
static void absorbTranspose(linalg::TransposeOp transpose) {
  Value input = transpose.getInput();
  auto op = input.getDefiningOp<linalg::LinalgOp>();
  if (!op || !input.hasOneUse() || op->getBlock() != transpose->getBlock() ||
      getTensorType(input).getEncoding() || !matchProduct(op))
    return;
  auto fill = op.getDpsInits()[0].getDefiningOp<linalg::FillOp>();
  auto type = cast<RankedTensorType>(transpose.getInit().getType());
  // The lanes go along the rows of the result.
  auto getRow = [](ShapedType shaped) {
    return cost::estimateCount(shaped.getShape().take_back());
  };
  if (!fill || type.getEncoding() ||
      getRow(type) <
          std::min<double>(getRow(getTensorType(input)), cost::kFullVectors))
    return;

  IRRewriter rewriter(transpose);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.back() =
      AffineMap::getPermutationMap(transpose.getPermutation(), op.getContext())
          .compose(maps.back());
  Value init = linalg::FillOp::create(rewriter, fill.getLoc(), fill.value(),
                                      transpose.getInit())
                   .getResult(0);
  auto turned =
      GenericOp::create(rewriter, op.getLoc(), type, op.getDpsInputs(), init,
                        maps, op.getIteratorTypesArray());
  turned.getRegion().takeBody(op->getRegion(0));
  rewriter.replaceOp(transpose, turned);
  rewriter.eraseOp(op);
}

void codegen::absorbTransposes(Operation *root) {
  // cuBLAS takes only some layouts.
  if (!Target::of(root).isGPU())
    root->walk(absorbTranspose);
}
