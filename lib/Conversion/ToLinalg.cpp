//===- ToLinalg.cpp - The --vmap-to-linalg pass ---------------------------===//

#include "VmapDialect/Conversion/Passes.h"

#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Primitives/Fourier.h"
#include "Conversion/ToLinalg.h"
#include "IR/BatchTypes.h"
#include "VmapDialect/IR/Dialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::vmap {
#define GEN_PASS_DEF_TOLINALGPASS
#include "VmapDialect/Conversion/Passes.h.inc"
} // namespace mlir::vmap

using namespace mlir;
using namespace mlir::vmap;

FrozenRewritePatternSet vmap::collectLowerings(MLIRContext *context) {
  RewritePatternSet patterns(context);
#define VMAP_POPULATE(Name) populate##Name##Lowerings(patterns);
  VMAP_FOR_EACH_GROUP(VMAP_POPULATE)
#undef VMAP_POPULATE
  populateTensorLowerings(patterns);
  return patterns;
}

FrozenRewritePatternSet vmap::collectDecompositions(MLIRContext *context) {
  RewritePatternSet patterns(context);
  populateCompositeLowerings(patterns);
  populateStftLowering(patterns);
  return patterns;
}

LogicalResult vmap::lowerPrimitives(Operation *root,
                                    const FrozenRewritePatternSet &lowerings) {
  SmallVector<Operation *> ops;
  WalkResult walk = root->walk([&](Operation *op) -> WalkResult {
    if (!lowerings.getOpSpecificNativePatterns().contains(op->getName()))
      return success();
    if (BatchMarks::get(op))
      return op->emitOpError("still carries batch axes; run --vmap first");
    ops.push_back(op);
    return success();
  });
  if (walk.wasInterrupted())
    return failure();

  // Only these ops and what they become are touched. Folding is left to
  // later passes, since it can speculate what a lowering has guarded.
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .enableFolding(false)
      .enableConstantCSE(false);
  return applyOpPatternsGreedily(ops, lowerings, config);
}

namespace {
struct ToLinalgPass : vmap::impl::ToLinalgPassBase<ToLinalgPass> {
  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    return success();
  }

  void runOnOperation() override {
    if (failed(lowerPrimitives(getOperation(), lowerings)))
      signalPassFailure();
  }

  FrozenRewritePatternSet lowerings;
};
} // namespace
