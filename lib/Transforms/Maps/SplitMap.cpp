//===- SplitMap.cpp - Cutting a map where its examples meet ---------------===//
//
//   map(%xs) { %y = f(%x); %s = batch_reduce %y; %t = g(%s); yield h(%y, %t) }
//     => %ys, %s = map(%xs) { %y = f(%x); yield %y, batch_reduce %y }
//        %t = g(%s)
//        map(%ys) { yield h(%y, %t) }
//
// Each new map is a *stage*. An all_gather ends one, and is the stack that it
// gives; the operand of an own_row is a stack for the next. Control flow around
// a collective moves outside the stages, and carries whole batches.
//
// Shared work moves in front of its stage, unless it could trap and follows an
// assertion there. It is then *guarded*: the stage keeps it, and a copy after
// the stage serves the rest of the code.
//
//===----------------------------------------------------------------------===//

#include "Analysis/Collectives.h"
#include "Analysis/Hazards.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "Transforms/Maps/SplitPlan.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

llvm::SetVector<Value> vmap::getUsedValues(Operation *op) {
  llvm::SetVector<Value> used;
  used.insert_range(op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), used);
  return used;
}

namespace {
/// A value and a batch axis: one to stack it along, or one that it has.
struct Stack {
  Value value;
  BatchAxis axis;
};

class Splitter {
public:
  Splitter(RewriterBase &rewriter, MapOp map, SplitPlan &plan,
           EmitErrorAtFn emitError)
      : rewriter(rewriter), map(map), plan(plan), emitError(emitError),
        batchSize(buildBatchSize(rewriter, map)),
        staticSize(map.getStaticBatchSize()),
        hasSideEffects(plan.callees.findSideEffect(map) != nullptr) {}

  /// Builds what replaces the results of the map.
  FailureOr<SmallVector<Value>> run();

  SmallVector<MapOp> stages;

private:
  /// Returns whether `value` waits for the stage that is being gathered.
  bool isLate(Value value) { return late.contains(value); }
  bool isGuarded(Value value) {
    return guardedOps.contains(value.getDefiningOp());
  }
  bool isLocal(Value value) {
    return stacks.contains(value) ||
           (stageOps.contains(value.getDefiningOp()) && !isLate(value) &&
            !isGuarded(value));
  }
  Type getStackType(Stack stack) {
    Type type = stack.value.getType();
    return stack.axis ? getBatchedType(type, *stack.axis, staticSize) : type;
  }
  /// Carries and results of control flow are stacked along axis 0.
  Stack getCarry(Value value) {
    return {value, plan.analysis.isMapped(value) ? BatchAxis(0) : std::nullopt};
  }
  void bind(Stack original, Value built) {
    if (original.axis)
      stacks[original.value] = {built, original.axis};
    else
      shared.map(original.value, built);
  }

  bool mustStartStage(Operation *op);
  LogicalResult checkStackable(Value value);
  MapOp buildStage(ArrayRef<Stack> outputs);
  FailureOr<SmallVector<Value>> finishStage(ArrayRef<Stack> wanted = {});
  FailureOr<SmallVector<Value>> finishStageFor(Operation *user);
  LogicalResult addOps(Block &block);
  LogicalResult add(Operation *op);
  LogicalResult addDim(tensor::DimOp dim);
  LogicalResult addControlFlow(Operation *op);
  LogicalResult addGather(AllGatherOp gather);
  LogicalResult addOwnRow(OwnRowOp row);

  RewriterBase &rewriter;
  MapOp map;
  SplitPlan &plan;
  EmitErrorAtFn emitError;
  OpFoldResult batchSize;
  int64_t staticSize;
  bool hasSideEffects;

  /// What the values of the body have become outside.
  IRMapping shared;
  DenseMap<Value, Stack> stacks;
  /// The stage that is being gathered, and the shared ops that must follow it.
  llvm::SetVector<Operation *> stageOps;
  SmallVector<Operation *> lateOps;
  DenseSet<Value> late;
  DenseSet<Operation *> guardedOps;
  bool stageMayFail = false;
};
} // namespace

