//===- TraceExtent.cpp - Proofs that two extents are equal ----------------===//
//
// An extent equals a target if every path backwards from it, through copies and
// control flow, ends in something known to equal the target. Paths that go
// round a loop need no check: by induction, they add no new value.
//
//===----------------------------------------------------------------------===//

#include "IR/BatchTypes.h"
#include "IR/Extents.h"
#include "IR/RaggedAxes.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

using MaybeExtent = std::optional<ExtentRef>;
using Key = std::pair<Value, int64_t>;

static std::optional<int64_t> getConstantExtent(ExtentRef extent) {
  if (extent.isScalar())
    return getConstantIntValue(extent.value);
  int64_t size = getExampleShape(extent.value.getType())[extent.axis];
  return ShapedType::isStatic(size) ? std::optional(size) : std::nullopt;
}

/// Equal constants have the same key.
static Key getIdentity(ExtentRef extent) {
  std::optional<int64_t> constant = getConstantExtent(extent);
  return constant ? Key(Value(), *constant) : extent.getKey();
}

static Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentBlock()->getParentOp();
}

static bool isLosslessCast(Operation *op) {
  auto isWide = [](Type type) { return type.isIndex() || type.isInteger(64); };
  return isa_and_nonnull<arith::IndexCastOp>(op) &&
         isWide(op->getOperand(0).getType()) &&
         isWide(op->getResult(0).getType());
}

static MaybeExtent getQueriedExtent(tensor::DimOp dim) {
  auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
  std::optional<int64_t> axis = dim.getConstantIndex();
  if (!type || !axis || *axis < 0 || *axis >= type.getRank())
    return std::nullopt;
  return ExtentRef{dim.getSource(), *axis};
}

/// Returns the values that flow into `value`, a result or block argument of an
/// scf op. Returns none for any other value.
static SmallVector<Value> getIncomingValues(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  unsigned position = argument ? argument.getArgNumber()
                               : cast<OpResult>(value).getResultNumber();
  Operation *op = getOwner(value);
  if (auto loop = dyn_cast<scf::ForOp>(op)) {
    if (value == loop.getInductionVar())
      return {};
    position -= argument ? 1 : 0;
    return {loop.getInitArgs()[position], loop.getYieldedValues()[position]};
  }
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    if (argument && argument.getOwner() == loop.getBeforeBody())
      return {loop.getInits()[position], loop.getYieldedValues()[position]};
    return {loop.getConditionOp().getArgs()[position]};
  }
  if (auto loop = dyn_cast<scf::ForallOp>(op)) {
    if (!argument || position < loop.getRank())
      return {};
    return {loop.getOutputs()[position - loop.getRank()]};
  }
  SmallVector<Value> incoming;
  if (!argument && isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op))
    for (Region &region : op->getRegions())
      for (scf::YieldOp yield : region.getOps<scf::YieldOp>())
        incoming.push_back(yield.getOperand(position));
  return incoming;
}

/// Returns where an extent of an argument or result of `map` comes from.
static MaybeExtent crossMap(MapOp map, ExtentRef extent) {
  if (hasRaggedAxis(map))
    return std::nullopt;
  if (auto argument = dyn_cast<BlockArgument>(extent.value)) {
    Value input = map.getInputs()[argument.getArgNumber()];
    BatchAxis batchAxis = map.getInAxis(argument.getArgNumber());
    if (batchAxis && extent.isScalar())
      return std::nullopt;
    return ExtentRef{input,
                     extent.axis + (batchAxis && extent.axis >= *batchAxis)};
  }
  unsigned position = cast<OpResult>(extent.value).getResultNumber();
  BatchAxis batchAxis = map.getOutAxis(position);
  if (batchAxis != extent.axis)
    return ExtentRef{map.getYieldedValues()[position],
                     extent.axis - (batchAxis && extent.axis > *batchAxis)};
  for (auto [position, input] : llvm::enumerate(map.getInputs()))
    if (BatchAxis axis = map.getInAxis(position))
      return ExtentRef{input, *axis};
  return std::nullopt;
}

