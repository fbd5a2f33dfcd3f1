//===- Queue.cpp - Slow examples go on together ---------------------------===//
//
//   scf.for %example { A;  while (TEST) { STEP };  B }
//     ->  scf.for %example { A;  put the state in row %example }
//         while (there are new rows) {
//           scf.for %row { while (TEST, and not too few lanes) { STEP } }
//           copy each row that still runs to a new row
//         }
//         scf.for %example { take the final state;  B }
//
// Lanes need not wait long for the slowest of them. Examples that end together
// are never copied.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Queue.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/FormulaBuilder.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
class QueueBuilder {
public:
  QueueBuilder(scf::ForOp examples, const UnevenLoop &uneven)
      : b(examples.getLoc(), examples), examples(examples), uneven(uneven),
        count(b.wrap(examples.getUpperBound())), capacity(count * 2),
        pitch(((count / 4 + 1) | 1) * 64) {
    for (Operation &op : llvm::make_range(examples.getBody()->begin(),
                                          uneven.op->getIterator()))
      before.push_back(&op);
  }

  QueuedLoops build();

private:
  Value addColumn(Type type);
  Values load(ValueRange columns, Value row);
  void store(ValueRange values, ValueRange columns, Value row);
  scf::ForOp buildLoop(Scalar begin, Scalar end,
                       function_ref<void(Value)> buildBody);
  Values buildTest(ValueRange state, const IRMapping &mapping);
  Values buildStep(ValueRange tested, const IRMapping &mapping);

  bool isRepeated(Operation *op) const;
  void findLiveValues();
  void addStates();
  void allocateTable();
  ValueRange getCarries() const {
    return ValueRange(states).take_front(uneven.inits.size());
  }
  Values pickTested(ValueRange state) const {
    return llvm::map_to_vector(places,
                               [&](size_t place) { return state[place]; });
  }
  scf::WhileOp buildRounds(ValueRange carries, Value row,
                           const IRMapping &mapping);
  scf::WhileOp buildStart(Value row, bool runsRounds);
  scf::WhileOp buildResume(Value row);
  Scalar buildEnqueue(Scalar begin, Scalar end);
  void buildReturn(Scalar end);
  void rewriteFinish();

  FormulaBuilder b;
  scf::ForOp examples;
  const UnevenLoop &uneven;
  Scalar count;
  /// At most half of the rows of each pass go on to the next.
  Scalar capacity;
  /// The bytes of a column of words. An odd number of cache lines keeps the
  /// columns in different sets.
  Scalar pitch;
  SmallVector<Operation *> before;
  /// What the code after the uneven loop needs of that before it, and the ops
  /// that it keeps instead.
  Values live;
  DenseSet<Operation *> positions;

  /// The columns of the queue, and one for each live value. A state is the
  /// carries, and then what else the test gives.
  Values states, kept, saved;
  /// Where in a state each result of buildTest lies.
  SmallVector<size_t> places;
  Value origins;
  memref::AllocOp table;
  /// Those of one row.
  int64_t numWords = 0;
};
} // namespace

/// Columns lie end to end, since a short task would spend much of its time on
/// allocating each.
Value QueueBuilder::addColumn(Type type) {
  Value offset = (pitch * numWords).getValue();
  numWords += llvm::divideCeil(DataLayout().getTypeSize(type), 8);
  return memref::ViewOp::create(b, MemRefType::get(ShapedType::kDynamic, type),
                                table, offset, capacity.getValue());
}

Values QueueBuilder::load(ValueRange columns, Value row) {
  return llvm::map_to_vector(columns, [&](Value column) -> Value {
    return memref::LoadOp::create(b, column, row);
  });
}

void QueueBuilder::store(ValueRange values, ValueRange columns, Value row) {
  for (auto [value, column] : llvm::zip_equal(values, columns))
    memref::StoreOp::create(b, value, column, row);
}

scf::ForOp QueueBuilder::buildLoop(Scalar begin, Scalar end,
                                   function_ref<void(Value)> buildBody) {
  auto loop = scf::ForOp::create(b, begin.materialize(b, b.getIndexType()),
                                 end.getValue(), examples.getStep());
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(loop.getBody());
  buildBody(loop.getInductionVar());
  return loop;
}

