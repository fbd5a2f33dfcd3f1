//===- Fuse.cpp - Fewer passes over memory --------------------------------===//
//
//   %t = linalg.generic { exp %x };  linalg.reduce { addf } %t
//     ->  linalg.generic { addf (exp %x) }
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/Fuse.h"

#include "Analysis/Products.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/ChannelsLast.h"
#include "Codegen/Tensor/Columns.h"
#include "Codegen/Tensor/LookThrough.h"
#include "Codegen/Tensor/MergeElementwise.h"
#include "Codegen/Tensor/OuterProducts.h"
#include "Codegen/Tensor/Placement.h"
#include "Codegen/Tensor/Searches.h"
#include "Codegen/Tensor/SinkLoops.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FUSEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

/// Returns whether `op` reads some element of `input` more than once, without
/// counting up to `numColumns` steps of its last loop.
static bool reuses(GenericOp op, OpOperand *input, int64_t numColumns = 1) {
  AffineMap map = op.getMatchingIndexingMap(input);
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  if (!ranges.empty() && cost::estimateCount(ranges.back()) <= numColumns)
    ranges.back() = 1;
  for (auto [loop, range] : llvm::enumerate(ranges))
    if (range != 1 && !map.isFunctionOfDim(loop))
      return true;
  // Windows overlap if they take more steps than their axis has elements.
  for (auto [index, extent] : llvm::zip(map.getResults(), op.getShape(input))) {
    if (isa<AffineDimExpr>(index))
      continue;
    double steps = 1;
    for (auto [loop, range] : llvm::enumerate(ranges))
      if (index.isFunctionOfDim(loop))
        steps *= cost::estimateCount(range, INFINITY);
    if (steps > std::max<int64_t>(extent, 1))
      return true;
  }
  return false;
}

/// Returns whether `op` is cheaper to repeat than its result is to store: a
/// broadcast, or an outer product.
static bool isCheapToRepeat(GenericOp op) {
  // The latter may still be added to the zero that its sum started from.
  auto ops = op.getBody()->without_terminator();
  return countOps(op) <=
             1 + size_t(llvm::any_of(ops,
                                     [](Operation &nested) {
                                       return skipAddedZero(&nested);
                                     })) &&
         llvm::all_of(ops,
                      llvm::IsaPred<arith::AddFOp, arith::AddIOp, arith::MulFOp,
                                    arith::MulIOp, arith::SubFOp>) &&
         llvm::all_of(op.getDpsInputOperands(),
                      [&](OpOperand *input) { return reuses(op, input); });
}

/// tensor.dim (generic outs(%init))  ->  tensor.dim %init
///
/// It would count as a second use, which keeps an op from fusing.
static void readExtentOfInit(tensor::DimOp dim) {
  while (auto op = dim.getSource().getDefiningOp<GenericOp>())
    dim.getSourceMutable().set(
        op.getTiedOpOperand(cast<OpResult>(dim.getSource()))->get());
}

/// Returns whether `product` is as fast on the input of `producer` as on its
/// result. Windows are slow in any layout but the one that was chosen for them.
static bool canReadThrough(GenericOp product, GenericOp producer) {
  auto hasWindows = [](AffineMap map) {
    return !map.isProjectedPermutation(/*allowZeroInResults=*/true);
  };
  return countOps(producer) == 0 && producer.getNumDpsInputs() == 1 &&
         producer->getBlock() == product->getBlock() &&
         !(producer.getIndexingMapsArray().front().isPermutation() &&
           llvm::any_of(product.getIndexingMapsArray(), hasWindows));
}

static bool shouldFuse(OpOperand *use) {
  auto producer = use->get().getDefiningOp<GenericOp>();
  auto consumer = dyn_cast<GenericOp>(use->getOwner());
  if (!producer || !consumer || !isMemoryEffectFree(producer) ||
      countOps(producer) + countOps(consumer) > cost::kMaxFusedOps)
    return false;
  // The matrix kernel takes any strides, but nothing but a product.
  if (matchProduct(consumer) &&
      llvm::all_of(consumer.getDpsInputOperands(),
                   [&](OpOperand *input) { return reuses(consumer, input); }))
    return canReadThrough(consumer, producer);
  if (isCheapToRepeat(producer))
    return true;
  // A few columns are unrolled, and then share their work.
  bool isLight = cost::estimateRound(producer) < cost::kTypicalFunction;
  int64_t numColumns = isLight && consumer.getNumReductionLoops() == 0
                           ? cost::kMaxShuffledStride
                           : 1;
  // Each use gets a copy of the producer.
  return producer->getBlock() == consumer->getBlock() &&
         (consumer.getNumReductionLoops() > 0
              ? llvm::all_of(producer->getUsers(),
                             [&](Operation *user) { return user == consumer; })
              : producer->hasOneUse()) &&
         !reuses(consumer, use, numColumns);
}

