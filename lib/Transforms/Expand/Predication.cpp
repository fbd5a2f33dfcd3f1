//===- Predication.cpp - Control flow that differs between examples -------===//
//
// All examples go wherever one of them does, under a mask; see Masker.h. A
// region that no example takes is skipped, and a loop ends when its last
// example is done. Values that the active examples agree on stay shared.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Expand/Predication.h"

#include "Analysis/Hazards.h"
#include "IR/BatchTypes.h"
#include "Rules/Explanation.h"
#include "Transforms/Expand/Masker.h"
#include "Transforms/Maps/Counter.h"
#include "VmapDialect/Rules/BatchingRule.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace mlir::vmap;

using arith::CmpIPredicate;
using Values = SmallVector<Value>;

static Value buildFlag(ImplicitLocOpBuilder &builder, bool value) {
  return arith::ConstantIntOp::create(builder, value, /*width=*/1);
}

static Value select(ImplicitLocOpBuilder &builder, Value mask, Value active,
                    Value idle) {
  return builder.createOrFold<arith::SelectOp>(mask, active, idle);
}

/// Returns the mask of those active examples for which `condition` holds.
static Value narrow(ImplicitLocOpBuilder &builder, Value mask,
                    Value condition) {
  return select(builder, mask, condition, buildFlag(builder, false));
}

static Value buildBatchMax(ImplicitLocOpBuilder &builder, Value value) {
  return BatchReduceOp::create(builder, BatchReduceKind::Max, value,
                               /*axis_name=*/nullptr);
}

namespace {
class Predicator {
public:
  Predicator(Operation *root, CalleeCache &callees)
      : root(root), masker(root, callees) {}

  LogicalResult run(Batcher &batcher);

private:
  /// One way through a branching op, and the examples that take it.
  struct Branch {
    Block *block;
    Value mask;
  };
  /// A result of a branching op, as of the branches rewritten so far. For the
  /// examples that took none of them it equals `origin`, if that is not null.
  struct Merged {
    Value value, origin;
  };

  LogicalResult buildPlaceholders(Batcher &batcher);
  void maskBlock(Block &block, Value mask);
  void maskSharedControl(Operation *op, Value mask);
  void predicate(Operation *op, Value mask);
  void mergeBranch(Operation *op, Branch branch,
                   MutableArrayRef<Merged> merged);
  void predicateBranches(Operation *op, Value mask);
  void predicateFor(scf::ForOp loop, Value mask);
  void predicateWhile(scf::WhileOp loop, Value mask);
  Value keep(ImplicitLocOpBuilder &builder, Value mask, Value next,
             Value previous);
  void replace(Operation *op, ValueRange results);

  Operation *root;
  Masker masker;
  /// For a result of an op with mapped control: some value of its size.
  DenseMap<Value, Value> placeholders;
  /// Ops are erased last, so that no new value takes the address of one that
  /// the analysis knows.
  SmallVector<Operation *> replaced;
};
} // namespace

void Predicator::replace(Operation *op, ValueRange results) {
  op->replaceAllUsesWith(results);
  replaced.push_back(op);
}

/// Returns `next` for the active examples, and `previous` for the others.
Value Predicator::keep(ImplicitLocOpBuilder &builder, Value mask, Value next,
                       Value previous) {
  if (masker.findUnchangedSource(next, builder.getInsertionBlock()) == previous)
    return next;
  Value kept = arith::SelectOp::create(builder, mask, next, previous);
  masker.addMapped(kept);
  masker.setUnchanged(kept, previous);
  return kept;
}

//===----------------------------------------------------------------------===//
// Branches
//===----------------------------------------------------------------------===//

/// Returns whether running `block` costs less than asking who needs it.
static bool isTrivial(Block &block) {
  auto isOnScalars = [](Operation &op) {
    return op.getNumRegions() == 0 && !isa<func::CallOp>(op) &&
           llvm::all_of(op.getResultTypes(), isScalarType) && isHarmless(&op);
  };
  return llvm::all_of(block.without_terminator(), isOnScalars);
}

