//===- Fuse.cpp - Fewer passes over memory --------------------------------===//
//
//   %t = linalg.generic { exp %x };  linalg.reduce { addf } %t
//     ->  linalg.generic { addf (exp %x) }
//
//===----------------------------------------------------------------------===//

#include "Codegen/LoopNest.h"
#include "Codegen/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_FUSEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

/// A longer body runs out of registers, and takes ever longer to fuse.
static constexpr size_t kMaxBodyOps = 200;

static size_t countOps(GenericOp op) {
  return op.getBody()->getOperations().size() - 1;
}

/// Returns whether `op` reads some element of `input` more than once.
static bool reuses(GenericOp op, OpOperand *input) {
  AffineMap map = op.getMatchingIndexingMap(input);
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  for (auto [loop, range] : llvm::enumerate(ranges))
    if (range != 1 && !map.isFunctionOfDim(loop))
      return true;
  // Windows overlap if there are more steps than elements.
  auto type = dyn_cast<ShapedType>(input->get().getType());
  return !map.isProjectedPermutation(/*allowZeroInResults=*/true) &&
         (ShapedType::isDynamicShape(ranges)
              ? true
              : !type.hasStaticShape() ||
                    computeProduct(ranges) > type.getNumElements());
}

/// Returns whether `op` is cheaper to repeat than its result is to store: a
/// broadcast, or an outer product.
static bool isCheapToRepeat(GenericOp op) {
  return countOps(op) <= 1 &&
         llvm::all_of(op.getBody()->without_terminator(),
                      llvm::IsaPred<arith::AddFOp, arith::AddIOp, arith::MulFOp,
                                    arith::MulIOp, arith::SubFOp>) &&
         llvm::all_of(op.getDpsInputOperands(),
                      [&](OpOperand *input) { return reuses(op, input); });
}

static bool shouldFuse(OpOperand *use) {
  auto producer = use->get().getDefiningOp<GenericOp>();
  auto consumer = dyn_cast<GenericOp>(use->getOwner());
  if (!producer || !consumer || !isMemoryEffectFree(producer) ||
      countOps(producer) + countOps(consumer) > kMaxBodyOps)
    return false;
  // The matrix kernel takes any strides, but nothing but a product.
  bool isView = countOps(producer) == 0 && producer.getNumDpsInputs() == 1;
  if (isMultiplyAccumulate(consumer) &&
      llvm::all_of(consumer.getDpsInputOperands(),
                   [&](OpOperand *input) { return reuses(consumer, input); }))
    return isView && producer->getBlock() == consumer->getBlock();
  if (isCheapToRepeat(producer))
    return true;
  return producer->getBlock() == consumer->getBlock() &&
         llvm::all_of(producer->getUsers(),
                      [&](Operation *user) { return user == consumer; }) &&
         !reuses(consumer, use);
}

namespace {
struct Fuse : vmap::codegen::impl::FusePassBase<Fuse> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    linalg::populateElementwiseOpsFusionPatterns(set, shouldFuse);
    linalg::populateDecomposePadPatterns(set);
    tensor::populateFoldTensorEmptyPatterns(set);
    linalg::FillOp::getCanonicalizationPatterns(set, context);
    GenericOp::getCanonicalizationPatterns(set, context);
    patterns = std::move(set);
    return success();
  }

  void runOnOperation() override {
    getOperation().walk([](linalg::LinalgOp op) {
      IRRewriter rewriter(op);
      if (!isa<GenericOp, linalg::FillOp>(op))
        (void)linalg::generalizeNamedOp(rewriter, op);
    });
    // The code is right at every step, whether or not this converges.
    (void)applyPatternsGreedily(getOperation(), patterns,
                                GreedyRewriteConfig().setUseTopDownTraversal());
  }

  FrozenRewritePatternSet patterns;
};
} // namespace