/// Returns whether `op` makes a value that cannot pass from stage to stage,
/// while the wait for a reduction still lies ahead. If nothing of that kind is
/// live yet, the examples had better wait now.
bool Splitter::mustStartStage(Operation *op) {
  auto isFleeting = [&](Value value) {
    return !isStackableType(value.getType()) || plan.analysis.isRagged(value);
  };
  auto isLive = [&](Value value) {
    return llvm::any_of(value.getUsers(), [&](Operation *user) {
      user = op->getBlock()->findAncestorOpInBlock(*user);
      return !user->isBeforeInBlock(op) && !isa<YieldOp>(user);
    });
  };
  auto leavesFleeting = [&](Operation *earlier) {
    return llvm::any_of(earlier->getResults(), [&](Value result) {
      return isFleeting(result) && isLive(result);
    });
  };
  return llvm::any_of(op->getResults(), isFleeting) &&
         llvm::any_of(late, isLive) &&
         llvm::none_of(llvm::reverse(stageOps), leavesFleeting);
}

LogicalResult Splitter::checkStackable(Value value) {
  bool isRagged = plan.analysis.isCertainlyRagged(value);
  if (isStackableType(value.getType()) && !isRagged)
    return success();
  return emitError(value.getLoc())
         << "each example would have to keep this " << value.getType()
         << " while it waits for the others, but "
         << (isRagged ? "its size differs between examples"
                      : "only numbers and ranked tensors can be kept")
         << "; finish with it before the batch reduction";
}

/// An output with no axis is a reduction.
MapOp Splitter::buildStage(ArrayRef<Stack> outputs) {
  llvm::SetVector<Value> used;
  for (Operation *op : stageOps)
    used.set_union(getUsedValues(op));
  for (const Stack &output : outputs)
    used.insert(output.value);

  Location loc = map.getLoc();
  auto body = std::make_unique<Block>();
  IRMapping mapping;
  SmallVector<Value> inputs;
  SmallVector<BatchAxis> inAxes;
  for (Value value : used) {
    auto stack = stacks.find(value);
    if (stack == stacks.end()) {
      mapping.map(value, shared.lookupOrDefault(value));
      continue;
    }
    inputs.push_back(stack->second.value);
    inAxes.push_back(stack->second.axis);
    mapping.map(value, body->addArgument(value.getType(), value.getLoc()));
  }
  // Only an operand can tell a dynamic batch size.
  if (inputs.empty() && ShapedType::isDynamic(staticSize)) {
    Type unused = rewriter.getI8Type();
    inputs.push_back(tensor::EmptyOp::create(rewriter, loc, batchSize, unused));
    inAxes.push_back(0);
    body->addArgument(unused, loc);
  }

  auto stage = MapOp::create(
      rewriter, loc,
      llvm::map_to_vector(outputs,
                          [&](Stack output) { return getStackType(output); }),
      inputs, inAxes,
      llvm::map_to_vector(outputs, [](Stack output) { return output.axis; }));
  if (ShapedType::isStatic(staticSize))
    stage.setAxisSize(staticSize);
  stage.getRegion().push_back(body.release());

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointToStart(stage.getBody());
  for (Operation *op : stageOps) {
    Operation *copy = rewriter.clone(*op, mapping);
    if (plan.isOwnReduction(op))
      cast<BatchReduceOp>(copy).removeAxisNameAttr();
  }
  YieldOp::create(rewriter, loc,
                  llvm::map_to_vector(outputs, [&](Stack output) {
                    return mapping.lookup(output.value);
                  }));
  return stages.emplace_back(stage);
}