void Predicator::mergeBranch(Operation *op, Branch branch,
                             MutableArrayRef<Merged> merged) {
  Block &block = *branch.block;
  // An update goes on from the earlier branches' result, and so stays in place.
  for (auto [value, origin] : merged)
    if (origin && isa<TensorType>(origin.getType()) && masker.isMapped(origin))
      origin.replaceUsesWithIf(value, [&](OpOperand &use) {
        return block.findAncestorOpInBlock(*use.getOwner());
      });
  bool isGuarded = !isTrivial(block);
  maskBlock(block, branch.mask);

  Operation *exit = block.getTerminator();
  ImplicitLocOpBuilder builder(op->getLoc(), exit);
  Values skipped;
  for (auto [yielded, result, known] :
       llvm::zip_equal(exit->getOpOperands(), op->getResults(), merged)) {
    if (known.value) {
      yielded.set(keep(builder, branch.mask, yielded.get(), known.value));
      skipped.push_back(known.value);
      continue;
    }
    known.origin = masker.findUnchangedSource(yielded.get(), &block);
    skipped.push_back(known.origin ? known.origin : placeholders[result]);
  }

  builder.setInsertionPoint(op);
  Values results = exit->getOperands();
  if (isGuarded) {
    auto guard = scf::IfOp::create(builder, op->getResultTypes(),
                                   buildBatchMax(builder, branch.mask));
    guard.getThenRegion().takeBody(*block.getParent());
    builder.createBlock(&guard.getElseRegion());
    scf::YieldOp::create(builder, skipped);
    results = guard.getResults();
  } else {
    op->getBlock()->getOperations().splice(op->getIterator(),
                                           block.getOperations(), block.begin(),
                                           exit->getIterator());
  }
  for (auto [known, result] : llvm::zip_equal(merged, results)) {
    known.value = result;
    if (isGuarded)
      masker.addMapped(result);
  }
}

// scf.if %mapped { yield A } else { yield %x }
//   =>  scf.if any(%mapped) { yield (%mapped ? A : %x) } else { yield %x }
void Predicator::predicateBranches(Operation *op, Value mask) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  SmallVector<Branch> branches;
  Value rest = mask;
  auto addBranch = [&](Region &region, Value isTaken) {
    branches.push_back({&region.front(), narrow(builder, rest, isTaken)});
    rest = narrow(
        builder, rest,
        arith::XOrIOp::create(builder, isTaken, buildFlag(builder, true)));
  };
  Region *otherwise = nullptr;
  if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
    for (auto [label, region] :
         llvm::zip_equal(choice.getCases(), choice.getCaseRegions()))
      addBranch(region, arith::CmpIOp::create(
                            builder, CmpIPredicate::eq, choice.getArg(),
                            arith::ConstantIndexOp::create(builder, label)));
    otherwise = &choice.getDefaultRegion();
  } else {
    addBranch(op->getRegion(0), op->getOperand(0));
    otherwise = &op->getRegion(1);
  }
  if (!otherwise->empty())
    branches.push_back({&otherwise->front(), rest});

  // A branch that only yields gives the values that the others override.
  SmallVector<Merged> merged(op->getNumResults());
  auto *base = llvm::find_if(branches, [](Branch branch) {
    return llvm::hasSingleElement(*branch.block);
  });
  if (base != branches.end()) {
    for (auto [known, value] :
         llvm::zip_equal(merged, base->block->back().getOperands()))
      known = {value, value};
    branches.erase(base);
  }
  for (Branch branch : branches)
    mergeBranch(op, branch, merged);

  Values results;
  for (auto [value, origin] : merged) {
    masker.setUnchanged(value, origin);
    results.push_back(value);
  }
  replace(op, results);
}

//===----------------------------------------------------------------------===//
// Loops
//===----------------------------------------------------------------------===//

