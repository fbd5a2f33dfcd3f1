//===- Normalize.cpp - Code for one example, in the form the rules expect -===//

#include "Transforms/Expand/Normalize.h"

#include "Transforms/Inline.h"
#include "Transforms/Maps.h"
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

//===----------------------------------------------------------------------===//
// Other dialects
//===----------------------------------------------------------------------===//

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

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

/// Predication makes a call safe by copying its operands, but can do better
/// with the ops behind it. Inlining only leaves bounds the growth of the code.
static bool isGuardedLeafCall(func::CallOp call, Block &body,
                              const MappedAnalysis &analysis,
                              CalleeCache &callees) {
  Operation *guard = call->getParentOp();
  while (guard != body.getParentOp() && !analysis.hasMappedControl(guard))
    guard = guard->getParentOp();
  func::FuncOp callee = callees.getCallee(call);
  return guard != body.getParentOp() && callee &&
         callee.getBody().hasOneBlock() &&
         !callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()) &&
         !contains(callee, llvm::IsaPred<CallOpInterface, MapOp>);
}

/// Returns whether anything changed.
static bool simplifyControlFlow(Block &body, CalleeCache &callees) {
  MappedAnalysis analysis(body, callees);
  auto needsRewrite = [&](Operation *op) {
    if (auto wrapper = dyn_cast<scf::ExecuteRegionOp>(op))
      return wrapper.getRegion().hasOneBlock() &&
             isa<scf::YieldOp>(wrapper.getRegion().front().back());
    if (auto call = dyn_cast<func::CallOp>(op))
      return isGuardedLeafCall(call, body, analysis, callees);
    auto loop = dyn_cast<scf::ForallOp>(op);
    return loop && llvm::all_of(loop.getTerminator().getYieldingOps(),
                                llvm::IsaPred<tensor::ParallelInsertSliceOp>);
  };
  // Innermost first, since a loop is rebuilt from copies of its ops.
  SmallVector<Operation *> ops;
  body.walk([&](Operation *op) {
    if (needsRewrite(op) &&
        (analysis.touchesMappedValue(op) || contains(op, isBatchOp)))
      ops.push_back(op);
  });

  for (Operation *op : ops) {
    IRRewriter rewriter(op);
    if (auto call = dyn_cast<func::CallOp>(op))
      inlineCall(rewriter, call, callees.getCallee(call));
    else if (auto loop = dyn_cast<scf::ForallOp>(op))
      serialize(rewriter, loop);
    else
      unwrap(rewriter, cast<scf::ExecuteRegionOp>(op));
  }
  return !ops.empty();
}

void vmap::normalize(Block &body, CalleeCache &callees) {
  do
    convertToCoreDialects(body.getParentOp());
  while (simplifyControlFlow(body, callees));
}
