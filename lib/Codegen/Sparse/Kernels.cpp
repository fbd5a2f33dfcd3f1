//===- Kernels.cpp - Lanes and threads for the sparsifier's loops ---------===//
//
// The sparsifier's own parallel strategies take no heed of whether two rounds
// write one element, as they do in a product with compressed columns.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Products.h"
#include "Codegen/Sparse/Sparse.h"
#include "Codegen/Utils/Lanes.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the last loop of the result of `op` that no sparse operand has.
static std::optional<AffineExpr> findDenseLoop(linalg::GenericOp op) {
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  for (AffineExpr index :
       llvm::reverse(op.getIndexingMapsArray().back().getResults())) {
    unsigned loop = cast<AffineDimExpr>(index).getPosition();
    if (ranges[loop] != 1 &&
        llvm::none_of(op->getOpOperands(), [&](OpOperand &operand) {
          return isSparse(operand.get()) &&
                 op.getMatchingIndexingMap(&operand).isFunctionOfDim(loop);
        }))
      return index;
  }
  return std::nullopt;
}

static int64_t countLanes(Value shaped, const Target &target) {
  return target.vectorBits / getLaneBits(getElementTypeOrSelf(shaped));
}

/// Pads the last axis of `tensor` with zeros, to whole vectors. A masked rest
/// would be stored and loaded again for each stored element, which is slow.
static Value padToVectors(ImplicitLocOpBuilder &builder, Value tensor,
                          int64_t lanes) {
  Sizes sizes = getSizes(builder, tensor);
  Sizes low(sizes.size(), builder.getIndexAttr(0)), high = low;
  high.back() = affine::makeComposedFoldedAffineApply(
      builder, builder.getLoc(), -builder.getAffineSymbolExpr(0) % lanes,
      sizes.back());
  if (isZeroInteger(high.back()))
    return tensor;
  Value zero = arith::ConstantOp::create(
      builder, builder.getZeroAttr(getElementTypeOrSelf(tensor)));
  return tensor::PadOp::create(builder, Type(), tensor, low, high, zero);
}

// y[b, i] += A[i, j] * x[b, j]  ->  transpose (y[i, b] += A[i, j] * x[j, b])
void codegen::putDenseAxisLast(linalg::GenericOp op, const Target &target) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!matchProduct(op) ||
      !getElementTypeOrSelf(op.getResult(0)).isIntOrFloat() ||
      isSparse(op.getResult(0)) ||
      !llvm::all_of(
          maps, [](AffineMap map) { return map.isProjectedPermutation(); }) ||
      llvm::is_contained(op.getStaticLoopRanges(), 0))
    return;
  std::optional<AffineExpr> loop = findDenseLoop(op);
  if (!loop)
    return;

  ImplicitLocOpBuilder builder(op.getLoc(), op);
  int64_t resultAxis = *maps.back().getResultPosition(*loop);
  Value result = op.getResult(0);
  int64_t lanes = countLanes(result, target);
  Sizes sizes = getSizes(builder, op.getOutputs().front());
  std::rotate(&sizes[resultAxis], &sizes[resultAxis] + 1, sizes.end());
  for (auto [operand, map] : llvm::zip_equal(op->getOpOperands(), maps)) {
    std::optional<unsigned> axis = map.getResultPosition(*loop);
    if (!axis)
      continue;
    unsigned last = map.getNumResults() - 1;
    operand.set(padToVectors(
        builder, moveAxis(builder, operand.get(), *axis, last), lanes));
    map = map.dropResult(*axis).insertResult(*loop, last);
  }
  op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));

  auto uses = llvm::to_vector(llvm::make_pointer_range(result.getUses()));
  result.setType(op.getOutputs().front().getType());
  builder.setInsertionPointAfter(op);
  Value unpadded = tensor::ExtractSliceOp::create(
      builder, result, Sizes(sizes.size(), builder.getIndexAttr(0)), sizes,
      Sizes(sizes.size(), builder.getIndexAttr(1)));
  Value restored = moveAxis(builder, unpadded, sizes.size() - 1, resultAxis);
  for (OpOperand *use : uses)
    use->set(restored);
}

/// Returns the axis of `result` that `loop` runs along, if each of its rounds
/// keeps to its own slice of that and writes nothing else.
static std::optional<size_t> findOwnAxis(scf::ForOp loop, Value result) {
  std::optional<size_t> axis;
  auto keepsToSlice = [&](ValueRange indices) {
    size_t found =
        llvm::find(indices, loop.getInductionVar()) - indices.begin();
    return found < indices.size() &&
           found == axis.emplace(axis.value_or(found));
  };
  auto isIndependent = [&](Operation *op) {
    if (auto store = dyn_cast<memref::StoreOp>(op))
      return store.getMemRef() == result && keepsToSlice(store.getIndices());
    if (auto load = dyn_cast<memref::LoadOp>(op))
      return load.getMemRef() != result || keepsToSlice(load.getIndices());
    return op->hasTrait<OpTrait::HasRecursiveMemoryEffects>() ||
           isMemoryEffectFree(op);
  };
  WalkResult walk = loop.walk(
      [&](Operation *op) { return WalkResult(success(isIndependent(op))); });
  bool isPlain = loop.getNumResults() == 0 && isOneInteger(loop.getStep()) &&
                 isZeroInteger(loop.getLowerBound());
  return isPlain && !walk.wasInterrupted() ? axis : std::nullopt;
}

/// scf.for %i = 0 to %n  ->  scf.forall (%i) in (%n)
static void giveToThreads(scf::ForOp loop) {
  IRRewriter rewriter(loop);
  auto forall = scf::ForallOp::create(rewriter, loop.getLoc(),
                                      getAsOpFoldResult(loop.getUpperBound()),
                                      ValueRange(), /*mapping=*/std::nullopt);
  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), forall.getTerminator(),
                             forall.getInductionVars());
  rewriter.eraseOp(loop);
}

void codegen::parallelizeKernel(Value result, const Target &target) {
  auto type = cast<MemRefType>(result.getType());
  llvm::SetVector<scf::ForOp> outermost;
  for (Operation *user : result.getUsers()) {
    if (!isa<memref::StoreOp>(user))
      continue;
    if (auto loop = dyn_cast<scf::ForOp>(
            result.getParentBlock()->findAncestorOpInBlock(*user)))
      outermost.insert(loop);

    auto inner = dyn_cast<scf::ForOp>(user->getParentOp());
    if (inner && !target.isGPU() && type.getElementType().isIntOrFloat() &&
        inner.getOps<LoopLikeOpInterface>().empty() &&
        findOwnAxis(inner, result) == type.getRank() - 1)
      markForSimd(inner, countLanes(result, target));
  }
  for (scf::ForOp loop : outermost)
    if (!loop->hasAttr(kLanesAttrName) && findOwnAxis(loop, result))
      giveToThreads(loop);
}