// scf.for %i = 0 to %mapped iter_args(%x) { yield NEXT }
//   =>  scf.for %i = 0 to max(%mapped) { yield (%i < %mapped ? NEXT : %x) }
void Predicator::predicateFor(scf::ForOp loop, Value mask) {
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Counter values = Counter::of(loop);
  Value count = values.buildCount(
      builder, narrow(builder, mask, values.buildRuns(builder)));
  Value longest = buildBatchMax(builder, count);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  Value one = arith::ConstantIndexOp::create(builder, 1);

  Block &body = *loop.getBody();
  Operation *exit = body.getTerminator();
  Value counter = loop.getInductionVar();
  auto uses = llvm::to_vector(llvm::make_pointer_range(counter.getUses()));
  auto carries = llvm::to_vector(loop.getRegionIterArgs());

  // The argument counts rounds from now on.
  Value round = counter;
  round.setType(builder.getIndexType());
  builder.setInsertionPointToStart(&body);
  Value active =
      arith::CmpIOp::create(builder, CmpIPredicate::slt, round, count);
  Value position = values.buildValue(builder, round);
  if (masker.isMapped(counter))
    masker.addMapped(position);
  for (OpOperand *use : uses)
    use->set(position);
  maskBlock(body, active);

  // A carry that the active examples agree on stays shared, and a second one
  // holds what each example left the loop with.
  Values inits = loop.getInitArgs();
  SmallVector<unsigned> positions;
  builder.setInsertionPoint(exit);
  for (auto [index, carry] : llvm::enumerate(carries)) {
    Value next = exit->getOperand(index);
    positions.push_back(index);
    if (loop.getResult(index).use_empty())
      continue;
    if (masker.isMapped(carry)) {
      exit->setOperand(index, keep(builder, active, next, carry));
      continue;
    }
    positions.back() = inits.size();
    inits.push_back(loop.getInitArgs()[index]);
    Value last = body.addArgument(carry.getType(), carry.getLoc());
    exit->insertOperands(exit->getNumOperands(),
                         select(builder, active, next, last));
  }

  builder.setInsertionPoint(loop);
  auto shared = scf::ForOp::create(builder, zero, longest, one, inits);
  shared.getRegion().takeBody(loop.getRegion());
  Values results;
  for (unsigned position : positions) {
    results.push_back(shared.getResult(position));
    masker.addMapped(results.back());
    masker.setUnchanged(results.back(), inits[position]);
  }
  replace(loop, results);
}

// scf.while (%x) { scf.condition(%mapped) %x } do { yield NEXT }
//   =>  scf.while (%x, %on) { %go = %on && %mapped; scf.condition(any(%go)) }
//       do { yield (%go ? NEXT : %x), %go }
void Predicator::predicateWhile(scf::WhileOp loop, Value mask) {
  Block &before = *loop.getBeforeBody(), &after = *loop.getAfterBody();
  scf::ConditionOp condition = loop.getConditionOp();
  Operation *exit = after.getTerminator();
  Values inits = loop.getInits();
  auto addCarry = [&](Value init) {
    inits.push_back(init);
    return before.addArgument(init.getType(), loop.getLoc());
  };
  // Hands `value` on to the next round of the carry that was added last.
  auto passOn = [&](Value value) {
    condition.getArgsMutable().append(value);
    Value passed = after.addArgument(value.getType(), loop.getLoc());
    exit->insertOperands(exit->getNumOperands(), passed);
    return passed;
  };

  Value active = addCarry(mask);
  maskBlock(before, active);
  ImplicitLocOpBuilder builder(loop.getLoc(), condition);
  Value goesOn = narrow(builder, active, condition.getCondition());
  condition.getConditionMutable().assign(buildBatchMax(builder, goesOn));
  Value activeAfter = passOn(goesOn);
  maskBlock(after, activeAfter);

  SmallVector<std::pair<unsigned, Value>> sources;
  DenseSet<Value> frozen;
  for (OpResult result : loop.getResults()) {
    unsigned position = result.getResultNumber();
    Value passed = condition.getArgs()[position];
    auto carry = dyn_cast_or_null<BlockArgument>(
        masker.findUnchangedSource(passed, &before));
    if (carry && carry.getOwner() != &before)
      carry = {};
    Value init = carry ? inits[carry.getArgNumber()] : Value();
    if (result.use_empty()) {
      sources.emplace_back(position, Value());
    } else if (carry && masker.isMapped(carry) && frozen.insert(carry).second) {
      // The carry keeps the result, once it stops changing.
      builder.setInsertionPoint(exit);
      OpOperand &next = exit->getOpOperand(carry.getArgNumber());
      next.set(
          keep(builder, activeAfter, next.get(), after.getArgument(position)));
      sources.emplace_back(position, init);
    } else {
      builder.setInsertionPoint(condition);
      sources.emplace_back(after.getNumArguments(), init);
      passOn(select(builder, active, passed,
                    addCarry(init ? init : placeholders[result])));
    }
  }

  builder.setInsertionPoint(loop);
  auto shared = scf::WhileOp::create(builder, after.getArgumentTypes(), inits);
  shared.getBefore().takeBody(loop.getBefore());
  shared.getAfter().takeBody(loop.getAfter());
  Values results;
  for (auto [position, init] : sources) {
    results.push_back(shared.getResult(position));
    masker.addMapped(results.back());
    masker.setUnchanged(results.back(), init);
  }
  replace(loop, results);
}