/// Builds the gathered stage and the shared ops after it, and returns `wanted`.
FailureOr<SmallVector<Value>> Splitter::finishStage(ArrayRef<Stack> wanted) {
  if (llvm::any_of(wanted,
                   [&](Stack one) { return one.axis && isLate(one.value); }) &&
      failed(finishStage()))
    return failure();

  SmallVector<Stack> outputs;
  auto findOutput = [&](Stack one) {
    return llvm::find_if(outputs, [&](Stack output) {
      return output.value == one.value && output.axis == one.axis;
    });
  };
  DenseSet<Value> stacked;
  for (Stack one : wanted) {
    if (!one.axis || stacks.lookup(one.value).axis == one.axis ||
        findOutput(one) != outputs.end())
      continue;
    outputs.push_back(one);
    stacked.insert(one.value);
  }
  for (Operation *op : stageOps) {
    auto isUsedLater = [&](Operation *user) {
      return !stageOps.contains(op->getBlock()->findAncestorOpInBlock(*user));
    };
    for (Value result : op->getResults())
      if (plan.isOwnReduction(op))
        outputs.push_back({result, std::nullopt});
      else if (!stacked.contains(result) && !isGuarded(result) &&
               llvm::any_of(result.getUsers(), isUsedLater))
        outputs.push_back({result, 0});
  }
  for (Stack output : outputs)
    if (failed(checkStackable(output.value)))
      return failure();

  MapOp stage;
  if (!stageOps.empty() || !outputs.empty()) {
    stage = buildStage(outputs);
    // What was only moved or broadcast for `wanted` keeps its first form.
    for (auto [output, result] : llvm::zip_equal(outputs, stage.getResults()))
      if (stageOps.contains(output.value.getDefiningOp()) &&
          !isGuarded(output.value))
        bind(output, result);
  }
  for (Operation *op : lateOps)
    rewriter.clone(*op, shared);
  stageOps.clear();
  lateOps.clear();
  late.clear();
  guardedOps.clear();
  stageMayFail = false;

  SmallVector<Value> built;
  for (Stack one : wanted) {
    assert((one.axis || !stacks.contains(one.value)) &&
           "the plan has missed a shared value");
    Value value = shared.lookupOrDefault(one.value);
    if (const Stack *output = findOutput(one); output != outputs.end())
      value = stage.getResult(output - outputs.begin());
    else if (one.axis)
      value = stacks.at(one.value).value;
    built.push_back(
        buildCast(rewriter, map.getLoc(), value, getStackType(one)));
  }
  return built;
}

/// Returns the new operands of control flow, or of its terminator.
FailureOr<SmallVector<Value>> Splitter::finishStageFor(Operation *user) {
  SmallVector<Stack> wanted;
  for (OpOperand &operand : user->getOpOperands()) {
    Value target = getFlowTarget(operand);
    if (target && getCarry(target).axis && failed(checkStackable(target)))
      return failure();
    wanted.push_back(
        {operand.get(), target ? getCarry(target).axis : std::nullopt});
  }
  return finishStage(wanted);
}

LogicalResult Splitter::addControlFlow(Operation *op) {
  FailureOr<SmallVector<Value>> operands = finishStageFor(op);
  if (failed(operands))
    return failure();
  Operation *copy = rewriter.insert(op->cloneWithoutRegions());
  copy->setOperands(*operands);

  auto bindCarries = [&](ValueRange originals, ValueRange copies) {
    for (auto [original, built] : llvm::zip_equal(originals, copies)) {
      if (getCarry(original).axis && failed(checkStackable(original)))
        return failure();
      built.setType(getStackType(getCarry(original)));
      bind(getCarry(original), built);
    }
    return success();
  };
  OpBuilder::InsertionGuard guard(rewriter);
  for (auto [from, to] :
       llvm::zip_equal(op->getRegions(), copy->getRegions())) {
    if (from.empty())
      continue;
    Block *block = rewriter.createBlock(&to);
    for (Value argument : from.getArguments())
      block->addArgument(argument.getType(), argument.getLoc());
    Operation *exit = from.front().getTerminator();
    if (failed(bindCarries(from.getArguments(), block->getArguments())) ||
        failed(addOps(from.front())) || failed(operands = finishStageFor(exit)))
      return failure();
    rewriter.clone(*exit)->setOperands(*operands);
  }
  return bindCarries(op->getResults(), copy->getResults());
}

/// Takes the extent from the stack of the tensor.
LogicalResult Splitter::addDim(tensor::DimOp dim) {
  if ((!stacks.contains(dim.getSource()) || isLate(dim.getIndex()) ||
       isGuarded(dim.getIndex())) &&
      failed(finishStage()))
    return failure();
  auto [batched, batchAxis] = stacks.at(dim.getSource());
  ImplicitLocOpBuilder builder(dim.getLoc(), rewriter);
  Value axis = shared.lookupOrDefault(Value(dim.getIndex()));
  Value isPast = builder.createOrFold<arith::CmpIOp>(
      arith::CmpIPredicate::sge, axis,
      arith::ConstantIndexOp::create(builder, *batchAxis));
  Value next = builder.createOrFold<arith::AddIOp>(
      axis, arith::ConstantIndexOp::create(builder, 1));
  axis = builder.createOrFold<arith::SelectOp>(isPast, next, axis);
  shared.map(dim.getResult(),
             builder.createOrFold<tensor::DimOp>(batched, axis));
  return success();
}

