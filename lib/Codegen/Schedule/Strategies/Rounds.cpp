//===- Rounds.cpp - A loop on the examples that still run -----------------===//
//
//   vmap.map { A; while (TEST) { STEP }; B }
//     ->  for each chunk:  vmap.map { A }
//           while (some run) { vmap.map { TEST };  drop the others;
//                              vmap.map { STEP } }
//           vmap.map { B }
//
// Each round makes one matrix product, as in a chunk, but no example waits for
// a slower one.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Cut.h"
#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the loop with the most shared weights that examples leave at
/// different times. Leaves `refusal` empty if there is none.
static FailureOr<Operation *>
findLoop(MapOp map, const MappedAnalysis &analysis, Refusal &refusal) {
  Operation *loop = nullptr;
  double most = 0;
  for (Operation &op : *map.getBody()) {
    if (!isa<scf::ForOp, scf::WhileOp>(op) || op.use_empty() ||
        !analysis.hasMappedControl(&op))
      continue;
    if (double weights = countSharedWeights(&op, analysis); weights > most)
      std::tie(loop, most) = std::pair(&op, weights);
  }
  if (!loop)
    return failure();
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();
  for (Region &region : loop->getRegions())
    for (Value carry : region.getArguments())
      if (failed(checkCanBeSetAside(carry, refusal)))
        return failure();
  if (failed(findLiveValues(loop, analysis, refusal)) ||
      failed(findLiveValues(loop->getNextNode(), analysis, refusal)))
    return failure();
  return loop;
}

static LogicalResult refuseWithoutLoop(MapOp map, Refusal &refusal) {
  return refusal.refuse(map.getLoc(), "it has no loop around shared weights "
                                      "whose rounds differ between examples");
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  MapOp map = request.original;
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  FailureOr<Operation *> loop = findLoop(map, analysis, refusal);
  if (failed(loop))
    return request.wanted ? refuseWithoutLoop(map, refusal) : failure();
  double carried = 0;
  for (Value result : (*loop)->getResults())
    carried += cost::estimateElements(result);
  double weights = countSharedWeights(*loop, analysis);
  if (!request.wanted && weights < cost::kMinWeightsOfRound)
    return failure();
  if (!request.wanted && carried * cost::kWeightsPerCarriedElement > weights)
    return refusal.refuse((*loop)->getLoc(),
                          "this loop carries too much for its weights");
  int64_t size = planChunks(request, StrategyKind::Chunks).getSize();
  return ScheduleAttr::get(map.getContext(), StrategyKind::Rounds, size);
}

/// scf.for %i = %a to %b { BODY }  ->  scf.while (%i = %a) { %i < %b } { BODY }
static scf::WhileOp convertToWhile(scf::ForOp loop) {
  IRRewriter rewriter(loop);
  Values inits = inserting(loop.getInitArgs(), 0, loop.getLowerBound());
  auto converted = scf::WhileOp::create(
      rewriter, loop.getLoc(), ValueRange(inits).getTypes(), inits,
      [&](OpBuilder &builder, Location loc, ValueRange carries) {
        scf::ConditionOp::create(
            builder, loc,
            buildIsBeforeEnd(builder, loop, carries[0], loop.getUpperBound()),
            carries);
      },
      [&](OpBuilder &builder, Location loc, ValueRange carries) {
        Value next =
            arith::AddIOp::create(builder, loc, carries[0], loop.getStep());
        scf::YieldOp::create(
            builder, loc,
            inserting(cloneBody(builder, *loop.getBody(), carries), 0, next));
      });
  rewriter.replaceOp(loop, converted.getResults().drop_front());
  return converted;
}

namespace {
/// Builds what stands for a map whose examples do nothing but run `loop`.
class RoundBuilder {
public:
  RoundBuilder(MapOp map, scf::WhileOp loop)
      : b(loop.getLoc(), map), map(map), loop(loop), analysis(map, callees),
        total(buildBatchSize(b, map)) {}
  Values build();

private:
  /// What goes round. A table has a row for each example, and those that still
  /// run are the first `count`. A shared carry needs no table.
  struct State {
    Values carries, kept, results;
    /// The position in the batch of each row.
    Value origins, count;

    Values pack() const;
    State unpack(ValueRange values) const;
  };

  SmallVector<Type> getTypes(ValueRange examples, int64_t numRows) const;
  State buildStart();
  MapOp buildMap(Block &block, const State &state, ValueRange targets);
  Values buildBlock(Block &block, const State &state, ValueRange targets);
  State retire(State state, Value goesOn);