/// Puts what fusion gave in the place of all that it stands for.
static LogicalResult fuseAndReplace(PatternRewriter &rewriter, OpOperand *use) {
  Operation *consumer = use->getOwner(), *producer = use->get().getDefiningOp();
  FailureOr<linalg::ElementwiseOpFusionResult> fused =
      linalg::fuseElementwiseOps(rewriter, use);
  if (failed(fused))
    return failure();
  for (Operation *op : {consumer, producer}) {
    for (Value result : op->getResults())
      if (Value replacement = fused->replacements.lookup(result))
        rewriter.replaceAllUsesWith(result, replacement);
    rewriter.eraseOp(op);
  }
  return success();
}

/// %rows = generic { table[ids[i], j] };  reduce %rows
///   ->  reduce { table[ids[i], j] }
///
/// Such a producer has no operand that could tell the extent of the reduction,
/// so an empty vector stands in.
static LogicalResult fuseGatherIntoReduction(GenericOp consumer,
                                             PatternRewriter &rewriter) {
  if (consumer.getNumReductionLoops() == 0 || consumer.getNumDpsInputs() != 1)
    return failure();
  OpOperand *use = consumer.getDpsInputOperand(0);
  AffineMap map = consumer.getMatchingIndexingMap(use);
  auto producer = use->get().getDefiningOp<GenericOp>();
  if (!producer || producer.getNumResults() != 1 ||
      !producer.hasIndexSemantics() || producer.getNumReductionLoops() > 0 ||
      !producer.getIndexingMapsArray().back().isPermutation() ||
      !producer.hasPureTensorSemantics() || !map.isPermutation() ||
      !shouldFuse(use) || linalg::areElementwiseOpsFusable(use))
    return failure();

  Location loc = consumer.getLoc();
  SmallVector<Value> inputs = consumer.getInputs();
  SmallVector<AffineMap> maps = {map};
  for (auto [axis, loop] : llvm::enumerate(map.getResults())) {
    inputs.push_back(tensor::EmptyOp::create(
        rewriter, loc,
        tensor::getMixedSize(rewriter, loc, producer.getOutputs().front(),
                             axis),
        rewriter.getI8Type()));
    maps.push_back(AffineMap::get(map.getNumDims(), 0, loop));
  }
  llvm::append_range(maps, llvm::drop_begin(consumer.getIndexingMapsArray()));
  rewriter.modifyOpInPlace(consumer, [&] {
    for (size_t position : llvm::seq<size_t>(1, inputs.size()))
      consumer.getBody()->insertArgument(position, rewriter.getI8Type(), loc);
    consumer.getInputsMutable().assign(inputs);
    consumer.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  });
  return fuseAndReplace(rewriter, consumer.getDpsInputOperand(0));
}

void vmap::codegen::fuseStructuredOps(Operation *root) {
  MLIRContext *context = root->getContext();
  RewritePatternSet set(context);
  linalg::populateElementwiseOpsFusionPatterns(set, shouldFuse);
  set.add(fuseGatherIntoReduction);
  linalg::populateDecomposePadPatterns(set);
  tensor::populateFoldTensorEmptyPatterns(set);
  linalg::FillOp::getCanonicalizationPatterns(set, context);
  GenericOp::getCanonicalizationPatterns(set, context);

  root->walk([](linalg::LinalgOp op) {
    IRRewriter rewriter(op);
    if (!isa<GenericOp, linalg::FillOp>(op))
      (void)linalg::generalizeNamedOp(rewriter, op);
  });
  root->walk(dropSumOfOneTerm);
  root->walk(readExtentOfInit);
  shareSearches(root);
  lookThroughLayouts(root);
  root->walk(
      [](Block *block) { mergeElementwiseOps(*block, isCheapToRepeat); });
  // The code is right at every step, whether or not this converges.
  auto config = GreedyRewriteConfig().setUseTopDownTraversal();
  if (root->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
    (void)applyPatternsGreedily(root, std::move(set), config);
    return;
  }
  SmallVector<Operation *> ops;
  root->walk([&](GenericOp op) { ops.push_back(op); });
  (void)applyOpPatternsGreedily(ops, std::move(set),
                                config.setScope(&root->getRegion(0)));
}

namespace {
struct Fuse : vmap::codegen::impl::FusePassBase<Fuse> {
  void runOnOperation() override {
    absorbTransposes(getOperation());
    putChannelsLast(getOperation());
    fuseStructuredOps(getOperation());
    // Not before, since a gather sees through the stack of its indices.
    if (interleaveColumns(getOperation()))
      fuseStructuredOps(getOperation());
    getOperation()->walk(dropZeroOfEachTerm);
    transposeGatheredOperands(getOperation());
    sinkLoops(getOperation());
    reuseCarries(getOperation());
  }
};
} // namespace
