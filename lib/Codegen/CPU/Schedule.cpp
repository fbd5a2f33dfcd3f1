//===- Schedule.cpp - How each map runs on the CPU ------------------------===//
//
// This comes before --vmap, while it is still known that the examples are
// independent. A small body runs in SIMD lanes, and any other chunk by chunk.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Host.h"
#include "Codegen/Chunks.h"
#include "Codegen/Lanes.h"
#include "Codegen/Passes.h"
#include "Conversion/ToLinalg.h"
#include "Transforms/Expand/Normalize.h"
#include "Transforms/Inline.h"
#include "Transforms/Maps.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SCHEDULEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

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

/// Returns whether batching the body would make examples wait for each other,
/// on tensors that fill the lanes by themselves.
static bool runsBetterAlone(MapOp map, CalleeCache &callees) {
  constexpr int64_t fullVectors = 64;
  MappedAnalysis analysis(map, callees);
  auto diverges = [&](Operation *op) {
    return analysis.hasMappedControl(op) &&
           llvm::any_of(op->getResultTypes(), [](Type type) {
             auto tensor = dyn_cast<ShapedType>(type);
             return tensor && (!tensor.hasStaticShape() ||
                               tensor.getNumElements() > fullVectors);
           });
  };
  return map.getRegion()
      .walk([&](Operation *op) {
        return WalkResult(failure(isControlFlow(op) && diverges(op)));
      })
      .wasInterrupted();
}

/// Even an empty slice of a tensor with no elements is invalid.
static bool canBeSliced(MapOp map) {
  auto isEmpty = [](Type type) {
    return llvm::is_contained(getExampleShape(type), 0);
  };
  return llvm::none_of(map.getOperandTypes(), isEmpty) &&
         llvm::none_of(map.getResultTypes(), isEmpty);
}

namespace {
struct Schedule : vmap::codegen::impl::SchedulePassBase<Schedule> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    lowerings = collectLowerings(context);
    return success();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(prepareMaps(module)))
      return signalPassFailure();
    SmallVector<MapOp> outermost;
    module.walk<WalkOrder::PreOrder>([&](MapOp map) {
      outermost.push_back(map);
      return WalkResult::skip();
    });

    IRRewriter rewriter(&getContext());
    for (MapOp map : outermost) {
      CalleeCache callees;
      if (callees.findSideEffect(map))
        continue;
      inlineCallees(rewriter, map, callees);
      convertToCoreDialects(map);
      // This also moves the shared work out. What cannot be split is batched
      // whole.
      for (MapOp stage : splitAtReductions(rewriter, map, [](Location) {
                           return InFlightDiagnostic();
                         }).value_or(SmallVector<MapOp>()))
        if (canBeSliced(stage))
          schedule(rewriter, stage);
    }
  }

  void schedule(RewriterBase &rewriter, MapOp map);
  void scheduleLanes(RewriterBase &rewriter, MapOp map, int64_t lanes);
  void scheduleChunks(RewriterBase &rewriter, MapOp map, int64_t limit);

  int64_t getThreads() { return threads ? threads : getHostThreads(); }

  FrozenRewritePatternSet lowerings;
};
} // namespace

void Schedule::scheduleLanes(RewriterBase &rewriter, MapOp map, int64_t lanes) {
  // Each chunk of a reduction leaves a partial result, so those are longer.
  int64_t limit = (hasSharedResult(map) ? 64 : 4) * lanes;
  int64_t total = map.getStaticBatchSize();
  if (ShapedType::isDynamic(total) || total > limit)
    map = *distribute(rewriter, map, rewriter.getIndexAttr(limit));
  else
    lanes = std::min<int64_t>(lanes, llvm::PowerOf2Ceil(total));
  replaceWithLanes(rewriter, map, lanes);
}

void Schedule::scheduleChunks(RewriterBase &rewriter, MapOp map,
                              int64_t limit) {
  CalleeCache callees;
  bool isAlone = runsBetterAlone(map, callees);
  // A thread adds up its own chunks, so that the partial results are few.
  bool accumulates = hasSharedResult(map);
  OpFoldResult size = buildBalancedSize(
      rewriter, map, accumulates ? std::numeric_limits<int32_t>::max() : limit,
      getThreads());
  FailureOr<MapOp> task = distribute(rewriter, map, size);
  if (failed(task))
    return;
  if (isAlone)
    lowerSimpleMap(rewriter, *task);
  else if (accumulates)
    replaceWithChunks(rewriter, *task, rewriter.getIndexAttr(limit));
}

void Schedule::schedule(RewriterBase &rewriter, MapOp map) {
  // The choice is made on linalg, but chunks keep their primitives and rules.
  rewriter.setInsertionPoint(map);
  auto lowered = cast<MapOp>(rewriter.clone(*map));
  std::optional<int64_t> lanes;
  if (succeeded(lowerPrimitives(lowered, lowerings)))
    lanes = chooseLanes(lowered, vectorBits ? vectorBits : getHostVectorBits());
  if (lanes) {
    rewriter.replaceOp(map, lowered);
    return scheduleLanes(rewriter, lowered, *lanes);
  }
  int64_t limit =
      chooseChunkSize(lowered, cacheBytes ? cacheBytes : getHostCacheBytes());
  rewriter.eraseOp(lowered);
  scheduleChunks(rewriter, map, limit);
}
