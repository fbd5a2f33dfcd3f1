//===- Interleave.cpp - Several math functions at once --------------------===//
//
//   %y = math.exp %a : vector<8xf32>;  %z = math.exp %b : vector<8xf32>
//     ->  %y, %z = split (math.exp (join %a, %b) : vector<16xf32>)
//
// Each step of such a function waits for the one before, and a processor cannot
// look far enough ahead to find the next function. Joined, they take turns, and
// share the loads of their constants.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/CostModel.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_INTERLEAVEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

/// Returns how many ops like `op` should be done at once.
static size_t countAtOnce(Operation *op, const Target &target) {
  // These are one instruction, which is as fast alone.
  if (cost::estimateOp(op) < cost::kTypicalFunction ||
      op->getNumOperands() != 1 ||
      isa<math::SqrtOp, math::RsqrtOp, math::FloorOp, math::CeilOp,
          math::TruncOp, math::RoundOp, math::RoundEvenOp>(op))
    return 1;
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  if (!type || type.getRank() != 1 ||
      !isa<Float32Type, Float64Type>(type.getElementType()))
    return 1;
  int64_t bits = type.getNumElements() * type.getElementTypeBitWidth();
  return bits < target.vectorBits
             ? 1
             : std::min(cost::kMaxInterleave, target.numVectorRegisters /
                                                  cost::kRegistersPerFunction) *
                   target.vectorBits / bits;
}

/// Returns `first` and up to `most` - 1 ops like it that do not need each
/// other. What uses any of them then comes after the last.
static SmallVector<Operation *> gatherAlike(Operation *first, size_t most) {
  SmallVector<Operation *> group = {first}, users;
  DenseSet<Operation *> waiting = {first};
  Operation *op = first->getNextNode();
  for (int64_t distance = 0;
       op && op->getNumRegions() == 0 && group.size() < most &&
       distance < cost::kMaxInterleavedDistance;
       op = op->getNextNode(), ++distance) {
    if (llvm::any_of(op->getOperands(), [&](Value operand) {
          return waiting.contains(operand.getDefiningOp());
        })) {
      if (!isMemoryEffectFree(op))
        break;
      users.push_back(op);
      waiting.insert(op);
    } else if (op->getName() == first->getName() &&
               op->getResultTypes() == first->getResultTypes()) {
      for (Operation *user : llvm::reverse(users))
        user->moveAfter(op);
      group.push_back(op);
      waiting.insert(op);
      op = users.empty() ? op : users.back();
    }
  }
  return group;
}

static void join(ArrayRef<Operation *> group) {
  ImplicitLocOpBuilder builder(group.front()->getLoc(), group.back());
  Value joined = group.front()->getOperand(0);
  int64_t lanes = cast<VectorType>(joined.getType()).getNumElements();
  for (auto [position, op] : llvm::drop_begin(llvm::enumerate(group)))
    joined = vector::ShuffleOp::create(
        builder, joined, op->getOperand(0),
        llvm::to_vector(llvm::seq<int64_t>((position + 1) * lanes)));
  Operation *wide = builder.create(
      builder.getLoc(), group.front()->getName().getIdentifier(), joined,
      SmallVector<Type>(group.front()->getNumResults(), joined.getType()));
  for (auto [position, op] : llvm::enumerate(group))
    op->replaceAllUsesWith(llvm::map_to_vector(
        wide->getResults(), [&, offset = position * lanes](Value all) -> Value {
          return vector::ExtractStridedSliceOp::create(builder, all, offset,
                                                       lanes, 1);
        }));
  for (Operation *op : group)
    op->erase();
}

/// Upstream's pass walks the block for each sine, and folds the whole module.
static void pairWithCosine(math::SinOp sine) {
  for (Operation *user : sine.getOperand().getUsers()) {
    if (!isa<math::CosOp>(user) || user->getBlock() != sine->getBlock())
      continue;
    IRRewriter rewriter(user->isBeforeInBlock(sine) ? user : sine);
    auto both =
        math::SincosOp::create(rewriter, sine.getLoc(), sine.getOperand());
    rewriter.replaceOp(sine, both.getSin());
    return rewriter.replaceOp(user, both.getCos());
  }
}

static void hoistArithmetic(LoopLikeOpInterface loop) {
  moveLoopInvariantCode(
      loop.getLoopRegions(),
      [&](Value value, Region *) { return loop.isDefinedOutsideOfLoop(value); },
      [](Operation *op, Region *) {
        return isa_and_present<arith::ArithDialect, math::MathDialect,
                               vector::VectorDialect>(op->getDialect()) &&
               isPure(op);
      },
      [&](Operation *op, Region *) { loop.moveOutOfLoop(op); });
}

template <typename Op>
static SmallVector<Op> findJoinable(Operation *root, const Target &target) {
  SmallVector<Op> found;
  root->walk([&](Op op) {
    if (countAtOnce(op, target) > 1)
      found.push_back(op);
  });
  return found;
}

namespace {
struct Interleave : vmap::codegen::impl::InterleavePassBase<Interleave> {
  void runOnOperation() override {
    Target target = Target::of(getOperation());
    // LLVM would do these two, but cannot once the functions are joined.
    llvm::for_each(findJoinable<math::SinOp>(getOperation(), target),
                   pairWithCosine);
    SmallVector<Operation *> functions =
        findJoinable<Operation *>(getOperation(), target);
    SetVector<LoopLikeOpInterface> loops;
    for (Operation *op : functions)
      if (isa<scf::ForOp, scf::WhileOp>(op->getParentOp()))
        loops.insert(cast<LoopLikeOpInterface>(op->getParentOp()));
    llvm::for_each(loops, hoistArithmetic);

    DenseSet<Operation *> joined;
    for (Operation *first : functions) {
      if (joined.contains(first))
        continue;
      SmallVector<Operation *> group =
          gatherAlike(first, countAtOnce(first, target));
      joined.insert_range(group);
      if (group.size() > 1)
        join(group);
    }
  }
};
} // namespace