LogicalResult Splitter::addGather(AllGatherOp gather) {
  FailureOr<SmallVector<Value>> stack =
      finishStage(Stack{gather.getInput(), 0});
  if (failed(stack))
    return failure();
  shared.map(gather.getResult(), buildCast(rewriter, gather.getLoc(),
                                           stack->front(), gather.getType()));
  return success();
}

LogicalResult Splitter::addOwnRow(OwnRowOp row) {
  Value rows = row.getRows();
  if ((isLate(rows) || isGuarded(rows)) && failed(finishStage()))
    return failure();
  Stack result = {row, 0};
  bind(result, buildCast(rewriter, row.getLoc(), shared.lookupOrDefault(rows),
                         getStackType(result)));
  return success();
}

LogicalResult Splitter::add(Operation *op) {
  if (auto gather = dyn_cast<AllGatherOp>(op);
      gather && plan.isOwnCollective(op))
    return addGather(gather);
  if (auto row = dyn_cast<OwnRowOp>(op); row && plan.isOwnCollective(op))
    return addOwnRow(row);
  if (plan.mustLeave(op)) {
    auto dim = dyn_cast<tensor::DimOp>(op);
    return dim ? addDim(dim) : addControlFlow(op);
  }

  llvm::SetVector<Value> used = getUsedValues(op);
  bool isReduction = plan.isOwnReduction(op);
  bool isShared =
      !isReduction && !plan.analysis.touchesMappedValue(op) &&
      llvm::none_of(used, [&](Value value) { return isLocal(value); }) &&
      !plan.callees.findSideEffect(op);
  if (llvm::any_of(used, [&](Value value) { return isLate(value); })) {
    // An assertion must stay ahead of the ops that it guards.
    if (isShared && !mayFail(op)) {
      lateOps.push_back(op);
      late.insert_range(op->getResults());
      return success();
    }
    if (failed(finishStage()))
      return failure();
  }
  if (!isShared && mustStartStage(op) && failed(finishStage()))
    return failure();
  if (isShared) {
    if (llvm::none_of(used, [&](Value value) { return isGuarded(value); }) &&
        (!stageMayFail || isHarmless(op))) {
      rewriter.clone(*op, shared);
      return success();
    }
    guardedOps.insert(op);
    if (op->getNumResults() > 0)
      lateOps.push_back(op);
  }

  stageOps.insert(op);
  stageMayFail = stageMayFail || mayFail(op);
  if (!isReduction)
    return success();
  late.insert(op->getResult(0));
  // Otherwise nobody can tell that some examples run ahead.
  return hasSideEffects ? LogicalResult(finishStage()) : success();
}

LogicalResult Splitter::addOps(Block &block) {
  for (Operation &op : block.without_terminator())
    if (failed(add(&op)))
      return failure();
  return success();
}

FailureOr<SmallVector<Value>> Splitter::run() {
  for (auto [position, input, argument] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArguments()))
    bind({argument, map.getInAxis(position)}, input);
  if (failed(addOps(*map.getBody())))
    return failure();
  SmallVector<Stack> wanted;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    wanted.push_back({value, map.getOutAxis(position)});
  return finishStage(wanted);
}

FailureOr<SmallVector<MapOp>> vmap::splitUnguarded(RewriterBase &rewriter,
                                                   MapOp map,
                                                   EmitErrorAtFn emitError) {
  // Everything is built in a draft, which a failure throws away.
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(map);
  auto draft =
      scf::ExecuteRegionOp::create(rewriter, map.getLoc(), TypeRange());
  Block *block = rewriter.createBlock(&draft.getRegion());
  auto copy = cast<MapOp>(rewriter.clone(*map));
  auto giveUp = [&] {
    rewriter.eraseOp(draft);
    return failure();
  };

  buildCheckedBatchSize(rewriter, copy);
  FailureOr<std::unique_ptr<SplitPlan>> plan =
      SplitPlan::prepare(rewriter, copy);
  if (failed(plan))
    return giveUp();
  rewriter.setInsertionPoint(copy);
  Splitter splitter(rewriter, copy, **plan, emitError);
  FailureOr<SmallVector<Value>> results = splitter.run();
  if (failed(results))
    return giveUp();
  for (auto [result, type] : llvm::zip_equal(*results, map.getResultTypes()))
    result = buildCast(rewriter, map.getLoc(), result, type);

  rewriter.eraseOp(copy);
  rewriter.inlineBlockBefore(block, map);
  rewriter.eraseOp(draft);
  rewriter.replaceOp(map, *results);
  return splitter.stages;
}
