//===- Groups.cpp - Examples that choose alike run together ---------------===//
//
//   vmap.map { A; %w = %experts[%key]; B }
//     ->  for each chunk:  %keys = vmap.map { A }
//           for each %key there:  vmap.map(its examples) { %w = ...; B }
//
// Within a group the key is shared. So then are the weights that it picks, or
// the branch that it takes, and each group makes one matrix product.
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Schedule/Cut.h"
#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
/// The op of a map's body at which the examples part, by their `key`.
struct Fork {
  Operation *op;
  Value key;
  double numGroups;
  /// The other mapped values that are used from there on.
  SetVector<Value> live = {};
};
} // namespace

static bool goesIntoProduct(Value weights) {
  return llvm::any_of(weights.getUsers(), [](Operation *user) {
    if (isa<linalg::TransposeOp, tensor::CastOp, tensor::CollapseShapeOp,
            tensor::ExpandShapeOp>(user))
      return goesIntoProduct(user->getResult(0));
    return isProduct(user);
  });
}

/// Returns a fork if knowing the key of `op` would make weights shared, or
/// spare the examples a product that they do not need.
static std::optional<Fork> matchFork(Operation *op,
                                     const MappedAnalysis &analysis) {
  auto isMapped = [&](Value value) { return analysis.isMapped(value); };
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(op)) {
    auto keys = llvm::filter_to_vector(op->getOperands(), isMapped);
    if (keys.size() != 1 || !llvm::is_contained(slice.getOffsets(), keys[0]) ||
        cost::estimateElements(slice) < cost::kMinGroupedWeights ||
        !goesIntoProduct(slice))
      return std::nullopt;
    return Fork{op, keys[0],
                cost::estimateElements(slice.getSource()) /
                    cost::estimateElements(slice)};
  }
  if (!isa<scf::IfOp, scf::IndexSwitchOp>(op) || !isMapped(op->getOperand(0)) ||
      countSharedWeights(op, analysis) < cost::kMinGroupedWeights)
    return std::nullopt;
  return Fork{op, op->getOperand(0),
              std::max<double>(op->getNumRegions(), cost::kGroupsPerBranch)};
}

/// Leaves `refusal` empty if there is nothing to group by.
static FailureOr<Fork> findFork(MapOp map, const MappedAnalysis &analysis,
                                Refusal &refusal) {
  Block *body = map.getBody();
  std::optional<Fork> fork;
  for (auto op = body->begin(); op != body->end() && !fork; ++op)
    fork = matchFork(&*op, analysis);
  if (!fork)
    return failure();
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();

  FailureOr<SetVector<Value>> live =
      findLiveValues(fork->op, analysis, refusal);
  if (failed(live))
    return failure();
  for (Value result : map.getYieldedValues())
    if (failed(checkCanBeSetAside(result, refusal)))
      return failure();
  fork->live = std::move(*live);
  fork->live.remove(fork->key);
  return *fork;
}

static LogicalResult refuseWithoutFork(MapOp map, Refusal &refusal) {
  return refusal.refuse(map.getLoc(), "no branch or slice chooses the weights "
                                      "of a large product");
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  MapOp map = request.original;
  CalleeCache callees;
  FailureOr<Fork> fork = findFork(map, MappedAnalysis(map, callees), refusal);
  if (failed(fork))
    return request.wanted ? refuseWithoutFork(map, refusal) : failure();
  double bytes = 1;
  for (Value value : fork->live)
    bytes += estimateBytes(value);
  int64_t size =
      std::clamp<double>(std::min(cost::kUsesPerWeight * fork->numGroups,
                                  cost::kMaxGroupedBytes / bytes),
                         2, cost::kMaxChunkSize);
  if (request.wanted && request.wanted.getSize())
    size = request.wanted.getSize();
  return ScheduleAttr::get(map.getContext(), StrategyKind::Groups, size);
}

namespace {
class GroupBuilder {
public:
  GroupBuilder(MapOp map, const MappedAnalysis &analysis, const Fork &fork)
      : b(map.getLoc(), map), map(map), analysis(analysis), fork(fork),
        total(buildBatchSize(b, map)) {}
  Values build();

private:
  MapOp buildBefore();
  MapOp buildGroup(Value key, Value members, Scalar count);
  Value copyExamples(Value source, Value target, int64_t axis, Scalar count,
                     function_ref<std::pair<Scalar, Scalar>(Scalar)> getPlaces);

  FormulaBuilder b;
  MapOp map;
  const MappedAnalysis &analysis;
  const Fork &fork;
  OpFoldResult total;
  /// Each live value, and the key, for all examples.
  DenseMap<Value, std::pair<Value, int64_t>> batches;
};
} // namespace

/// Copies `count` examples, each from and to where `getPlaces` says.
Value GroupBuilder::copyExamples(
    Value source, Value target, int64_t axis, Scalar count,
    function_ref<std::pair<Scalar, Scalar>(Scalar)> getPlaces) {
  auto copyOne = [&](Scalar i, ArrayRef<Scalar> carried) {
    auto [from, to] = getPlaces(i);
    return Scalars{b.wrap(copyExample(b, axis, source, from.getValue(),
                                      carried[0].getValue(), to.getValue()))};
  };
  return b.loop(0, count, b.wrap(target), copyOne)[0].getValue();
}

