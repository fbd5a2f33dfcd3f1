//===- Specialize.cpp - A copy for each round of a short loop -------------===//
//
//   scf.for %i = 0 to 3 { %y = %table[%i] * %y }
//     ->  %y = 0.5 * %y;  %y = 2.0 * %y;  %y = 1.0 * %y
//
// The rounds of a hash then fuse into one pass over memory, and those of a
// Runge-Kutta step need no index that varies.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/Specialize.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/BatchTypes.h"
#include "IR/FormulaBuilder.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether `rounds` copies of `loop` stay short, and either fuse or are
/// small enough to become scalar code.
static bool isWorthCopying(Operation *loop, int64_t rounds) {
  auto isSmall = [](Type type) {
    return cost::estimateCount(getExampleShape(type), INFINITY) <=
           cost::kMaxSmallElements;
  };
  int64_t numOps = 0;
  WalkResult walk = loop->walk([&](Operation *op) -> WalkResult {
    if (op == loop)
      return success();
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    numOps +=
        !structured && op->getNumOperands() > 0 && op->getNumResults() > 0;
    if (isa<LoopLikeOpInterface, CallOpInterface>(op) ||
        rounds * numOps > cost::kMaxSpecializedOps)
      return failure();
    bool fuses = structured ? structured.getNumReductionLoops() == 0
                            : op->hasTrait<OpTrait::Elementwise>();
    return success(fuses || op->hasTrait<OpTrait::IsTerminator>() ||
                   llvm::all_of(op->getOperandTypes(), isSmall));
  });
  return rounds > 0 && rounds <= cost::kMaxSpecializedRounds &&
         !walk.wasInterrupted();
}