  FormulaBuilder b;
  MapOp map;
  scf::WhileOp loop;
  CalleeCache callees;
  MappedAnalysis analysis;
  OpFoldResult total;
  /// The mapped values that the loop reads, and copies of the shared ones.
  SetVector<Value> kept;
  IRMapping shared;
};
} // namespace

Values RoundBuilder::State::pack() const {
  Values all = carries;
  all.append(kept);
  all.append(results);
  all.append({origins, count});
  return all;
}

/// The two regions of a loop may have different numbers of carries.
RoundBuilder::State RoundBuilder::State::unpack(ValueRange values) const {
  ValueRange tables = values.drop_back(2);
  ValueRange read = tables.drop_back(results.size());
  return {read.drop_back(kept.size()), read.take_back(kept.size()),
          tables.take_back(results.size()), values[tables.size()],
          values.back()};
}

SmallVector<Type> RoundBuilder::getTypes(ValueRange examples,
                                         int64_t numRows) const {
  return llvm::map_to_vector(examples, [&](Value example) -> Type {
    return analysis.isMapped(example)
               ? getBatchedType(example.getType(), 0, numRows)
               : example.getType();
  });
}

RoundBuilder::State RoundBuilder::buildStart() {
  for (auto [argument, input] :
       llvm::zip(map.getBody()->getArguments(), map.getInputs()))
    if (!analysis.isMapped(argument))
      shared.map(Value(argument), castTo(b, input, argument.getType()));
  for (Operation &op :
       llvm::make_range(map.getBody()->begin(), loop->getIterator()))
    b.clone(op, shared);
  getUsedValuesDefinedAbove(loop->getRegions(), kept);
  kept.remove_if([&](Value value) { return !analysis.isMapped(value); });

  Values stacked(kept.getArrayRef());
  for (auto [init, carry] :
       llvm::zip(loop.getInits(), loop.getBeforeArguments()))
    if (analysis.isMapped(carry))
      stacked.push_back(init);
  MapOp tables = buildMapBefore(b, loop, stacked);
  scheduleWhole(tables);

  State state;
  state.kept = tables.getResults().take_front(kept.size());
  auto table = tables.result_begin() + kept.size();
  for (auto [init, carry] :
       llvm::zip(loop.getInits(), loop.getBeforeArguments()))
    state.carries.push_back(
        analysis.isMapped(carry) ? *table++ : shared.lookupOrDefault(init));
  for (Value result : map.getYieldedValues())
    state.results.push_back(buildEmptyBatch(b, result, /*axis=*/0, total));
  state.origins =
      b.generate(total, [](ArrayRef<Scalar> at) { return Scalars(at); })[0];
  state.count = b.wrap(total).getValue();
  return state;
}

/// Builds a map of `block` over the examples that are left. A result is stacked
/// if its entry of `targets` is mapped.
MapOp RoundBuilder::buildMap(Block &block, const State &state,
                             ValueRange targets) {
  auto getAxis = [&](Value value) {
    return analysis.isMapped(value) ? BatchAxis(0) : std::nullopt;
  };
  Values arguments(block.getArguments()), inputs = state.carries;
  llvm::append_range(arguments, kept);
  inputs.append(state.kept);
  SmallVector<BatchAxis> axes = llvm::map_to_vector(arguments, getAxis);
  // One more operand tells the batch size, even if no other is mapped.
  inputs.push_back(state.origins);
  axes.push_back(0);
  for (auto [input, axis] : llvm::zip(inputs, axes))
    if (axis)
      input = buildBatchSlice(b, b.getLoc(), input, *axis, b.getIndexAttr(0),
                              state.count);
  auto running =
      MapOp::create(b, getTypes(targets, ShapedType::kDynamic), inputs, axes,
                    llvm::map_to_vector(targets, getAxis));
  scheduleWhole(running);

  OpBuilder::InsertionGuard guard(b);
  Block *body = b.createBlock(&running.getRegion());
  IRMapping mapping = shared;
  for (Value argument : arguments)
    mapping.map(argument,
                body->addArgument(argument.getType(), argument.getLoc()));
  body->addArgument(b.getIndexType(), b.getLoc());
  YieldOp::create(b, cloneBody(b, block, {}, mapping));
  return running;
}

