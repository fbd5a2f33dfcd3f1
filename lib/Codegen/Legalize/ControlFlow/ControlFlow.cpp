//===- ControlFlow.cpp - Legal forms of scf and cf ------------------------===//
//
// What is left are loops whose counters never overflow, and whose trip counts
// upstream computes rightly whatever their bounds fold to.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/Legalize.h"
#include "Transforms/Maps/Counter.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

/// scf.parallel (%i) { BODY }  ->  scf.forall (%i) { BODY }
static void convertToForall(scf::ParallelOp loop) {
  IRRewriter rewriter(loop);
  using Bounds = SmallVector<OpFoldResult>;
  auto forall = scf::ForallOp::create(
      rewriter, loop.getLoc(), Bounds(loop.getLowerBound()),
      Bounds(loop.getUpperBound()), Bounds(loop.getStep()), ValueRange(),
      std::nullopt);
  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), forall.getTerminator(),
                             forall.getInductionVars());
  rewriter.eraseOp(loop);
}

/// scf.parallel init(%zero) { scf.reduce(%x) { COMBINE } }
///   ->  scf.for iter_args(%total = %zero) { yield COMBINE(%total, %x) }
///
/// Only this form can be batched and bufferized.
static void serialize(scf::ParallelOp loop) {
  IRRewriter rewriter(loop);
  auto reduce = cast<scf::ReduceOp>(loop.getBody()->getTerminator());
  auto buildRound = [&](OpBuilder &builder, Location, ValueRange counters,
                        ValueRange totals) {
    Block *body = builder.getInsertionBlock();
    rewriter.inlineBlockBefore(loop.getBody(), body, body->end(), counters);
    scf::ValueVector combined;
    for (auto [total, value, combiner] : llvm::zip_equal(
             totals, reduce.getOperands(), reduce.getReductions())) {
      Operation *exit = combiner.front().getTerminator();
      rewriter.inlineBlockBefore(&combiner.front(), reduce, {total, value});
      combined.push_back(exit->getOperand(0));
      rewriter.eraseOp(exit);
    }
    rewriter.eraseOp(reduce);
    return combined;
  };
  rewriter.replaceOp(
      loop, scf::buildLoopNest(rewriter, loop.getLoc(), loop.getLowerBound(),
                               loop.getUpperBound(), loop.getStep(),
                               loop.getInitVals(), buildRound)
                .results);
}

/// UPSTREAM(counter-overflow): the step after the last round may wrap, and the
/// loop goes on.
/// UPSTREAM(trip-count): the distance between constant bounds is taken as a
/// signed number of their type, and so is the step of an unsigned loop.
static bool isLegal(const Counter &counter) {
  Type type = counter.from.getType();
  unsigned width = type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
  APInt from, to, step;
  if (counter.isUnsigned || width > 64 ||
      !matchPattern(counter.step, m_ConstantInt(&step)) ||
      !step.isStrictlyPositive())
    return false;
  bool hasStart = matchPattern(counter.from, m_ConstantInt(&from));
  if (!hasStart || !matchPattern(counter.to, m_ConstantInt(&to)))
    // With 64 bits, a distance that is too great takes centuries to count.
    return step.isOne() && (width == 64 || (hasStart && from.isNonNegative()));
  bool isTooFar = false, passesLimit = false;
  (void)to.ssub_ov(from, isTooFar);
  (void)to.sadd_ov(step - 1, passesLimit);
  return !isTooFar && !passesLimit;
}

/// Makes `variable` the number of the round, and returns how many there are.
static Value countRounds(ImplicitLocOpBuilder &builder, const Counter &counter,
                         BlockArgument variable) {
  Value runs = counter.buildRuns(builder);
  Value isValid = builder.createOrFold<arith::SelectOp>(
      runs, counter.buildAdvances(builder),
      arith::ConstantIntOp::create(builder, true, /*width=*/1));
  if (!matchPattern(isValid, m_One()))
    cf::AssertOp::create(builder, isValid,
                         "the step of a loop is not positive");
  Value count = counter.buildCount(builder, runs);

  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(variable.getOwner());
  auto uses = llvm::to_vector(llvm::make_pointer_range(variable.getUses()));
  variable.setType(builder.getIndexType());
  Value value = counter.buildValue(builder, variable);
  for (OpOperand *use : uses)
    use->set(value);
  return count;
}

/// scf.for %i = %from to %to step %step : i8
///   ->  scf.for %round = 0 to COUNT { %i = %from + %round * %step }
static void legalize(scf::ForOp loop) {
  Counter counter = Counter::of(loop);
  if (isLegal(counter))
    return;
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  loop.setUpperBound(
      countRounds(builder, counter, loop.getBody()->getArgument(0)));
  loop.setLowerBound(arith::ConstantIndexOp::create(builder, 0));
  loop.setStep(arith::ConstantIndexOp::create(builder, 1));
  loop.setUnsignedCmp(false);
}

/// scf.forall (%i) = (%from) to (%to) step (%step)
///   ->  scf.forall (%round) in (max(COUNT, 0)) { %i = %from + %round * %step }
///
/// The counts of its axes can then be multiplied.
static void legalize(scf::ForallOp loop) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  auto getValue = [&](OpFoldResult bound) {
    return getValueOrCreateConstantIndexOp(builder, loop.getLoc(), bound);
  };
  SmallVector<OpFoldResult> counts = loop.getMixedUpperBound();
  for (auto [variable, from, count, step] :
       llvm::zip(loop.getBody()->getArguments(), loop.getMixedLowerBound(),
                 counts, loop.getMixedStep())) {
    if (!isZeroInteger(from) || !isOneInteger(step))
      count = countRounds(
          builder, {getValue(from), getValue(count), getValue(step)}, variable);
    if (std::optional<int64_t> constant = getConstantIntValue(count))
      count = builder.getIndexAttr(std::max<int64_t>(*constant, 0));
    else if (!matchPattern(cast<Value>(count),
                           m_Op<arith::MaxSIOp>(matchers::m_Any(), m_Zero())))
      count = arith::MaxSIOp::create(builder, cast<Value>(count),
                                     getValue(builder.getIndexAttr(0)))
                  .getResult();
  }
  auto [staticCounts, dynamicCounts] = decomposeMixedValues(counts);
  loop.setStaticLowerBound(SmallVector<int64_t>(counts.size(), 0));
  loop.setStaticUpperBound(staticCounts);
  loop.setStaticStep(SmallVector<int64_t>(counts.size(), 1));
  loop.getDynamicLowerBoundMutable().clear();
  loop.getDynamicUpperBoundMutable().assign(dynamicCounts);
  loop.getDynamicStepMutable().clear();
}

LogicalResult codegen::legalizeControlFlow(ModuleOp module) {
  module.walk([](scf::ParallelOp loop) {
    loop.getNumResults() > 0 ? serialize(loop) : convertToForall(loop);
  });
  module.walk([](Operation *op) {
    TypeSwitch<Operation *>(op).Case<scf::ForOp, scf::ForallOp>(
        [](auto loop) { legalize(loop); });
  });
  return success();
}