/// Returns whether the loop goes on, and then the arguments of its body.
Values QueueBuilder::buildTest(ValueRange state, const IRMapping &mapping) {
  if (auto loop = dyn_cast<scf::WhileOp>(uneven.op))
    return cloneBody(b, *loop.getBeforeBody(), state, mapping);
  auto loop = cast<scf::ForOp>(uneven.op);
  Value goesOn =
      buildIsBeforeEnd(b, loop, state.front(),
                       mapping.lookupOrDefault(Value(loop.getUpperBound())));
  return inserting(state, 0, goesOn);
}

Values QueueBuilder::buildStep(ValueRange tested, const IRMapping &mapping) {
  Values next = cloneBody(b, uneven.op->getRegions().back().front(),
                          tested.drop_front(), mapping);
  if (auto loop = dyn_cast<scf::ForOp>(uneven.op))
    next.insert(
        next.begin(),
        arith::AddIOp::create(b, tested[1],
                              mapping.lookupOrDefault(Value(loop.getStep()))));
  return next;
}

bool QueueBuilder::isRepeated(Operation *op) const {
  return op->getNumResults() > 0 &&
         uneven.repeatable.contains(op->getResult(0));
}

void QueueBuilder::findLiveValues() {
  auto isAtHand = [&](Value value) {
    return value.getParentBlock() != examples.getBody() ||
           isa<BlockArgument>(value) ||
           positions.contains(value.getDefiningOp());
  };
  auto comesAfter = [&](Operation *user) {
    return uneven.op->isBeforeInBlock(
        examples.getBody()->findAncestorOpInBlock(*user));
  };
  for (Operation *op : before) {
    // Once it has been through memory, an index no longer looks consecutive.
    if (isRepeated(op) ||
        (isa<arith::AddIOp, arith::MulIOp, arith::SubIOp>(op) &&
         llvm::all_of(op->getOperands(), isAtHand))) {
      positions.insert(op);
      continue;
    }
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), comesAfter))
        live.push_back(result);
  }
}

void QueueBuilder::addStates() {
  auto addState = [&](Type type) {
    states.push_back(addColumn(type));
    return states.size() - 1;
  };
  llvm::for_each(ValueRange(uneven.inits).getTypes(), addState);
  auto loop = dyn_cast<scf::WhileOp>(uneven.op);
  if (!loop) {
    places.push_back(addState(b.getI1Type()));
    return llvm::append_range(places, llvm::seq(uneven.inits.size()));
  }
  for (Value value : loop.getConditionOp()->getOperands()) {
    auto carry = dyn_cast<BlockArgument>(value);
    places.push_back(carry && carry.getOwner() == loop.getBeforeBody()
                         ? carry.getArgNumber()
                         : addState(value.getType()));
  }
}

void QueueBuilder::allocateTable() {
  table = memref::AllocOp::create(
      b, MemRefType::get(ShapedType::kDynamic, b.getI8Type()),
      pitch.getValue());
  addStates();
  for (Value value : uneven.kept)
    kept.push_back(addColumn(value.getType()));
  for (Value value : live)
    saved.push_back(addColumn(value.getType()));
  origins = addColumn(b.getIndexType());

  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPoint(table);
  table.getDynamicSizesMutable().assign((pitch * numWords).getValue());
}

/// Runs the loop from `carries`, and leaves its state in `row`.
scf::WhileOp QueueBuilder::buildRounds(ValueRange carries, Value row,
                                       const IRMapping &mapping) {
  auto rounds = scf::WhileOp::create(
      b,
      llvm::map_to_vector(
          states, [](Value column) { return getElementTypeOrSelf(column); }),
      carries,
      [&](OpBuilder &, Location, ValueRange current) {
        Values state = current, tested = buildTest(current, mapping);
        state.resize(states.size());
        for (auto [place, value] : llvm::zip_equal(places, tested))
          state[place] = value;
        scf::ConditionOp::create(b, tested.front(), state);
      },
      [&](OpBuilder &, Location, ValueRange state) {
        scf::YieldOp::create(b, buildStep(pickTested(state), mapping));
      });
  store(rounds.getResults(), states, row);
  return rounds;
}

