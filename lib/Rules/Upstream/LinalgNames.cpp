//===- LinalgNames.cpp - From linalg.generic back to a named op -----------===//

#include "Rules/Upstream/LinalgNames.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::linalg;

/// Returns whether the body of `op` is `out + lhs * rhs`, with at most the
/// casts that a named product has by default.
static bool multipliesAndAdds(GenericOp op, Operation *original) {
  if (op.getNumDpsInputs() != 2 || op.getNumDpsInits() != 1)
    return false;
  if (isa<DotOp, MatvecOp, VecmatOp, BatchMatvecOp, BatchVecmatOp>(original))
    return true;
  if (auto matmul = dyn_cast<MatmulOp>(original))
    return matmul.getCast() == TypeFn::cast_signed;

  Block *body = op.getBody();
  auto isOf = [](Operation *op, Value lhs, Value rhs) {
    return llvm::equal(op->getOperands(), ArrayRef{lhs, rhs}) ||
           llvm::equal(op->getOperands(), ArrayRef{rhs, lhs});
  };
  if (!llvm::hasNItems(*body, 3))
    return false;
  Operation *product = &body->front(), *sum = product->getNextNode();
  // A named product of `i1` takes "or" for its sum.
  return isa<arith::MulFOp, arith::MulIOp>(product) &&
         isa<arith::AddFOp, arith::AddIOp>(sum) &&
         !sum->getResult(0).getType().isInteger(1) &&
         isOf(product, body->getArgument(0), body->getArgument(1)) &&
         isOf(sum, product->getResult(0), body->getArgument(2)) &&
         body->back().getOperand(0) == sum->getResult(0);
}

template <typename OpT>
static Operation *buildProduct(OpBuilder &builder, Location loc,
                               ValueRange inputs, Value init,
                               ArrayRef<AffineMap> maps) {
  auto op = OpT::create(builder, loc, init.getType(), inputs, init);
  if constexpr (llvm::is_one_of<OpT, MatmulOp, BatchMatmulOp>::value)
    op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));
  return op;
}

namespace {
/// A named product. Each operand is spelled by its loops: the digits are the
/// axes of the result, and `k` is the one reduction.
struct Product {
  unsigned resultRank;
  StringRef lhsForms, rhsForms;
  decltype(&buildProduct<MatmulOp>) build;
};
} // namespace

static constexpr Product kProducts[] = {
    {1, "0k", "k", buildProduct<MatvecOp>},
    {1, "k", "k0", buildProduct<VecmatOp>},
    {2, "0k k0", "k1 1k", buildProduct<MatmulOp>},
    {2, "01k", "0k", buildProduct<BatchMatvecOp>},
    {2, "0k", "0k1", buildProduct<BatchVecmatOp>},
    {3, "01k 0k1 1k", "0k2 02k k2", buildProduct<BatchMatmulOp>},
};

static bool isSpelledAs(AffineMap map, StringRef forms) {
  std::string spelling;
  for (unsigned axis : llvm::seq(map.getNumResults())) {
    unsigned loop = map.getDimPosition(axis);
    spelling += loop + 1 == map.getNumDims() ? 'k' : char('0' + loop);
  }
  return llvm::is_contained(llvm::split(forms, ' '), spelling);
}

// linalg.generic (b, n, k) ins(%xs[b, k], %w[k, n])  =>  linalg.matmul %xs, %w
static Operation *nameProduct(OpBuilder &builder, GenericOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  unsigned rank = maps.back().getNumResults();
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  if (!cast<LinalgOp>(*op).hasOnlyProjectedPermutations() ||
      op.getNumLoops() != rank + 1 || reductions.size() != 1 ||
      maps.back().isFunctionOfDim(reductions[0]))
    return nullptr;

  AffineMap renumber = inversePermutation(
      maps.back().insertResult(builder.getAffineDimExpr(reductions[0]), rank));
  for (AffineMap &map : maps)
    map = map.compose(renumber);

  for (const Product &product : kProducts)
    for (auto [lhs, rhs] : {std::pair(0, 1), std::pair(1, 0)})
      if (product.resultRank == rank &&
          isSpelledAs(maps[lhs], product.lhsForms) &&
          isSpelledAs(maps[rhs], product.rhsForms))
        return product.build(
            builder, op.getLoc(), {op.getOperand(lhs), op.getOperand(rhs)},
            op.getOutputs().front(), {maps[lhs], maps[rhs], maps.back()});
  return nullptr;
}

