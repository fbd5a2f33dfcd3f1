//===- Vectorize.cpp - Run the iterations of a loop as SIMD lanes ---------===//
//
//   scf.for %i = 0 to %n { BODY } {vmap.lanes = 16}
//     ->  scf.for %i = 0 to %n step 16 { BODY on vectors }
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/LaneBuilder.h"
#include "Codegen/CPU/Widener.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Combiners.h"
#include "Codegen/Utils/Lanes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = SmallVector<Value>;

/// Builds the iterations of `loop` from `begin` to `end`, on partial results.
static Values buildVectorLoop(ImplicitLocOpBuilder &builder, scf::ForOp loop,
                              int64_t lanes, Value begin, Value end,
                              bool isMasked, ValueRange partials) {
  Value step = arith::ConstantIndexOp::create(builder, lanes);
  auto buildBody = [&](OpBuilder &, Location, Value first, ValueRange carries) {
    Value mask;
    if (isMasked) {
      Value rest = arith::SubIOp::create(builder, end, first);
      mask = vector::CreateMaskOp::create(
          builder, VectorType::get(lanes, builder.getI1Type()),
          ValueRange(arith::MinSIOp::create(builder, rest, step)));
    }
    Values updated = widenIteration(builder, loop, lanes, first, carries, mask);
    if (mask)
      for (auto [value, old] : llvm::zip(updated, carries))
        value = arith::SelectOp::create(builder, mask, value, old);
    scf::YieldOp::create(builder, updated);
  };
  return scf::ForOp::create(builder, begin, end, step, partials, buildBody)
      .getResults();
}

/// Combines the lanes of `partial`, and then `init`. LLVM would choose the
/// order to suit the machine, so where that matters the halves are spelt out.
static Value reduceLanes(ImplicitLocOpBuilder &builder, Operation *combiner,
                         Value partial, Value init) {
  if (!roundsByOrder(combiner))
    return vector::ReductionOp::create(
        builder, *linalg::getCombinerOpKind(combiner), partial, init);
  auto takeLanes = [&](int64_t first, int64_t count) -> Value {
    return vector::ShuffleOp::create(
        builder, partial, partial,
        llvm::to_vector(llvm::seq(first, first + count)));
  };
  for (int64_t half = cast<VectorType>(partial.getType()).getNumElements() / 2;
       half > 0; half /= 2) {
    Value low = takeLanes(0, half), high = takeLanes(half, half);
    partial = buildCombiner(builder, combiner, low, high);
  }
  return buildCombiner(builder, combiner, init,
                       vector::ExtractOp::create(builder, partial, 0));
}

static LogicalResult vectorize(scf::ForOp loop, int64_t lanes,
                               Refusal &refusal) {
  if (failed(checkLaneForms(loop, LoweringStage::Buffers, refusal)))
    return failure();
  SmallVector<Operation *> combiners;
  for (auto [carry, updated] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues())) {
    combiners.push_back(matchCombiner(carry, updated));
    if (!combiners.back() || !isLaneType(carry.getType()))
      return refusal.refuse(updated.getLoc(),
                            "each iteration needs this value from the last");
  }
  llvm::for_each(combiners, prepareToReorder);
  int64_t numOps = 0;
  loop.walk([&](Operation *) { ++numOps; });

  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Values partials = llvm::map_to_vector(combiners, [&](Operation *combiner) {
    return LaneBuilder(builder, lanes)
        .broadcast(buildNeutral(builder, combiner));
  });

  Value begin = loop.getLowerBound(), end = loop.getUpperBound();
  Value count = builder.createOrFold<arith::SubIOp>(end, begin);
  std::optional<int64_t> staticCount = getConstantIntValue(count);
  bool hasRemainder = !staticCount || *staticCount % lanes != 0;
  if (hasRemainder && numOps <= cost::kMaxOpsOfShortBody &&
      (!staticCount || *staticCount > cost::kMaxUnrolledRounds * lanes)) {
    Value middle = builder.createOrFold<arith::SubIOp>(
        end, builder.createOrFold<arith::RemSIOp>(
                 count, arith::ConstantIndexOp::create(builder, lanes)));
    partials = buildVectorLoop(builder, loop, lanes, begin, middle,
                               /*isMasked=*/false, partials);
    begin = middle;
  }
  partials =
      buildVectorLoop(builder, loop, lanes, begin, end, hasRemainder, partials);

  for (auto [combiner, partial, init, result] :
       llvm::zip(combiners, partials, loop.getInitArgs(), loop.getResults()))
    result.replaceAllUsesWith(reduceLanes(builder, combiner, partial, init));
  loop.erase();
  return success();
}

/// LLVM would spend most of its time on unrolling and vectorising these loops
/// again, for no gain. It may still unroll a few iterations.
static void keepAsItIs(scf::ForOp loop) {
  if (std::optional<APInt> count = loop.getStaticTripCount();
      count && count->ule(cost::kMaxUnrolledRounds))
    return;
  MLIRContext *context = loop.getContext();
  auto yes = BoolAttr::get(context, true);
  loop->setAttr("loop_annotation",
                LLVM::LoopAnnotationAttr::get(
                    context, /*disableNonforced=*/yes, {}, {},
                    LLVM::LoopUnrollAttr::get(context, /*disable=*/yes, {}, {},
                                              {}, {}, {}, {}),
                    {}, {}, {}, {}, {}, {}, {}, /*isVectorized=*/yes, {}, {},
                    {}));
}

namespace {
struct Vectorize : vmap::codegen::impl::VectorizePassBase<Vectorize> {
  using Base::Base;

  void runOnOperation() override {
    getOperation().walk([&](scf::ForOp loop) {
      auto lanes =
          cast_if_present<IntegerAttr>(loop->removeAttr(kLanesAttrName));
      Refusal refusal;
      if (lanes &&
          failed(vectorize(loop, lanes.getValue().getZExtValue(), refusal)) &&
          explain)
        emitRemark(loop.getLoc(), "this loop stays scalar")
                .attachNote(refusal.getLoc())
            << refusal.getCause();
    });
    getOperation().walk(keepAsItIs);
  }
};
} // namespace