/// Returns whether `op` has run whenever `scope` starts.
static bool runsBefore(Operation *op, Operation *scope) {
  Operation *ancestor = op->getBlock()->findAncestorOpInBlock(*scope);
  return ancestor && op->isBeforeInBlock(ancestor);
}

/// Returns an assertion in front of `scope` that implies `condition`, or null.
static Operation *findAssertion(Value condition, Operation *scope) {
  for (Operation *user : condition.getUsers()) {
    if (isa<cf::AssertOp>(user) && runsBefore(user, scope))
      return user;
    if (isa<arith::AndIOp>(user))
      if (Operation *assertion = findAssertion(user->getResult(0), scope))
        return assertion;
  }
  return nullptr;
}

namespace {
/// The extents that are known to equal one another when a scope starts.
struct EqualExtents {
  DenseSet<Key> members;
  /// The assertions that this rests on.
  SmallVector<Operation *> assertions;
};

class Tracer {
public:
  MaybeExtent trace(ExtentRef start, Operation *scope);

private:
  SmallVector<ExtentRef, 2> getPredecessors(ExtentRef extent);
  MaybeExtent crossCall(func::CallOp call, ExtentRef extent);
  EqualExtents findEqual(ArrayRef<ExtentRef> seeds, Operation *scope);
  MaybeExtent findCounterexample(ArrayRef<ExtentRef> starts,
                                 const EqualExtents &equal, Operation *scope);

  /// The argument that an extent returned by a function equals.
  DenseMap<Key, MaybeExtent> returned;
};
} // namespace

MaybeExtent Tracer::crossCall(func::CallOp call, ExtentRef extent) {
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      call, call.getCalleeAttr());
  if (!callee || !callee.getBody().hasOneBlock() ||
      !isa<func::ReturnOp>(callee.front().back()))
    return std::nullopt;
  ExtentRef inner = {callee.front().back().getOperand(
                         cast<OpResult>(extent.value).getResultNumber()),
                     extent.axis};
  // The placeholder ends a recursion.
  if (returned.try_emplace(inner.getKey()).second) {
    MaybeExtent traced = trace(inner, callee);
    returned[inner.getKey()] = traced;
  }
  MaybeExtent argument = returned[inner.getKey()];
  if (!argument)
    return std::nullopt;
  return ExtentRef{
      call.getOperand(cast<BlockArgument>(argument->value).getArgNumber()),
      argument->axis};
}

/// `extent` equals one of these. There are none if it is constant or computed.
SmallVector<ExtentRef, 2> Tracer::getPredecessors(ExtentRef extent) {
  if (getConstantExtent(extent))
    return {};
  Operation *op = getOwner(extent.value);
  auto result = dyn_cast<OpResult>(extent.value);

  MaybeExtent only;
  if (auto dim = dyn_cast<tensor::DimOp>(op)) {
    only = getQueriedExtent(dim);
  } else if (isLosslessCast(op)) {
    only = ExtentRef{op->getOperand(0)};
  } else if (auto map = dyn_cast<MapOp>(op)) {
    only = crossMap(map, extent);
  } else if (auto call = dyn_cast<func::CallOp>(op)) {
    only = crossCall(call, extent);
  } else if (result && !extent.isScalar()) {
    std::optional<ExtentSources> sources =
        getExtentSources(result, extent.axis);
    if (sources && sources->isCopy)
      only = sources->refs.front();
  }
  if (only)
    return {*only};
  return llvm::map_to_vector<2>(
      getIncomingValues(extent.value),
      [&](Value incoming) { return ExtentRef{incoming, extent.axis}; });
}