//===----------------------------------------------------------------------===//
// Blocks
//===----------------------------------------------------------------------===//

/// All active examples go the same way through `op`, so the mask stays.
void Predicator::maskSharedControl(Operation *op, Value mask) {
  SmallVector<Block *> blocks;
  for (Region &region : op->getRegions())
    llvm::append_range(blocks, llvm::make_pointer_range(region));
  for (Block *block : blocks)
    maskBlock(*block, mask);

  auto getSource = [&](Block *block, unsigned position) {
    return masker.findUnchangedSource(block->back().getOperand(position),
                                      block);
  };
  for (auto [position, result] : llvm::enumerate(op->getResults())) {
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      if (getSource(blocks[0], position) == loop.getRegionIterArg(position))
        masker.setUnchanged(result, loop.getInitArgs()[position]);
    } else if (isa<scf::WhileOp>(op)) {
      auto carry =
          dyn_cast_or_null<BlockArgument>(getSource(blocks[0], 1 + position));
      if (carry && carry.getOwner() == blocks[0] &&
          getSource(blocks[1], carry.getArgNumber()) ==
              blocks[1]->getArgument(position))
        masker.setUnchanged(result, op->getOperand(carry.getArgNumber()));
    } else {
      Values sources;
      for (Block *block : blocks)
        sources.push_back(getSource(block, position));
      if (llvm::all_equal(sources))
        masker.setUnchanged(result, sources.front());
    }
  }
}

void Predicator::predicate(Operation *op, Value mask) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return predicateFor(loop, mask);
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return predicateWhile(loop, mask);
  predicateBranches(op, mask);
}

void Predicator::maskBlock(Block &block, Value mask) {
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(block.without_terminator()))) {
    if (!isControlFlow(op))
      masker.maskOp(op, mask);
    else if (masker.hasMappedControl(op))
      predicate(op, mask);
    else
      maskSharedControl(op, mask);
  }
}

LogicalResult Predicator::buildPlaceholders(Batcher &batcher) {
  SmallVector<std::pair<OpResult, SmallVector<ExtentRef>>> needed;
  WalkResult walk = root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isControlFlow(op))
      return WalkResult::skip();
    if (!masker.hasMappedControl(op))
      return WalkResult::advance();
    for (OpResult result : op->getResults()) {
      SmallVector<ExtentRef> &extents = needed.emplace_back(result, 0).second;
      for (auto [axis, size] :
           llvm::enumerate(getExampleShape(result.getType()))) {
        if (ShapedType::isStatic(size))
          continue;
        std::optional<ExtentRef> extent = traceExtent(result, axis, op);
        if (!extent)
          return WalkResult::interrupt();
        extents.push_back(*extent);
      }
    }
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return batcher.decline(kMappedSize);

  for (auto &[result, extents] : needed) {
    ImplicitLocOpBuilder builder(result.getLoc(), result.getOwner());
    auto type = dyn_cast<RankedTensorType>(result.getType());
    if (!type) {
      placeholders[result] = ub::PoisonOp::create(builder, result.getType());
      continue;
    }
    Values sizes = llvm::map_to_vector(extents, [&](ExtentRef extent) {
      return buildExtent(builder, builder.getLoc(), extent);
    });
    placeholders[result] = tensor::EmptyOp::create(builder, type, sizes);
  }
  return success();
}

LogicalResult Predicator::run(Batcher &batcher) {
  if (!masker.hasMappedControl(root) || failed(buildPlaceholders(batcher)))
    return failure();
  predicate(root, buildFlag(batcher, true));
  for (Operation *op : replaced)
    op->erase();
  return success();
}

void vmap::populatePredicationRules(RewritePatternSet &patterns,
                                    CalleeCache &callees) {
  auto rule = [&](Operation *op, Batcher &batcher) {
    // Only a while loop needs the analysis to tell.
    if (!isa<scf::WhileOp>(op) &&
        llvm::none_of(op->getOperands().take_front(3), isMapped))
      return failure();
    return Predicator(op, callees).run(batcher);
  };
  for (StringRef name :
       {scf::IfOp::getOperationName(), scf::IndexSwitchOp::getOperationName(),
        scf::ForOp::getOperationName(), scf::WhileOp::getOperationName()})
    addRule(patterns, name, rule, /*benefit=*/2);
}
