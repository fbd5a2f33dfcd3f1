//===- Stages.cpp - The parts of maps that can be scheduled ---------------===//

#include "Codegen/Schedule/Stages.h"
#include "Analysis/MappedAnalysis.h"
#include "Conversion/ToLinalg.h"
#include "Import/Import.h"
#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Lets the schedule and fusion see through calls, while the code stays short.
static void inlineCallees(RewriterBase &rewriter, MapOp map,
                          CalleeCache &callees) {
  int64_t budget = 5000;
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    map.walk([&](func::CallOp call) {
      func::FuncOp callee = callees.getCallee(call);
      if (budget < 0 || !callee || !callee.getBody().hasOneBlock() ||
          callee.getNoInline() || callees.isRecursive(callee) ||
          callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()))
        return;
      callee.walk([&](Operation *) { --budget; });
      inlineCall(rewriter, call, callee);
      hasChanged = true;
    });
  }
}

/// Even an empty slice of a tensor with no elements is invalid.
static bool canBeSliced(MapOp map) {
  auto isEmpty = [](Type type) {
    return llvm::is_contained(getExampleShape(type), 0);
  };
  return llvm::none_of(map.getOperandTypes(), isEmpty) &&
         llvm::none_of(map.getResultTypes(), isEmpty);
}

/// Reshapes that cancel would hide where the sizes of a result come from.
static void foldReshapes(MapOp map) {
  RewritePatternSet patterns(map.getContext());
  tensor::ExpandShapeOp::getCanonicalizationPatterns(patterns,
                                                     map.getContext());
  SmallVector<Operation *> ops;
  map.walk([&](tensor::ExpandShapeOp op) { ops.push_back(op); });
  (void)applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig()
          .setStrictness(GreedyRewriteStrictness::ExistingOps)
          .setScope(&map.getRegion()));
}

/// Returns the functions that --vmap will batch, since a map calls them.
static DenseSet<Operation *> findCalledByMaps(ModuleOp module) {
  CalleeCache callees;
  DenseSet<Operation *> called;
  SmallVector<Operation *> pending;
  module.walk([&](MapOp map) { pending.push_back(map); });
  while (!pending.empty())
    pending.pop_back_val()->walk([&](func::CallOp call) {
      if (func::FuncOp callee = callees.getCallee(call);
          callee && called.insert(callee).second)
        pending.push_back(callee);
    });
  return called;
}

FailureOr<SmallVector<MapOp>> codegen::splitIntoStages(ModuleOp module) {
  if (failed(prepareMaps(module)))
    return failure();
  SmallVector<MapOp> outermost, stages;
  module.walk<WalkOrder::PreOrder>([&](MapOp map) {
    outermost.push_back(map);
    return WalkResult::skip();
  });

  IRRewriter rewriter(module.getContext());
  for (MapOp map : outermost) {
    CalleeCache callees;
    if (callees.findSideEffect(map))
      continue;
    inlineCallees(rewriter, map, callees);
    convertToCoreDialects(map);
    foldReshapes(map);
    // This also moves the shared work out.
    FailureOr<SmallVector<MapOp>> parts = splitAtReductions(
        rewriter, map, [](Location) { return InFlightDiagnostic(); });
    if (succeeded(parts))
      llvm::append_range(stages, llvm::make_filter_range(*parts, canBeSliced));
  }
  // The rules know nothing of a schedule.
  DenseSet<Operation *> called = findCalledByMaps(module);
  llvm::erase_if(stages, [&](MapOp stage) {
    return called.contains(stage->getParentOfType<func::FuncOp>());
  });
  return stages;
}

MapOp codegen::lowerIf(RewriterBase &rewriter, MapOp map,
                       const FrozenRewritePatternSet &lowerings,
                       function_ref<bool(MapOp)> decide) {
  rewriter.setInsertionPoint(map);
  auto lowered = cast<MapOp>(rewriter.clone(*map));
  if (failed(lowerPrimitives(lowered, lowerings)) || !decide(lowered)) {
    rewriter.eraseOp(lowered);
    return map;
  }
  rewriter.replaceOp(map, lowered);
  return lowered;
}