/// Returns null unless it `runsRounds`.
scf::WhileOp QueueBuilder::buildStart(Value row, bool runsRounds) {
  IRMapping mapping;
  mapping.map(examples.getInductionVar(), row);
  for (Operation *op : before)
    b.clone(*op, mapping);
  auto getCopies = [&](ValueRange values) {
    return llvm::map_to_vector(
        values, [&](Value value) { return mapping.lookupOrDefault(value); });
  };
  store(getCopies(uneven.kept), kept, row);
  store(getCopies(live), saved, row);
  if (runsRounds)
    return buildRounds(getCopies(uneven.inits), row, mapping);
  store(getCopies(uneven.inits), getCarries(), row);
  return nullptr;
}

scf::WhileOp QueueBuilder::buildResume(Value row) {
  IRMapping mapping;
  for (Operation *op : before)
    if (isRepeated(op))
      b.clone(*op, mapping);
  mapping.map(uneven.kept, load(kept, row));
  return buildRounds(load(getCarries(), row), row, mapping);
}

/// Copies the rows that are still running to `end`, and returns the new end.
Scalar QueueBuilder::buildEnqueue(Scalar begin, Scalar end) {
  return b.loop(begin, end, end, [&](Scalar row, ArrayRef<Scalar> next) {
    auto append = [&]() -> Scalars {
      for (ValueRange columns : {getCarries(), ValueRange(kept)})
        store(load(columns, row.getValue()), columns, next[0].getValue());
      store(row.getValue(), origins, next[0].getValue());
      return {next[0] + 1};
    };
    return b.when(b.wrap(load(states[places.front()], row.getValue()).front()),
                  append, next);
  })[0];
}

/// Hands each final state back, from the last row to the examples' own.
void QueueBuilder::buildReturn(Scalar end) {
  Scalar last = end - 1;
  buildLoop(0, end - count, [&](Value step) {
    Value row = (last - b.wrap(step)).getValue();
    Value origin = load(origins, row).front();
    store(load(states, row), states, origin);
  });
}

void QueueBuilder::rewriteFinish() {
  b.setInsertionPoint(uneven.op);
  Value row = examples.getInductionVar();
  Values tested = load(pickTested(states), row);
  uneven.op->replaceAllUsesWith(
      ValueRange(tested).take_back(uneven.op->getNumResults()));
  Values loaded = load(saved, row);
  uneven.op->erase();
  for (auto [value, copy] : llvm::zip_equal(live, loaded))
    value.replaceAllUsesWith(copy);
  for (Operation *op : llvm::reverse(before))
    if (!positions.contains(op))
      op->erase();
}

QueuedLoops QueueBuilder::build() {
  findLiveValues();
  allocateTable();

  // A short loop is worth a second copy, in which the lanes are still in step
  // and so share their counters.
  bool isShort = uneven.work <= cost::kMaxOpsOfRepeatedBody;
  QueuedLoops loops;
  loops.start.rows = buildLoop(0, count, [&](Value row) {
    loops.start.rounds = buildStart(row, isShort);
  });
  Values rows = {examples.getLowerBound(), count.getValue()};
  if (isShort)
    rows = {rows[1], buildEnqueue(b.wrap(rows[0]), count).getValue()};
  auto passes = scf::WhileOp::create(
      b, ValueRange(rows).getTypes(), rows,
      [&](OpBuilder &, Location, ValueRange range) {
        scf::ConditionOp::create(
            b, (b.wrap(range[0]) < b.wrap(range[1])).getValue(), range);
      },
      [&](OpBuilder &, Location, ValueRange range) {
        Scalar begin = b.wrap(range[0]), end = b.wrap(range[1]);
        loops.resume.rows = buildLoop(begin, end, [&](Value row) {
          loops.resume.rounds = buildResume(row);
        });
        scf::YieldOp::create(
            b, ValueRange{range[1], buildEnqueue(begin, end).getValue()});
      });
  buildReturn(b.wrap(Value(passes.getResult(1))));
  rewriteFinish();

  b.setInsertionPointAfter(examples);
  memref::DeallocOp::create(b, table);
  return loops;
}

QueuedLoops codegen::queueSlowExamples(scf::ForOp examples,
                                       const UnevenLoop &uneven) {
  return QueueBuilder(examples, uneven).build();
}
