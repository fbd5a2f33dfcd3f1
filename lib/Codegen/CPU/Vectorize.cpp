//===- Vectorize.cpp - Run the iterations of a loop as SIMD lanes ---------===//
//
//   scf.for %i = 0 to %n { BODY } {simd_lanes = 16}
//     ->  scf.for %i = 0 to %n step 16 { BODY on vectors }
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/LaneBuilder.h"
#include "Codegen/CPU/Widener.h"
#include "Codegen/Passes.h"
#include "Codegen/Utils/Loops.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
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

static void vectorize(scf::ForOp loop, int64_t lanes) {
  SmallVector<Operation *> combiners;
  for (auto [carry, updated] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()))
    combiners.push_back(matchCombiner(carry, updated));
  int64_t numOps = 0;
  WalkResult walk = loop.walk([&](Operation *op) {
    ++numOps;
    return WalkResult(success(hasVectorForm(op)));
  });
  if (walk.wasInterrupted() || llvm::is_contained(combiners, nullptr))
    return;

  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Values partials = llvm::map_to_vector(combiners, [&](Operation *combiner) {
    return LaneBuilder(builder, lanes)
        .broadcast(buildNeutral(builder, combiner));
  });

  // A mask costs a short body too much to have it on every iteration.
  constexpr int64_t shortBody = 32;
  Value begin = loop.getLowerBound(), end = loop.getUpperBound();
  Value count = builder.createOrFold<arith::SubIOp>(end, begin);
  std::optional<int64_t> staticCount = getConstantIntValue(count);
  bool hasRemainder = !staticCount || *staticCount % lanes != 0;
  if (hasRemainder && numOps <= shortBody &&
      (!staticCount || *staticCount > 4 * lanes)) {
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
    result.replaceAllUsesWith(vector::ReductionOp::create(
        builder, *linalg::getCombinerOpKind(combiner), partial, init,
        arith::FastMathFlags::reassoc));
  loop.erase();
}

/// LLVM would spend most of its time on unrolling and vectorising these loops
/// again, for no gain. It may still unroll a few iterations.
static void keepAsItIs(scf::ForOp loop) {
  if (std::optional<APInt> count = loop.getStaticTripCount();
      count && count->ule(4))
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
  void runOnOperation() override {
    getOperation().walk([](scf::ForOp loop) {
      if (auto lanes = dyn_cast_if_present<IntegerAttr>(
              loop->removeAttr(kLanesAttrName)))
        vectorize(loop, lanes.getInt());
    });
    getOperation().walk(keepAsItIs);
    allowFusedMultiplyAdd(getOperation());
  }
};
} // namespace
