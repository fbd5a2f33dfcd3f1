//===- MappedAnalysisState.cpp - The facts that the analysis keeps --------===//

#include "Analysis/MappedAnalysis.h"
#include "IR/BatchTypes.h"

using namespace mlir;
using namespace mlir::vmap;

Value MappedAnalysis::getMappedSource(Value value) const {
  if (auto found = states.find(value); found != states.end())
    return found->second.mappedSource;
  return value.getDefiningOp<ExampleOp>() ? value : Value();
}

bool MappedAnalysis::isMapped(Value value) const {
  return static_cast<bool>(getMappedSource(value));
}

bool MappedAnalysis::isRagged(Value value, int64_t axis) const {
  auto found = states.find(value);
  if (found == states.end())
    return false;
  const llvm::SmallBitVector &axes = found->second.raggedAxes;
  return axis < static_cast<int64_t>(axes.size()) && axes[axis];
}

RaggedCause MappedAnalysis::getRaggedCause(Value value) const {
  auto found = states.find(value);
  return found == states.end() ? RaggedCause() : found->second.raggedCause;
}

bool MappedAnalysis::isRagged(Value value) const {
  return getRaggedSource(value) != nullptr;
}

Operation *MappedAnalysis::getRaggedSource(Value value) const {
  return getRaggedCause(value).op;
}

bool MappedAnalysis::isCertainlyRagged(Value value) const {
  return getRaggedCause(value).isCertain;
}

bool MappedAnalysis::hasMappedControl(Operation *op) const {
  return mappedControl.contains(op);
}

bool MappedAnalysis::touchesMappedValue(Operation *op) const {
  return findMapped(op->getResults()) || findMappedInput(op);
}

/// Returns why `extent`, which `user` makes a size of, can differ, if it can.
RaggedCause MappedAnalysis::getCause(ExtentRef extent, Operation *user) const {
  if (!extent.isScalar())
    return isRagged(extent.value, extent.axis) ? getRaggedCause(extent.value)
                                               : RaggedCause();
  Value source = getMappedSource(extent.value);
  if (!source)
    return {};
  auto dim = source.getDefiningOp<tensor::DimOp>();
  return dim ? getRaggedCause(dim.getSource())
             : RaggedCause{user, /*isCertain=*/true};
}

/// Returns the source of the first of `values` that is mapped, or null.
Value MappedAnalysis::findMapped(ValueRange values) const {
  for (Value value : values)
    if (Value source = getMappedSource(value))
      return source;
  return {};
}

/// Likewise for the operands of `op` and of the ops in it.
Value MappedAnalysis::findMappedInput(Operation *op) const {
  Value source;
  op->walk<WalkOrder::PreOrder>([&](Operation *user) {
    source = findMapped(user->getOperands());
    return source ? WalkResult::interrupt() : WalkResult::advance();
  });
  return source;
}

/// Does nothing if `source` is null.
void MappedAnalysis::setMapped(ValueRange values, Value source) {
  if (!source)
    return;
  for (Value value : values) {
    State &state = states[value];
    if (state.mappedSource)
      continue;
    state.mappedSource = source;
    ++numChanges;
    if (settled.empty())
      continue;
    Operation *scope = value.getParentRegion()->getParentOp();
    for (Operation *user : value.getUsers())
      for (; user && user != scope; user = user->getParentOp())
        settled.erase(user);
  }
}

/// Does nothing if there is no cause, or if the type rules it out.
void MappedAnalysis::setRagged(Value value, int64_t axis, RaggedCause cause) {
  ArrayRef<int64_t> shape = getExampleShape(value.getType());
  if (!cause.op || ShapedType::isStatic(shape[axis]))
    return;
  setMapped(value, value);
  State &state = states[value];
  state.raggedAxes.resize(shape.size());
  bool isBetterCause = !state.raggedCause.op ||
                       (cause.isCertain && !state.raggedCause.isCertain);
  if (isBetterCause || !state.raggedAxes[axis]) {
    ++numChanges;
    // An extent reaches loops that do not use its tensor.
    settled.clear();
  }
  state.raggedAxes.set(axis);
  if (isBetterCause)
    state.raggedCause = cause;
}

/// Likewise for every axis.
void MappedAnalysis::setRagged(Value value, RaggedCause cause) {
  Type type = value.getType();
  for (int64_t axis : llvm::seq(getExampleShape(type).size()))
    setRagged(value, axis, cause);
  if (cause.op && isa<UnrankedTensorType>(type) && !isRagged(value)) {
    setMapped(value, value);
    states[value].raggedCause = cause;
    ++numChanges;
    settled.clear();
  }
}

/// For values that the examples reach on different paths through `op`.
void MappedAnalysis::setRaggedUnlessTraced(ValueRange values, Operation *op) {
  for (Value value : values) {
    if (isa<UnrankedTensorType>(value.getType()))
      setRagged(value, {op});
    for (auto [axis, size] :
         llvm::enumerate(getExampleShape(value.getType()))) {
      if (ShapedType::isStatic(size))
        continue;
      auto [entry, isNew] = traced.try_emplace({value, axis});
      if (isNew)
        entry->second = traceExtent(value, axis, op);
      setRagged(value, axis,
                entry->second ? getCause(*entry->second, op) : RaggedCause{op});
    }
  }
}

/// Lets each source flow into its target, and returns whether one changed.
bool MappedAnalysis::join(ValueRange targets, ValueRange sources) {
  size_t before = numChanges;
  for (auto [target, source] : llvm::zip_equal(targets, sources)) {
    setMapped(target, getMappedSource(source));
    if (isa<UnrankedTensorType>(target.getType()))
      setRagged(target, getRaggedCause(source));
    for (int64_t axis : llvm::seq(getExampleShape(target.getType()).size()))
      setRagged(target, axis, getCause({source, axis}, nullptr));
  }
  return numChanges != before;
}

/// Records that `source`, unless it is null, decides the path through `op`.
void MappedAnalysis::joinControl(Operation *op, Value source) {
  if (!source)
    return;
  mappedControl.insert(op);
  setMapped(op->getResults(), source);
  setRaggedUnlessTraced(op->getResults(), op);
}
