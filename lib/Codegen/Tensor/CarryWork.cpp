//===- CarryWork.cpp - Work that the last round has done ------------------===//
//
//   scf.for iter_args(%q) { f(%q);  %next = ...;  f(%next);  yield %next }
//     ->  scf.for iter_args(%q, %fq) { %next = ...;  yield %next, f(%next) }
//
// A leapfrog step, as it is often written, starts with the force that the last
// one ended with.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/CarryWork.h"

#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns, for each result in the body of `loop`, a value that equals it one
/// round earlier, if there is any. That is itself if it never changes.
static DenseMap<Value, Value> findRepeats(scf::ForOp loop) {
  Block &body = *loop.getBody();
  SmallVector<Value> results;
  for (Operation &op : body)
    llvm::append_range(results, op.getResults());

  // Two rounds in a row show what they have in common.
  IRRewriter rewriter(loop);
  OwningOpRef<scf::ExecuteRegionOp> trial =
      scf::ExecuteRegionOp::create(rewriter, loop.getLoc(), TypeRange());
  Block *rounds = rewriter.createBlock(&trial->getRegion());
  SmallVector<Value> carries(loop.getRegionIterArgs()), copies;
  for (Value &carry : carries)
    carry = rounds->addArgument(carry.getType(), carry.getLoc());
  for (int round = 0; round < 2; ++round) {
    IRMapping mapping;
    mapping.map(loop.getRegionIterArgs(), carries);
    mapping.map(loop.getInductionVar(),
                rounds->addArgument(loop.getStep().getType(), loop.getLoc()));
    for (Operation &op : body.without_terminator())
      llvm::append_range(copies, rewriter.clone(op, mapping)->getResults());
    for (auto [carry, next] : llvm::zip(carries, loop.getYieldedValues()))
      carry = mapping.lookupOrDefault(next);
  }
  auto all = scf::YieldOp::create(rewriter, loop.getLoc(), copies);
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, *trial);

  DenseMap<Value, Value> originals, repeats;
  for (auto [result, first] : llvm::zip(results, all.getOperands()))
    originals.try_emplace(first, result);
  for (auto [result, first, second] :
       llvm::zip(results, all.getOperands(),
                 all.getOperands().drop_front(results.size())))
    if (Value earlier = originals.lookup(second))
      repeats[result] = first == second ? result : earlier;
  return repeats;
}

static double estimateWork(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return cost::estimateCount(structured.getStaticLoopRanges()) *
           (cost::estimateRound(op) - 1);
  return op->hasTrait<OpTrait::Elementwise>()
             ? cost::estimateElements(op->getResult(0)) * cost::estimateOp(op)
             : 0;
}

static void carryRepeats(scf::ForOp loop) {
  DenseMap<Value, Value> repeats = findRepeats(loop);
  auto isRepeated = [&](Operation *op) {
    op = loop.getBody()->findAncestorOpInBlock(*op);
    return op->getNumResults() > 0 && repeats.contains(op->getResult(0));
  };
  SmallVector<Value> carried;
  double saved = 0, moved = 0;
  for (Operation &op : *loop.getBody()) {
    if (!isRepeated(&op) || repeats[op.getResult(0)] == op.getResult(0))
      continue;
    saved += estimateWork(&op);
    for (Value result : op.getResults()) {
      if (llvm::all_of(result.getUsers(), isRepeated))
        continue;
      // A loop cannot be batched if its carries might change their extents.
      if (!isStackableType(result.getType()) ||
          !ShapedType::isStaticShape(getExampleShape(result.getType())))
        return;
      carried.push_back(result);
      moved += cost::estimateElements(result);
    }
  }
  if (saved <= cost::kOpsPerCarriedElement * moved)
    return;

  IRRewriter rewriter(loop);
  IRMapping first;
  first.map(loop.getRegionIterArgs(), loop.getInitArgs());
  for (Operation &op : *loop.getBody())
    if (isRepeated(&op))
      rewriter.clone(op, first);
  auto yieldRepeats = [&](OpBuilder &, Location, ArrayRef<BlockArgument>) {
    return llvm::map_to_vector(carried,
                               [&](Value value) { return repeats[value]; });
  };
  auto longer = cast<scf::ForOp>(*loop.replaceWithAdditionalYields(
      rewriter,
      llvm::map_to_vector(carried,
                          [&](Value value) { return first.lookup(value); }),
      /*replaceInitOperandUsesInLoop=*/false, yieldRepeats));
  rewriter.replaceAllUsesWith(
      carried,
      ValueRange(longer.getRegionIterArgs()).take_back(carried.size()));
}

void codegen::carryRepeatedWork(Operation *root) {
  // Copies of outer loops would take quadratic time.
  SmallVector<scf::ForOp> innermost;
  root->walk<WalkOrder::PreOrder>([&](scf::ForOp loop) {
    if (!innermost.empty() && innermost.back()->isAncestor(loop))
      innermost.pop_back();
    innermost.push_back(loop);
  });
  // The work of the first round then comes before the loop, and its assertions.
  for (scf::ForOp loop : innermost)
    if (std::optional<APInt> count = loop.getStaticTripCount();
        count && count->ugt(1) && isMemoryEffectFree(loop))
      carryRepeats(loop);
  eraseDeadOps(root->getRegion(0));
}