/// Folds the ops from `begin` up to `end`.
static void fold(Block::iterator begin, Block::iterator end) {
  SmallVector<Operation *> ops;
  for (Operation &op : llvm::make_range(begin, end))
    op.walk([&](Operation *nested) { ops.push_back(nested); });
  (void)applyOpPatternsGreedily(
      ops, FrozenRewritePatternSet(),
      GreedyRewriteConfig().setUseTopDownTraversal().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

/// Replaces `loop` with what `build` makes in front of it, folded.
static void replaceLoop(Operation *loop,
                        function_ref<Values(FormulaBuilder &)> build) {
  Block *block = loop->getBlock();
  Operation *previous = loop->getPrevNode();
  FormulaBuilder b(loop->getLoc(), loop);
  loop->replaceAllUsesWith(build(b));
  fold(previous ? std::next(previous->getIterator()) : block->begin(),
       loop->getIterator());
  loop->erase();
}

/// As random generators do with their keys and rotations.
static bool passesConstantsRound(scf::ForOp loop) {
  return llvm::any_of(loop.getYieldedValues(), [&](Value value) {
    auto carry = dyn_cast<BlockArgument>(value);
    OpOperand *init = carry ? loop.getTiedLoopInit(carry) : nullptr;
    return init && matchPattern(init->get(), m_Constant());
  });
}

static void specialize(scf::ForOp loop) {
  std::optional<APInt> count = loop.getStaticTripCount();
  if (!count || count->getActiveBits() > 8 ||
      (loop.getInductionVar().use_empty() && !passesConstantsRound(loop)) ||
      !isWorthCopying(loop, count->getZExtValue()))
    return;
  replaceLoop(loop, [&](FormulaBuilder &b) {
    Values carries = loop.getInitArgs();
    Value counter = loop.getLowerBound();
    for (uint64_t round = 0; *count != round; ++round) {
      carries = cloneBody(b, *loop.getBody(), inserting(carries, 0, counter));
      counter = arith::AddIOp::create(b, counter, loop.getStep());
    }
    return carries;
  });
}

namespace {
/// A carry that starts from `least` to `most`, grows by 1, and ends the loop
/// when it reaches `bound`.
struct Counter {
  unsigned position;
  int64_t least, most, bound;
};
} // namespace

/// Returns a constant that is far from overflowing.
static std::optional<int64_t> getShortConstant(Value value) {
  APInt constant;
  if (!matchPattern(value, m_ConstantInt(&constant)) ||
      !constant.isSignedIntN(32))
    return std::nullopt;
  return constant.getSExtValue();
}

static std::optional<Counter> matchCounter(scf::WhileOp loop, Value test) {
  auto compare = test.getDefiningOp<arith::CmpIOp>();
  if (!compare || !llvm::is_contained(
                      {arith::CmpIPredicate::slt, arith::CmpIPredicate::sgt},
                      compare.getPredicate()))
    return std::nullopt;
  unsigned side = compare.getPredicate() == arith::CmpIPredicate::sgt;
  auto carry = dyn_cast<BlockArgument>(compare.getOperand(side));
  std::optional<int64_t> bound = getShortConstant(compare.getOperand(1 - side));
  if (!bound || !carry || carry.getOwner() != loop.getBeforeBody())
    return std::nullopt;

  unsigned position = carry.getArgNumber();
  auto next =
      loop.getYieldOp().getOperand(position).getDefiningOp<arith::AddIOp>();
  auto current = next ? dyn_cast<BlockArgument>(next.getLhs()) : nullptr;
  if (!current || current.getOwner() != loop.getAfterBody() ||
      loop.getConditionOp().getArgs()[current.getArgNumber()] != carry ||
      !isOneInteger(next.getRhs()))
    return std::nullopt;

  Value init = loop.getInits()[position];
  auto choice = init.getDefiningOp<arith::SelectOp>();
  std::optional<int64_t> one =
      getShortConstant(choice ? choice.getTrueValue() : init);
  std::optional<int64_t> other =
      getShortConstant(choice ? choice.getFalseValue() : init);
  if (!one || !other)
    return std::nullopt;
  return Counter{position, std::min(*one, *other), std::max(*one, *other),
                 *bound};
}

/// Returns the counter that ends `loop`, if nothing else can.
static std::optional<Counter> findCounter(scf::WhileOp loop) {
  SmallVector<Counter> counters;
  Values tests = {loop.getConditionOp().getCondition()};
  while (!tests.empty()) {
    Value test = tests.pop_back_val();
    auto compare = test.getDefiningOp<arith::CmpIOp>();
    if (auto both = test.getDefiningOp<arith::AndIOp>())
      tests.append({both.getLhs(), both.getRhs()});
    else if (compare && compare.getPredicate() == arith::CmpIPredicate::ne &&
             compare.getLhs().getType().isInteger(1) &&
             isZeroInteger(compare.getRhs()))
      tests.push_back(compare.getLhs());
    else if (std::optional<Counter> counter = matchCounter(loop, test))
      counters.push_back(*counter);
    else
      return std::nullopt;
  }
  for (const Counter &one : counters)
    if (llvm::all_of(counters, [&](const Counter &other) {
          return &other == &one ||
                 other.bound - other.most >= one.bound - one.least;
        }))
      return one;
  return std::nullopt;
}

/// A solver of ODEs skips its first stage if it has that from the last step.
static void specialize(scf::WhileOp loop) {
  std::optional<Counter> counter = findCounter(loop);
  if (!counter || !isWorthCopying(loop, counter->bound - counter->least))
    return;
  replaceLoop(loop, [&](FormulaBuilder &b) {
    Values carries = loop.getInits();
    Scalar first = b.wrap(carries[counter->position]);
    auto buildForwarded = [&](ValueRange state) {
      Values tested = cloneBody(b, *loop.getBeforeBody(), state);
      return Values(llvm::drop_begin(tested));
    };
    for (int64_t round : llvm::seq(counter->least, counter->bound)) {
      auto buildRound = [&] {
        Values state = carries;
        state[counter->position] =
            b.constant(round, first.getType()).getValue();
        return cloneBody(b, *loop.getAfterBody(), buildForwarded(state));
      };
      if (round >= counter->most) {
        carries = buildRound();
        continue;
      }
      carries =
          scf::IfOp::create(
              b, (first <= round).getValue(),
              [&](OpBuilder &, Location) {
                scf::YieldOp::create(b, buildRound());
              },
              [&](OpBuilder &, Location) { scf::YieldOp::create(b, carries); })
              .getResults();
    }
    return buildForwarded(carries);
  });
}

void codegen::specializeRounds(Operation *root) {
  root->walk([](Operation *op) {
    if (auto counted = dyn_cast<scf::ForOp>(op))
      specialize(counted);
    else if (auto repeated = dyn_cast<scf::WhileOp>(op))
      specialize(repeated);
  });
}
