//===- MappedAnalysis.cpp - What differs between examples -----------------===//
//
// Facts only grow, and are kept from one visit of a loop to the next. A body is
// visited again only when a value that it uses has changed, so nested loops do
// not multiply the work.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"

#include "Analysis/BatchOps.h"
#include "Analysis/Collectives.h"
#include "IR/BatchTypes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

MappedAnalysis::MappedAnalysis(MapOp map, CalleeCache &callees)
    : callees(callees), map(map),
      hasSideEffects(callees.findSideEffect(map) != nullptr) {
  for (BlockArgument argument : map.getBody()->getArguments())
    if (map.getInAxis(argument.getArgNumber()))
      setMapped(argument, argument);
  visit(*map.getBody());
}

MappedAnalysis::MappedAnalysis(llvm::iterator_range<Block::iterator> ops,
                               CalleeCache &callees)
    : callees(callees), hasSideEffects(llvm::any_of(ops, [&](Operation &op) {
        return callees.findSideEffect(&op) != nullptr;
      })) {
  for (Operation &op : ops)
    visit(&op);
}

void MappedAnalysis::visit(Block &block) {
  for (Operation &op : block)
    visit(&op);
}

void MappedAnalysis::visit(Operation *op) {
  if (isBatchOp(op))
    return visitBatchOp(op);
  if (settled.contains(op))
    return;
  TypeSwitch<Operation *>(op)
      .Case<scf::IfOp, scf::IndexSwitchOp>([&](auto) { visitBranch(op); })
      .Case([&](scf::ExecuteRegionOp wrapper) {
        if (wrapper.getRegion().hasOneBlock())
          visitBranch(op);
        else
          visitOther(op);
      })
      .Case([&](scf::ForOp loop) { visitFor(loop); })
      .Case([&](scf::WhileOp loop) { visitWhile(loop); })
      .Case([&](scf::ForallOp loop) { visitForall(loop); })
      .Case([&](func::CallOp call) { visitCall(call); })
      .Case([&](MapOp nested) { visitNestedMap(nested); })
      .Case([&](tensor::DimOp dim) { visitDim(dim); })
      .Case([](ExampleOp) {})
      .Default([&](auto) { visitOther(op); });
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void MappedAnalysis::visitBranch(Operation *op) {
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    visit(region.front());
    if (auto yield = dyn_cast<scf::YieldOp>(region.front().back()))
      join(op->getResults(), yield.getOperands());
  }
  joinControl(op, findMapped(op->getOperands()));
}

void MappedAnalysis::visitFor(scf::ForOp loop) {
  setMapped(loop.getInductionVar(),
            findMapped({loop.getLowerBound(), loop.getStep()}));
  join(loop.getRegionIterArgs(), loop.getInitArgs());
  do
    visit(*loop.getBody());
  while (join(loop.getRegionIterArgs(), loop.getYieldedValues()));
  join(loop.getResults(), loop.getRegionIterArgs());
  joinControl(loop, findMapped({loop.getLowerBound(), loop.getUpperBound(),
                                loop.getStep()}));
  settled.insert(loop);
}

void MappedAnalysis::visitWhile(scf::WhileOp loop) {
  scf::ConditionOp condition = loop.getConditionOp();
  join(loop.getBeforeArguments(), loop.getInits());
  do {
    visit(*loop.getBeforeBody());
    join(loop.getAfterArguments(), condition.getArgs());
    visit(*loop.getAfterBody());
  } while (join(loop.getBeforeArguments(), loop.getYieldedValues()));
  join(loop.getResults(), condition.getArgs());
  joinControl(loop, getMappedSource(condition.getCondition()));
  settled.insert(loop);
}

/// The results are all mapped or all shared.
void MappedAnalysis::visitForall(scf::ForallOp loop) {
  Value start = findMapped(loop.getDynamicLowerBound());
  if (!start)
    start = findMapped(loop.getDynamicStep());
  if (start || findMapped(loop.getDynamicUpperBound()))
    mappedControl.insert(loop);
  setMapped(loop.getInductionVars(), start);
  join(loop.getRegionOutArgs(), loop.getOutputs());
  size_t before;
  do {
    visit(*loop.getBody());
    before = numChanges;
    Operation *writes = loop.getTerminator();
    setMapped(loop.getRegionOutArgs(),
              findMappedInput(hasMappedControl(loop) ? loop : writes));
  } while (numChanges != before);
  join(loop.getResults(), loop.getRegionOutArgs());
}

