//===- Import.cpp - From other dialects to the core ones ------------------===//

#include "Import/Import.h"

#include "Import/Conversions.h"
#include "Import/ThinDialects.h"
#include "Import/TmTensor/TmTensor.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;
using namespace mlir::vmap;

static Conversions collectConversions(ModuleOp module) {
  Conversions conversions;
  populateGlobalConversions(conversions, module);
  populateQuantConversions(conversions);
  populateStableHloConversions(conversions);
  populateTosaConversions(conversions);
  tm_tensor::populateConversions(conversions);
  return conversions;
}

/// The loads and stores of an affine loop are valid only in one.
static bool isAffineStatement(Operation *op) {
  return isa<affine::AffineForOp, affine::AffineIfOp, affine::AffineParallelOp,
             affine::AffineYieldOp, affine::AffineLoadOp,
             affine::AffineStoreOp>(op);
}

static void lowerAffineStatements(Operation *root) {
  if (!root->walk([](Operation *op) {
             return WalkResult(failure(isAffineStatement(op)));
           })
           .wasInterrupted())
    return;
  RewritePatternSet patterns(root->getContext());
  populateAffineToStdConversionPatterns(patterns);
  ConversionTarget target(*root->getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return isAffineStatement(op) ? std::nullopt : std::optional(true);
  });
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  // No op is illegal, so this cannot fail.
  (void)applyPartialConversion(root, target, std::move(patterns), config);
}

namespace {
/// Reports one refusal, since later ones may only follow from it.
struct FirstRefusal {
  void operator()(Operation *op, StringRef reason) {
    if (!std::exchange(hasFailed, true))
      emitError(op->getLoc())
          << "cannot import '" << op->getName() << "': " << reason;
  }

  bool hasFailed = false;
};
} // namespace

static void importOps(Operation *root, const Conversions &conversions,
                      RefusalFn refuse) {
  applyConversions(root, conversions, refuse);
  lowerAffineStatements(root);
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isThin(op))
      refuse(op, "no such op is known in this place; docs/stablehlo.md lists "
                 "those that are");
  });
}

LogicalResult vmap::prepareForImport(ModuleOp module) {
  return failure(failed(adoptThinOps(module)) ||
                 failed(prepareStableHlo(module)));
}

LogicalResult vmap::importModule(ModuleOp module, bool keepSigns) {
  if (failed(prepareForImport(module)))
    return failure();
  Conversions conversions = collectConversions(module);
  FirstRefusal refuse;
  importOps(module, conversions, refuse);
  if (refuse.hasFailed)
    return failure();

  eraseGlobals(module);
  stripQuantizedTypes(module);
  dropSigns(module, /*ofPublicFunctions=*/!keepSigns);
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (llvm::is_contained({"ml_program", "quant", "tosa"},
                           op->getName().getDialectNamespace()))
      refuse(op, "it has no meaning in a function on tensors");
  });
  return failure(refuse.hasFailed);
}

LogicalResult vmap::importMaps(ModuleOp module) {
  if (failed(prepareForImport(module)) ||
      module.walk([](MapOp map) { return WalkResult(checkQuantizedAxes(map)); })
          .wasInterrupted())
    return failure();

  llvm::SetVector<Operation *> roots;
  module.walk<WalkOrder::PreOrder>([&](MapOp map) {
    roots.insert(map);
    return WalkResult::skip();
  });
  SymbolTableCollection symbols;
  for (size_t next = 0; next < roots.size();)
    roots[next++]->walk([&](func::CallOp call) {
      if (auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
              call, call.getCalleeAttr()))
        roots.insert(callee);
    });

  // Maps come first, since importing a function erases those that are dead.
  Conversions conversions = collectConversions(module);
  FirstRefusal refuse;
  for (Operation *root : roots)
    importOps(root, conversions, [&](Operation *op, StringRef reason) {
      if (isThin(op))
        refuse(op, reason);
    });
  return failure(refuse.hasFailed);
}