EqualExtents Tracer::findEqual(ArrayRef<ExtentRef> seeds, Operation *scope) {
  EqualExtents equal;
  DenseSet<Key> visited;
  SmallVector<ExtentRef> pending(seeds);
  while (!pending.empty()) {
    ExtentRef extent = pending.pop_back_val();
    if (!visited.insert(extent.getKey()).second)
      continue;
    equal.members.insert(getIdentity(extent));
    if (auto sources = getPredecessors(extent); sources.size() == 1)
      pending.push_back(sources.front());

    for (OpOperand &use : extent.value.getUses()) {
      Operation *user = use.getOwner();
      auto dim = dyn_cast<tensor::DimOp>(user);
      MaybeExtent queried = dim ? getQueriedExtent(dim) : std::nullopt;
      if (isLosslessCast(user) ||
          (queried && queried->getKey() == extent.getKey()))
        pending.push_back({user->getResult(0)});

      auto compare = dyn_cast<arith::CmpIOp>(user);
      if (!compare || compare.getPredicate() != arith::CmpIPredicate::eq)
        continue;
      if (Operation *assertion = findAssertion(compare, scope)) {
        equal.assertions.push_back(assertion);
        pending.push_back({compare->getOperand(1 - use.getOperandNumber())});
      }
    }
  }
  return equal;
}

/// Returns the end of a path from `starts` that avoids `equal`.
MaybeExtent Tracer::findCounterexample(ArrayRef<ExtentRef> starts,
                                       const EqualExtents &equal,
                                       Operation *scope) {
  DenseSet<Key> visited;
  SmallVector<ExtentRef> pending(starts);
  while (!pending.empty()) {
    ExtentRef extent = pending.pop_back_val();
    if (equal.members.contains(getIdentity(extent)) ||
        !visited.insert(extent.getKey()).second)
      continue;
    SmallVector<ExtentRef, 2> sources = getPredecessors(extent);
    // An assertion in a loop around the scope says nothing of earlier rounds.
    Operation *owner = getOwner(extent.value);
    bool leavesRound = sources.size() > 1 && owner->isProperAncestor(scope) &&
                       llvm::any_of(equal.assertions, [&](Operation *op) {
                         return owner->isProperAncestor(op->getParentOp());
                       });
    if (sources.empty() || leavesRound)
      return extent;
    pending.append(sources);
  }
  return std::nullopt;
}

MaybeExtent Tracer::trace(ExtentRef start, Operation *scope) {
  auto isOutside = [&](Value value) {
    if (!scope->isAncestor(getOwner(value)))
      return true;
    return isa<func::FuncOp>(scope) && isa<BlockArgument>(value) &&
           value.getParentBlock() == &scope->getRegion(0).front();
  };

  SmallVector<ExtentRef> outside, leaves, pending = {start};
  DenseSet<Key> visited;
  while (!pending.empty()) {
    ExtentRef extent = pending.pop_back_val();
    if (!visited.insert(extent.getKey()).second)
      continue;
    bool isLeaf = isOutside(extent.value);
    if (isLeaf)
      outside.push_back(extent);
    else if (auto sources = getPredecessors(extent); !sources.empty())
      pending.append(sources);
    else
      isLeaf = true;
    if (isLeaf)
      leaves.push_back(extent);
  }

  const auto *answer = llvm::find_if(outside, [](ExtentRef extent) {
    return !extent.isScalar() || extent.value.getType().isIndex();
  });
  if (answer == outside.end())
    return std::nullopt;
  if (leaves.size() == 1)
    return *answer;

  // The common value is a leaf, or else lies behind earlier control flow.
  auto refute = [&](ExtentRef target) {
    return findCounterexample(leaves, findEqual(target, scope), scope);
  };
  MaybeExtent origin;
  for (ExtentRef leaf : outside)
    if (origin = refute(leaf); !origin)
      return *answer;
  return refute(*origin) ? std::nullopt : MaybeExtent(*answer);
}

MaybeExtent vmap::traceExtent(Value value, int64_t axis, Operation *scope) {
  return Tracer().trace({value, axis}, scope);
}