/// For regions of which nothing is known: if anything in them is mapped, so is
/// every argument of their blocks. Returns the source of that, or null.
Value MappedAnalysis::visitRegions(Operation *op) {
  bool hasBranches = llvm::any_of(op->getRegions(), [](Region &region) {
    return llvm::hasNItemsOrMore(region, 2);
  });
  Value source = findMappedInput(op);
  while (true) {
    size_t before = numChanges;
    for (Region &region : op->getRegions()) {
      for (Block &block : region) {
        if (source && !(isa<func::FuncOp>(op) && block.isEntryBlock())) {
          setMapped(block.getArguments(), source);
          for (Value argument : block.getArguments())
            setRagged(argument, {op});
        }
        visit(block);
      }
    }
    // A block may come before the one that defines its operands.
    if (numChanges == before || (source && !hasBranches))
      return source;
    if (!(source = findMappedInput(op)) && !hasBranches)
      return source;
  }
}

//===----------------------------------------------------------------------===//
// Calls
//===----------------------------------------------------------------------===//

const CalleeCache::Summary &MappedAnalysis::summarize(func::CallOp call,
                                                      func::FuncOp callee) {
  std::vector<bool> key = {hasSideEffects};
  for (Value operand : call.getOperands()) {
    key.insert(key.end(), {isMapped(operand), isRagged(operand),
                           isCertainlyRagged(operand)});
    for (int64_t axis : llvm::seq(getExampleShape(operand.getType()).size()))
      key.push_back(isRagged(operand, axis));
  }
  auto [entry, isNew] = callees.summaries.try_emplace({callee, std::move(key)});
  CalleeCache::Summary &summary = entry->second;
  if (!isNew)
    return summary;

  // As a cause, the callee stands for whatever made an operand ragged.
  MappedAnalysis inner(callees);
  inner.hasSideEffects = hasSideEffects;
  for (auto [argument, operand] :
       llvm::zip_equal(callee.getArguments(), call.getOperands())) {
    if (!isMapped(operand))
      continue;
    State state = states.lookup(operand);
    state.mappedSource = argument;
    if (state.raggedCause.op)
      state.raggedCause.op = callee;
    inner.states[argument] = state;
  }

  auto exit = dyn_cast<func::ReturnOp>(callee.front().back());
  if (exit && callee.getBody().hasOneBlock()) {
    inner.visit(callee.front());
    for (Value value : exit.getOperands()) {
      State state = inner.states.lookup(value);
      summary.results.push_back(
          {state.mappedSource, state.raggedAxes, state.raggedCause});
    }
  } else {
    inner.visitRegions(callee);
  }
  summary.mappedWrite = inner.mappedWrite;
  return summary;
}

void MappedAnalysis::visitCall(func::CallOp call) {
  func::FuncOp callee = callees.getCallee(call);
  Value source = findMapped(call.getOperands());
  if (callee &&
      callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr())) {
    // The batched version stacks its results, so they are as regular as its
    // operands.
    setMapped(call.getResults(), source);
    for (Value operand : call.getOperands())
      for (Value result : call.getResults())
        setRagged(result, {isRagged(operand) ? call.getOperation() : nullptr});
    return;
  }
  if (!callee || callee.isExternal())
    return visitOther(call);

  // In a recursion, this finds the summary that is still empty.
  const CalleeCache::Summary &summary = summarize(call, callee);
  if (!mappedWrite)
    mappedWrite = summary.mappedWrite;
  if (summary.results.empty() || callees.isRecursive(callee)) {
    if (!source && hasSideEffects && call.getNumResults() > 0)
      source = call.getResult(0);
    return joinControl(call, source);
  }

  for (auto [result, known] :
       llvm::zip_equal(call.getResults(), summary.results)) {
    if (!known.mappedSource)
      continue;
    auto argument = dyn_cast<BlockArgument>(known.mappedSource);
    setMapped(result,
              argument && argument.getOwner() == &callee.front()
                  ? getMappedSource(call.getOperand(argument.getArgNumber()))
                  : Value(result));
    RaggedCause cause = known.raggedCause;
    if (cause.op == callee) {
      cause.op = call;
      for (Value operand : call.getOperands())
        if (isRagged(operand) && isCertainlyRagged(operand) == cause.isCertain)
          cause.op = getRaggedSource(operand);
    }
    if (isa<UnrankedTensorType>(result.getType()))
      setRagged(result, cause);
    for (int64_t axis : known.raggedAxes.set_bits())
      setRagged(result, axis, cause);
  }
}

//===----------------------------------------------------------------------===//
// Maps
//===----------------------------------------------------------------------===//