/// Returns the loops that `map` leaves out, if it has the others in order.
static std::optional<SmallVector<int64_t>> getSkippedLoops(AffineMap map) {
  SmallVector<int64_t> skipped;
  for (int64_t loop : llvm::seq(map.getNumDims()))
    if (!map.isFunctionOfDim(loop))
      skipped.push_back(loop);
  if (map !=
      AffineMap::getMultiDimIdentityMap(map.getNumDims(), map.getContext())
          .dropResults(skipped))
    return std::nullopt;
  return skipped;
}

/// Builds `original` on the operands of `op`, if it can index them as `op`
/// does. Such ops take any rank.
static Operation *nameAsOriginal(OpBuilder &builder, GenericOp op,
                                 Operation *original) {
  if (op->getNumOperands() != original->getNumOperands() ||
      op.getNumDpsInputs() == 0)
    return nullptr;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  ArrayRef<AffineMap> inputMaps = ArrayRef(maps).drop_back(op.getNumDpsInits());
  if (!llvm::all_equal(inputMaps) ||
      !llvm::all_equal(ArrayRef(maps).take_back(op.getNumDpsInits())))
    return nullptr;
  auto notInInputs = getSkippedLoops(maps.front());
  auto notInResults = getSkippedLoops(maps.back());
  if (!notInInputs || !notInResults)
    return nullptr;

  OperationState state(op.getLoc(), original->getName(), op->getOperands(),
                       op->getResultTypes(), original->getAttrs());
  state.attributes.erase(LinalgDialect::kMemoizedIndexingMapsAttrName);
  bool isRankless = isa<MapOp, CopyOp, AddOp, SubOp, MulOp, DivOp, MaxOp, MinOp,
                        ExpOp, LogOp, AbsOp, NegFOp, SqrtOp, TanhOp>(original);
  if (isa<BroadcastOp>(original) && notInResults->empty())
    state.attributes.set("dimensions",
                         builder.getDenseI64ArrayAttr(*notInInputs));
  else if (isa<ReduceOp>(original) && notInInputs->empty())
    state.attributes.set("dimensions",
                         builder.getDenseI64ArrayAttr(*notInResults));
  else if (!isRankless || !notInInputs->empty())
    return nullptr;
  state.addRegion()->takeBody(op.getRegion());
  return builder.create(state);
}

void vmap::applyCastAttribute(LinalgOp op) {
  auto product = dyn_cast<BatchReduceMatmulOp>(*op);
  if (!product || product.getCast() != TypeFn::cast_unsigned)
    return;
  op.getBlock()->walk([](Operation *cast) {
    IRRewriter rewriter(cast);
    TypeRange type = cast->getResultTypes();
    if (isa<arith::ExtSIOp>(cast))
      rewriter.replaceOpWithNewOp<arith::ExtUIOp>(cast, type,
                                                  cast->getOperands());
    else if (isa<arith::SIToFPOp>(cast))
      rewriter.replaceOpWithNewOp<arith::UIToFPOp>(cast, type,
                                                   cast->getOperands());
    else if (isa<arith::FPToSIOp>(cast))
      rewriter.replaceOpWithNewOp<arith::FPToUIOp>(cast, type,
                                                   cast->getOperands());
  });
}

Operation *vmap::restoreName(RewriterBase &rewriter, GenericOp batched,
                             Operation *original) {
  OpBuilder builder(batched, rewriter.getListener());
  Operation *named = multipliesAndAdds(batched, original)
                         ? nameProduct(builder, batched)
                         : nullptr;
  if (!named)
    named = nameAsOriginal(builder, batched, original);
  if (!named)
    return batched;
  rewriter.replaceOp(batched, named);
  return named;
}
