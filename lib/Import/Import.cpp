//===- Import.cpp - From other dialects to those that the rules know ------===//

#include "Import/Import.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/TosaToArith/TosaToArith.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Conversion/TosaToSCF/TosaToSCF.h"
#include "mlir/Conversion/TosaToTensor/TosaToTensor.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::vmap;

/// Converts what `populate` has a pattern for, wherever that succeeds.
static void convertSome(Operation *root,
                        function_ref<void(RewritePatternSet &)> populate,
                        function_ref<bool(Operation *)> isWanted) {
  RewritePatternSet patterns(root->getContext());
  populate(patterns);
  DenseSet<OperationName> convertible;
  for (const auto &pattern : patterns.getNativePatterns())
    if (std::optional<OperationName> name = pattern->getRootKind())
      convertible.insert(*name);

  ConversionTarget target(*root->getContext());
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) -> std::optional<bool> {
        if (convertible.contains(op->getName()) && isWanted(op))
          return std::nullopt;
        return true;
      });
  // No op is illegal, so this cannot fail.
  (void)applyPartialConversion(root, target, std::move(patterns));
}

static bool isTosa(Operation *op) {
  return op->getName().getDialectNamespace() == "tosa";
}

static bool isAffineControlFlow(Operation *op) {
  return isa<affine::AffineForOp, affine::AffineIfOp>(
      isa<affine::AffineYieldOp>(op) ? op->getParentOp() : op);
}

static bool contains(Operation *root, function_ref<bool(Operation *)> test) {
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(test(op))); })
      .wasInterrupted();
}

static void convertTosa(Operation *root) {
  TypeConverter types;
  tosa::populateTosaTypeConversion(types);
  // Each stage may leave TOSA ops for a later one.
  auto stage = [&](function_ref<void(RewritePatternSet &)> populate) {
    convertSome(root, populate, isTosa);
  };
  stage([](RewritePatternSet &patterns) {
    tosa::populateTosaToSCFConversionPatterns(&patterns);
    tosa::populateTosaDecomposeTransposeConv(patterns.getContext(), patterns);
  });
  stage([&](RewritePatternSet &patterns) {
    tosa::populateTosaToLinalgNamedConversionPatterns(types, &patterns, {});
  });
  stage([&](RewritePatternSet &patterns) {
    tosa::populateTosaToLinalgConversionPatterns(types, &patterns);
  });
  stage([&](RewritePatternSet &patterns) {
    tosa::populateTosaToArithConversionPatterns(&patterns);
    tosa::populateTosaRescaleToArithConversionPatterns(&patterns);
    tosa::populateTosaToTensorConversionPatterns(types, &patterns);
  });
}

void vmap::convertToCoreDialects(Operation *root) {
  if (contains(root, isTosa))
    convertTosa(root);
  if (contains(root, isAffineControlFlow))
    convertSome(root, populateAffineToStdConversionPatterns, [](Operation *op) {
      return isa<affine::AffineForOp, affine::AffineIfOp>(op) ||
             (isa<affine::AffineYieldOp>(op) &&
              !isa<affine::AffineParallelOp>(op->getParentOp()));
    });
}
