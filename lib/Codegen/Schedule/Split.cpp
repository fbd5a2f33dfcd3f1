//===- Split.cpp - Cut maps into parts that can be scheduled --------------===//
//
//   vmap.map { SHARED; A; batch_reduce; B }
//     ->  SHARED;  vmap.map { A; batch_reduce };  vmap.map { B }
//
// Each part is a simple map, and inherits the schedule if there is one.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Passes.h"
#include "Codegen/Schedule/ReadyMaps.h"
#include "Codegen/Schedule/ScatterSums.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/CarryWork.h"
#include "Codegen/Tensor/GuardUpdates.h"
#include "Codegen/Tensor/Overwritten.h"
#include "Codegen/Tensor/Specialize.h"
#include "Conversion/ToLinalg.h"
#include "IR/Diagnostics.h"
#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SPLITPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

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

namespace {
struct Split : codegen::impl::SplitPassBase<Split> {
  using Base::Base;

  LogicalResult initialize(MLIRContext *context) override {
    decompositions = collectDecompositions(context);
    return success();
  }

  /// Returns the parts, or `map` itself if it cannot be split.
  SmallVector<MapOp> split(MapOp map) {
    CalleeCache callees;
    if (callees.findSideEffect(map))
      return {map};
    IRRewriter rewriter(map);
    // The schedule and fusion then see through calls.
    inlineCallees(map, cost::kMaxInlinedOps);
    // The factors of a shared matrix are then shared work.
    if (failed(lowerPrimitives(map, decompositions)))
      signalPassFailure();
    foldReshapes(map);
    guardUpdates(map);
    specializeRounds(map);
    carryRepeatedWork(map);
    dropOverwrittenInits(map);
    ScheduleAttr schedule = getSchedule(map);
    FailureOr<SmallVector<MapOp>> parts =
        splitAtReductions(rewriter, map, [&](Location loc) {
          return explain ? emitRemark(loc) << "a map stays in one piece: "
                         : emitNothing(loc);
        });
    if (failed(parts))
      return {map};
    for (MapOp &part : *parts) {
      setSchedule(part, schedule);
      // Adding one example after another would leave a GPU idle.
      if (!Target::of(part).isGPU())
        part = scatterSums(part);
    }
    return *parts;
  }

  void runOnOperation() override {
    if (failed(prepareMaps(getOperation())))
      return signalPassFailure();

    // A map that is shared work of another comes out of it, and one in a
    // function that has been inlined is no longer called.
    DenseSet<Operation *> done;
    for (bool hasChanged = true; std::exchange(hasChanged, false);) {
      for (MapOp map : findReadyMaps(getOperation())) {
        if (done.contains(map))
          continue;
        for (MapOp part : split(map))
          done.insert(part);
        hasChanged = true;
      }
    }
  }

  FrozenRewritePatternSet decompositions;
};
} // namespace