void MappedAnalysis::visitNestedMap(MapOp nested) {
  nestedMaps.insert(nested);
  // Unless it is null, the size of the nested batch differs for this reason.
  RaggedCause sizeCause;
  Value sizeSource;
  for (auto [position, input, argument] :
       llvm::enumerate(nested.getInputs(), nested.getBody()->getArguments())) {
    BatchAxis batchAxis = nested.getInAxis(position);
    if (!batchAxis) {
      join(argument, input);
      continue;
    }
    setMapped(argument, getMappedSource(input));
    for (int64_t axis : llvm::seq(getExampleShape(argument.getType()).size()))
      setRagged(argument, axis,
                getCause({input, axis + (axis >= *batchAxis)}, nested));
    if (isRagged(input, *batchAxis) &&
        ShapedType::isDynamic(nested.getStaticBatchSize())) {
      sizeCause = getRaggedCause(input);
      sizeSource = getMappedSource(input);
      if (mappedControl.insert(nested).second)
        settled.clear();
    }
  }
  visit(*nested.getBody());

  setMapped(nested.getResults(), sizeSource);
  for (auto [position, result, value] :
       llvm::enumerate(nested.getResults(), nested.getYieldedValues())) {
    BatchAxis batchAxis = nested.getOutAxis(position);
    if (!batchAxis) {
      join(result, value);
      continue;
    }
    setMapped(result, getMappedSource(value));
    setRagged(result, *batchAxis, sizeCause);
    for (int64_t axis : llvm::seq(getExampleShape(value.getType()).size()))
      setRagged(result, axis + (axis >= *batchAxis),
                getCause({value, axis}, nested));
  }
}

bool MappedAnalysis::isOfThisMap(Operation *batchOp) const {
  MapOp owner = getOwningMap(batchOp);
  if (map)
    return owner == map;
  return !owner || (!getAxisName(batchOp) && !nestedMaps.contains(owner));
}

void MappedAnalysis::visitBatchOp(Operation *op) {
  OpResult result = op->getResult(0);
  if (isOfThisMap(op)) {
    if (!isa<AllGatherOp, AxisSizeOp, BatchReduceOp>(op))
      setMapped(result, result);
    return;
  }
  setMapped(result, findMapped(op->getOperands()));
  visitExtents(result);
  if (isa<AxisIndexOp>(op) || !mappedControl.contains(getOwningMap(op)))
    return;
  setMapped(result, result);
  if (isa<AllGatherOp>(op))
    setRagged(result, 0, {op});
}

//===----------------------------------------------------------------------===//
// Other ops
//===----------------------------------------------------------------------===//

void MappedAnalysis::visitDim(tensor::DimOp dim) {
  setMapped(dim.getResult(), getMappedSource(dim.getIndex()));
  Value source = dim.getSource();
  std::optional<int64_t> axis = dim.getConstantIndex();
  // The op is its own source, from which getCause finds the tensor.
  if (axis && *axis >= 0 && isa<RankedTensorType>(source.getType())
          ? isRagged(source, *axis)
          : isRagged(source))
    setMapped(dim.getResult(), dim);
}

void MappedAnalysis::visitMemoryEffects(Operation *op) {
  bool isUnrepeatable = hasSideEffects && callees.findSideEffect(op);
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto interface = dyn_cast<MemoryEffectOpInterface>(op))
    interface.getEffects(effects);
  for (const MemoryEffects::EffectInstance &effect : effects) {
    Value memory = effect.getValue();
    if (memory && !isa<BaseMemRefType>(memory.getType()))
      continue;
    if (isa<MemoryEffects::Read>(effect.getEffect()))
      isUnrepeatable |= hasSideEffects;
    else if (isa<MemoryEffects::Allocate>(effect.getEffect()))
      isUnrepeatable = true;
    else if (memory && !mappedWrite && !isMapped(getViewedBuffer(memory)) &&
             findMappedInput(op))
      mappedWrite = op;
  }
  if (isUnrepeatable)
    for (Value result : op->getResults())
      setMapped(result, result);
}

void MappedAnalysis::visitExtents(OpResult result) {
  Operation *op = result.getOwner();
  auto inheritFromOperands = [&] {
    for (Value operand : op->getOperands())
      setRagged(result, getRaggedCause(operand));
  };
  // A cast keeps the shape, also to or from an unknown rank.
  if (isa<tensor::CastOp>(op) &&
      (isa<UnrankedTensorType>(result.getType()) ||
       isa<UnrankedTensorType>(op->getOperand(0).getType())))
    return inheritFromOperands();
  if (isa<UnrankedTensorType>(result.getType()))
    return setRagged(result, {op});

  for (auto [axis, size] : llvm::enumerate(getExampleShape(result.getType()))) {
    if (ShapedType::isStatic(size))
      continue;
    std::optional<ExtentSources> sources = getExtentSources(result, axis);
    if (!sources) {
      setRagged(result, axis, {op});
      continue;
    }
    for (ExtentRef source : sources->refs)
      setRagged(result, axis, getCause(source, op));
  }
}

void MappedAnalysis::visitOther(Operation *op) {
  Value source =
      op->getNumRegions() ? visitRegions(op) : findMapped(op->getOperands());
  bool runsOnEachElement = isa<linalg::LinalgOp, tensor::GenerateOp,
                               tensor::PadOp, scf::InParallelOp>(op);
  if (source && op->getNumRegions() && !runsOnEachElement)
    mappedControl.insert(op);
  setMapped(op->getResults(), source);
  visitMemoryEffects(op);
  for (OpResult result : op->getResults())
    if (isMapped(result))
      visitExtents(result);
}