/// Likewise, and returns a table in place of each stacked result.
Values RoundBuilder::buildBlock(Block &block, const State &state,
                                ValueRange targets) {
  Values given = buildMap(block, state, targets).getResults();
  for (auto [position, value, next, target] :
       llvm::enumerate(given, block.getTerminator()->getOperands(), targets)) {
    if (!analysis.isMapped(target))
      continue;
    if (auto carry = dyn_cast<BlockArgument>(next);
        carry && carry.getOwner() == &block && analysis.isMapped(carry)) {
      value = state.carries[carry.getArgNumber()];
      continue;
    }
    // A step can mostly update the table of the same carry in place.
    Value table = buildEmptyBatch(b, next, /*axis=*/0, total);
    if (&block == loop.getAfterBody() && position < state.carries.size() &&
        state.carries[position].getType() == table.getType() &&
        analysis.isMapped(block.getArgument(position)))
      table = state.carries[position];
    value = buildBatchInsert(b, b.getLoc(), value, table, /*axis=*/0,
                             b.getIndexAttr(0));
  }
  return given;
}

/// Moves the examples that do not go on to the results. The last one that runs
/// takes the row of each.
RoundBuilder::State RoundBuilder::retire(State state, Value goesOn) {
  auto wrap = [&](const State &state) {
    return llvm::map_to_vector<4>(state.pack(),
                                  [&](Value value) { return b.wrap(value); });
  };
  auto unwrap = [&](ArrayRef<Scalar> all) {
    return state.unpack(
        llvm::map_to_vector(all, [](Scalar each) { return each.getValue(); }));
  };
  auto retireRow = [&](State now, Scalar row) {
    Value origin = b.extract(now.origins, row).getValue();
    for (auto [table, result] :
         llvm::zip(now.results, map.getYieldedValues())) {
      unsigned position = cast<OpResult>(result).getResultNumber();
      Value last = now.carries[position];
      table =
          analysis.isMapped(loop.getAfterArguments()[position])
              ? copyExample(b, /*axis=*/0, last, row.getValue(), table, origin)
              : buildBatchInsert(b, b.getLoc(),
                                 addUnitAxis(b, b.getLoc(), last, 0), table,
                                 /*axis=*/0, origin);
    }
    now.count = (b.wrap(now.count) - 1).getValue();
    auto fill = [&](Value &table) {
      table =
          copyExample(b, /*axis=*/0, table, now.count, table, row.getValue());
    };
    for (auto [table, carry] : llvm::zip(now.carries, loop.getAfterArguments()))
      if (analysis.isMapped(carry))
        fill(table);
    llvm::for_each(now.kept, fill);
    fill(now.origins);
    return wrap(now);
  };
  // From the end, so that the last row has been looked at.
  Scalar count = b.wrap(state.count);
  return unwrap(
      b.loop(0, count, wrap(state), [&](Scalar step, ArrayRef<Scalar> now) {
        Scalar row = count - 1 - step;
        return b.when(
            ~b.extract(goesOn, row),
            [&] { return retireRow(unwrap(now), row); }, now);
      }));
}

Values RoundBuilder::build() {
  State start = buildStart();
  auto buildTest = [&](OpBuilder &, Location, ValueRange values) {
    State state = start.unpack(values);
    Values tested =
        buildBlock(*loop.getBeforeBody(), state,
                   inserting(ValueRange(loop.getAfterArguments()), 0,
                             loop.getConditionOp().getCondition()));
    state.carries = ValueRange(tested).drop_front();
    state = retire(state, tested.front());
    scf::ConditionOp::create(b, (b.wrap(state.count) > 0).getValue(),
                             state.pack());
  };
  auto buildStep = [&](OpBuilder &, Location, ValueRange values) {
    State state = start.unpack(values);
    state.carries =
        buildBlock(*loop.getAfterBody(), state, loop.getBeforeArguments());
    scf::YieldOp::create(b, state.pack());
  };
  SmallVector<Type> types =
      getTypes(loop.getAfterArguments(), map.getStaticBatchSize());
  Values inits = start.pack();
  llvm::append_range(
      types, ValueRange(inits).drop_front(start.carries.size()).getTypes());
  auto rounds = scf::WhileOp::create(b, types, inits, buildTest, buildStep);
  return start.unpack(rounds.getResults()).results;
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();
  MapOp task = distributeEvenly(map, schedule);
  CalleeCache callees;
  FailureOr<Operation *> loop =
      findLoop(task, MappedAnalysis(task, callees), refusal);
  if (failed(loop))
    return refuseWithoutLoop(task, refusal);
  if (auto counted = dyn_cast<scf::ForOp>(*loop))
    loop = convertToWhile(counted).getOperation();
  cutBefore(*loop);
  MapOp own = cutBefore((*loop)->getNextNode());
  auto rounds = cast<scf::WhileOp>(own.getBody()->back().getPrevNode());
  IRRewriter(own).replaceOp(own, RoundBuilder(own, rounds).build());
  return success();
}

const Strategy codegen::kRounds = {StrategyKind::Rounds, "a round at a time",
                                   plan, apply};
