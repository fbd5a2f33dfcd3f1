//===- Vectorize.cpp - Run the iterations of a loop as SIMD lanes ---------===//
//
//   scf.for %i = 0 to %n { BODY } {vmap.lanes = 16}
//     ->  scf.for %i = 0 to %n step 16 { BODY on vectors }
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/LaneBuilder.h"
#include "Codegen/CPU/Queue.h"
#include "Codegen/CPU/Widener.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Combiners.h"
#include "Codegen/Utils/Lanes.h"
#include "IR/Scalar.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_VECTORIZEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = SmallVector<Value>;

/// Returns whether at most one vector's worth is left from `begin` to `end`.
static bool isOneRound(Value begin, Value end, int64_t lanes) {
  if (std::optional<SmallVector<int64_t>> known =
          getConstantIntValues({begin, end}))
    return known->back() - known->front() < lanes;
  auto start = begin.getDefiningOp<arith::SubIOp>();
  auto rest = start ? start.getRhs().getDefiningOp<arith::RemSIOp>() : nullptr;
  return rest && start.getLhs() == end &&
         isConstantIntValue(rest.getRhs(), lanes);
}

/// Builds the iterations of `loop` from `begin` to `end`, on partial results.
static scf::ForOp buildVectorLoop(ImplicitLocOpBuilder &builder,
                                  scf::ForOp loop, int64_t lanes, Value begin,
                                  Value end, bool isMasked, Patience patience,
                                  ValueRange partials) {
  Value step = arith::ConstantIndexOp::create(builder, lanes);
  auto buildBody = [&](OpBuilder &, Location, Value first, ValueRange carries) {
    Value mask;
    if (isMasked) {
      // The mask of an only round can be computed outside all loops.
      Value rest = builder.createOrFold<arith::SubIOp>(
          end, isOneRound(begin, end, lanes) ? begin : first);
      mask = vector::CreateMaskOp::create(
          builder, VectorType::get(lanes, builder.getI1Type()),
          builder.createOrFold<arith::MinSIOp>(rest, step));
    }
    Values updated =
        widenIteration(builder, loop, lanes, first, carries, mask, patience);
    if (mask)
      for (auto [value, old] : llvm::zip(updated, carries))
        value = arith::SelectOp::create(builder, mask, value, old);
    scf::YieldOp::create(builder, updated);
  };
  return scf::ForOp::create(builder, begin, end, step, partials, buildBody);
}

/// A gather takes as long for one lane as for all. Where `wide` has many, a few
/// iterations that are left over run one at a time. They too are built by the
/// widener, so that they round alike.
static void narrowRemainder(ImplicitLocOpBuilder &builder, scf::ForOp loop,
                            scf::ForOp wide, int64_t lanes) {
  double numOps = 0, numGathers = 0;
  loop.getRegion().walk([&](Operation *op) {
    if (op->getNumOperands() > 0)
      numOps += cost::estimateRuns(op, loop);
  });
  wide.walk([&](Operation *op) {
    if (isa<vector::GatherOp, vector::ScatterOp>(op))
      numGathers += cost::estimateRuns(op, wide);
  });
  int64_t most = std::min<double>(
      numGathers * lanes * cost::kOpsPerGatheredLane / numOps, lanes - 1);
  if (most < 1 || numOps < cost::kMinNarrowedWork)
    return;

  builder.setInsertionPoint(wide);
  Scalar begin(builder, wide.getLowerBound()),
      end(builder, wide.getUpperBound());
  Scalar rest = (end - begin) % lanes;
  Value middle =
      select((rest > 0) & (rest <= most), end - rest, end).getValue();
  wide.setUpperBound(middle);
  builder.setInsertionPoint(loop);
  buildVectorLoop(builder, loop, /*lanes=*/1, middle, end.getValue(),
                  /*isMasked=*/false, Patience(), {});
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

/// Returns a number that divides `count`.
static int64_t getKnownFactor(Value count) {
  if (auto product = count.getDefiningOp<arith::MulIOp>())
    count = product.getRhs();
  return getConstantIntValue(count).value_or(1);
}

static LogicalResult vectorize(scf::ForOp loop, int64_t lanes, Refusal &refusal,
                               Patience patience = {}) {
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
  bool hasRemainder = getKnownFactor(count) % lanes != 0;
  if (hasRemainder && numOps <= cost::kMaxOpsOfShortBody &&
      (!staticCount || *staticCount > lanes)) {
    Value middle = builder.createOrFold<arith::SubIOp>(
        end, builder.createOrFold<arith::RemSIOp>(
                 count, arith::ConstantIndexOp::create(builder, lanes)));
    partials = buildVectorLoop(builder, loop, lanes, begin, middle,
                               /*isMasked=*/false, patience, partials)
                   .getResults();
    begin = middle;
    // Few may be left, and a mask that is not constant takes every register.
    if (partials.empty() && !staticCount && !patience.loop)
      lanes = std::min(lanes, Target::of(loop).vectorBits /
                                  getLaneBits(builder.getF32Type()));
  }
  scf::ForOp wide = buildVectorLoop(builder, loop, lanes, begin, end,
                                    hasRemainder, patience, partials);
  partials = wide.getResults();
  if (hasRemainder && partials.empty() && numOps <= cost::kMaxOpsOfRepeatedBody)
    narrowRemainder(builder, loop, wide, lanes);

  for (auto [combiner, partial, init, result] :
       llvm::zip(combiners, partials, loop.getInitArgs(), loop.getResults()))
    result.replaceAllUsesWith(reduceLanes(builder, combiner, partial, init));
  loop.erase();
  return success();
}

/// Leaves only the end of the body in `loop`, unless it has no loop to leave.
static void vectorizeWithQueue(scf::ForOp loop, int64_t lanes,
                               int64_t patience) {
  Refusal refusal;
  FailureOr<UnevenLoop> uneven = UnevenLoop::find(loop, refusal);
  if (failed(uneven) || !isZeroInteger(loop.getLowerBound()) ||
      failed(checkLaneForms(loop, LoweringStage::Buffers, refusal)))
    return;
  QueuedLoops loops = queueSlowExamples(loop, *uneven);
  for (auto [rows, rounds] : {loops.start, loops.resume})
    (void)vectorize(rows, lanes, refusal, {rounds, patience});
}

/// LLVM would spend most of its time on unrolling and vectorising these loops
/// again, for no gain. It may still unroll a few iterations, which lets a short
/// row stay in registers from one round of an outer loop to the next.
static void keepAsItIs(scf::ForOp loop) {
  std::optional<APInt> count = loop.getStaticTripCount();
  if (count && (count->ule(cost::kMaxUnrolledRounds) ||
                (count->ule(cost::kMaxUnrolledSteps) &&
                 loop->getParentOfType<scf::ForOp>() &&
                 cost::estimateRound(loop) <= cost::kMaxOpsOfShortBody)))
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
      auto takeMark = [&](StringRef name) -> int64_t {
        auto mark = cast_if_present<IntegerAttr>(loop->removeAttr(name));
        return mark ? mark.getValue().getZExtValue() : 0;
      };
      int64_t lanes = takeMark(kLanesAttrName);
      if (int64_t patience = takeMark(kPatienceAttrName))
        vectorizeWithQueue(loop, lanes, patience);
      Refusal refusal;
      if (lanes && failed(vectorize(loop, lanes, refusal)) && explain)
        emitRemark(loop.getLoc(), "this loop stays scalar")
                .attachNote(refusal.getLoc())
            << refusal.getCause();
    });
    getOperation().walk(keepAsItIs);
  }
};
} // namespace