/// Builds the map of all that comes before the fork.
MapOp GroupBuilder::buildBefore() {
  Values computed = {fork.key};
  for (Value value : fork.live) {
    auto argument = dyn_cast<BlockArgument>(value);
    if (argument)
      batches[value] = {map.getInputs()[argument.getArgNumber()],
                        *map.getInAxis(argument.getArgNumber())};
    else
      computed.push_back(value);
  }
  MapOp before = buildMapBefore(b, fork.op, computed);
  for (auto [value, batch] : llvm::zip(computed, before.getResults()))
    batches[value] = {batch, 0};
  return before;
}

/// Builds the map of the rest, for the first `count` of `members`.
MapOp GroupBuilder::buildGroup(Value key, Value members, Scalar count) {
  // The first operand tells the batch size, even if no value is live.
  Values inputs = {tensor::EmptyOp::create(b, OpFoldResult(count.getValue()),
                                           b.getI8Type())};
  SmallVector<BatchAxis> inAxes = {0}, outAxes;
  for (Value value : fork.live) {
    auto [batch, axis] = batches[value];
    inputs.push_back(copyExamples(
        batch, buildEmptyBatch(b, value, axis, count.getValue()), axis, count,
        [&](Scalar i) { return std::pair(b.extract(members, i), i); }));
    inAxes.push_back(axis);
  }
  SmallVector<Type> types;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    types.push_back(getBatchedType(
        value.getType(), *outAxes.emplace_back(map.getOutAxis(position)),
        ShapedType::kDynamic));
  auto group = MapOp::create(b, types, inputs, inAxes, outAxes);

  OpBuilder::InsertionGuard guard(b);
  Block *body =
      b.createBlock(&group.getRegion(), {}, b.getI8Type(), b.getLoc());
  IRMapping copies;
  copies.map(fork.key, key);
  for (Value value : fork.live)
    copies.map(value, body->addArgument(value.getType(), value.getLoc()));
  for (auto [argument, input] :
       llvm::zip(map.getBody()->getArguments(), map.getInputs()))
    if (!analysis.isMapped(argument))
      copies.map(Value(argument), castTo(b, input, argument.getType()));
  for (Operation &op : *map.getBody())
    if (!op.isBeforeInBlock(fork.op) || !analysis.touchesMappedValue(&op))
      b.clone(op, copies);
  return group;
}

Values GroupBuilder::build() {
  Value keys = buildBefore().getResult(0);
  // The examples that are still to run, their number, and then the results.
  Scalars state = {
      b.wrap(b.generate(total,
                        [](ArrayRef<Scalar> at) { return Scalars(at); })[0]),
      b.wrap(total)};
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    state.push_back(
        b.wrap(buildEmptyBatch(b, value, *map.getOutAxis(position), total)));

  auto runGroup = [&](ArrayRef<Scalar> state) {
    Scalar key = b.extract(keys, b.extract(state[0].getValue(), Scalar(0)));
    Scalar none = b.constant(0, b.getIndexType());
    Scalar room = b.wrap(buildEmptyBatch(b, none.getValue(), 0, total));
    Scalars parted =
        b.loop(0, state[1], {state[0], none, room, none},
               [&](Scalar i, ArrayRef<Scalar> lists) {
                 Scalar example = b.extract(lists[0].getValue(), i);
                 Scalar joins =
                     (b.extract(keys, example) == key).to(b.getIndexType());
                 return Scalars{
                     b.wrap(b.insert(example, lists[0].getValue(), lists[1])),
                     lists[1] + 1 - joins,
                     b.wrap(b.insert(example, lists[2].getValue(), lists[3])),
                     lists[3] + joins};
               });
    Value members = parted[2].getValue();
    MapOp group = buildGroup(key.getValue(), members, parted[3]);
    Scalars next = {parted[0], parted[1]};
    for (auto [position, result] : llvm::enumerate(group.getResults()))
      next.push_back(b.wrap(copyExamples(
          result, state[2 + position].getValue(), *map.getOutAxis(position),
          parted[3],
          [&](Scalar i) { return std::pair(i, b.extract(members, i)); })));
    return next;
  };
  // There are at most as many groups as examples.
  state = b.loop(0, b.wrap(total), state, [&](Scalar, ArrayRef<Scalar> state) {
    return b.when(state[1] > 0, [&] { return runGroup(state); }, state);
  });
  Values results;
  for (auto [result, type] :
       llvm::zip(llvm::drop_begin(state, 2), map.getResultTypes()))
    results.push_back(castTo(b, result.getValue(), type));
  return results;
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();
  MapOp task = distributeEvenly(map, schedule);
  CalleeCache callees;
  MappedAnalysis analysis(task, callees);
  FailureOr<Fork> fork = findFork(task, analysis, refusal);
  if (failed(fork))
    return refuseWithoutFork(task, refusal);
  IRRewriter(task).replaceOp(task, GroupBuilder(task, analysis, *fork).build());
  return success();
}

const Strategy codegen::kGroups = {StrategyKind::Groups, "in groups", plan,
                                   apply};
