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
        count(b.wrap(examples.getUpperBound())) {
    for (Operation &op : llvm::make_range(examples.getBody()->begin(),
                                          uneven.op->getIterator()))
      before.push_back(&op);
  }

  QueuedLoops build();

private:
  Value allocate(Type type, Scalar size);
  Values load(ValueRange columns, Value row);
  void store(ValueRange values, ValueRange columns, Value row);
  scf::ForOp buildLoop(Scalar begin, Scalar end,
                       function_ref<void(Value)> buildBody);
  Values buildTest(ValueRange state, const IRMapping &mapping);
  Values buildStep(ValueRange tested, const IRMapping &mapping);

  bool isRepeated(Operation *op) const;
  void findLiveValues();
  scf::ForOp buildStart();
  void buildResume(Value row);
  Scalar buildEnqueue(Scalar begin, Scalar end);
  void buildReturn(Scalar end);
  void rewriteFinish();

  FormulaBuilder b;
  scf::ForOp examples;
  const UnevenLoop &uneven;
  Scalar count;
  SmallVector<Operation *> before;
  /// What the code after the uneven loop needs of that before it, and the ops
  /// that it keeps instead.
  Values live;
  DenseSet<Operation *> positions;

  /// The columns of the queue, and one for each live value.
  Values states, kept, saved;
  Value isRunning, origins;
  Values buffers;
};
} // namespace

Value QueueBuilder::allocate(Type type, Scalar size) {
  return buffers.emplace_back(memref::AllocOp::create(
      b, MemRefType::get(ShapedType::kDynamic, type), size.getValue()));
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
  Value goesOn = arith::CmpIOp::create(
      b,
      loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                            : arith::CmpIPredicate::slt,
      state.front(), mapping.lookupOrDefault(Value(loop.getUpperBound())));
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

scf::ForOp QueueBuilder::buildStart() {
  return buildLoop(0, count, [&](Value row) {
    IRMapping mapping;
    mapping.map(examples.getInductionVar(), row);
    for (Operation *op : before)
      b.clone(*op, mapping);
    auto getCopies = [&](ValueRange values) {
      return llvm::map_to_vector(
          values, [&](Value value) { return mapping.lookupOrDefault(value); });
    };
    store(getCopies(uneven.inits), states, row);
    store(getCopies(uneven.kept), kept, row);
    store(getCopies(live), saved, row);
  });
}

void QueueBuilder::buildResume(Value row) {
  IRMapping mapping;
  for (Operation *op : before)
    if (isRepeated(op))
      b.clone(*op, mapping);
  mapping.map(uneven.kept, load(kept, row));
  auto loop = scf::WhileOp::create(
      b, ValueRange(uneven.inits).getTypes(), load(states, row),
      [&](OpBuilder &, Location, ValueRange state) {
        scf::ConditionOp::create(b, buildTest(state, mapping).front(), state);
      },
      [&](OpBuilder &, Location, ValueRange state) {
        scf::YieldOp::create(b, buildStep(buildTest(state, mapping), mapping));
      });
  store(loop.getResults(), states, row);
  store(buildTest(loop.getResults(), mapping).front(), isRunning, row);
}

/// Copies the rows that are still running to `end`, and returns the new end.
Scalar QueueBuilder::buildEnqueue(Scalar begin, Scalar end) {
  return b.loop(begin, end, end, [&](Scalar row, ArrayRef<Scalar> next) {
    auto append = [&]() -> Scalars {
      for (ValueRange columns : {states, kept})
        store(load(columns, row.getValue()), columns, next[0].getValue());
      store(row.getValue(), origins, next[0].getValue());
      return {next[0] + 1};
    };
    return b.when(b.wrap(load(isRunning, row.getValue()).front()), append,
                  next);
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
  IRMapping mapping;
  mapping.map(uneven.kept, load(kept, row));
  Values tested = buildTest(load(states, row), mapping);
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
  // At most half of the rows of each pass go on to the next.
  Scalar capacity = count * 2;
  for (Value value : uneven.inits)
    states.push_back(allocate(value.getType(), capacity));
  for (Value value : uneven.kept)
    kept.push_back(allocate(value.getType(), capacity));
  for (Value value : live)
    saved.push_back(allocate(value.getType(), count));
  isRunning = allocate(b.getI1Type(), capacity);
  origins = allocate(b.getIndexType(), capacity);

  QueuedLoops loops;
  loops.start = buildStart();
  Values rows = {examples.getLowerBound(), count.getValue()};
  auto passes = scf::WhileOp::create(
      b, ValueRange(rows).getTypes(), rows,
      [&](OpBuilder &, Location, ValueRange range) {
        scf::ConditionOp::create(
            b, (b.wrap(range[0]) < b.wrap(range[1])).getValue(), range);
      },
      [&](OpBuilder &, Location, ValueRange range) {
        Scalar begin = b.wrap(range[0]), end = b.wrap(range[1]);
        loops.resume =
            buildLoop(begin, end, [&](Value row) { buildResume(row); });
        scf::YieldOp::create(
            b, ValueRange{range[1], buildEnqueue(begin, end).getValue()});
      });
  buildReturn(b.wrap(Value(passes.getResult(1))));
  rewriteFinish();

  b.setInsertionPointAfter(examples);
  for (Value buffer : buffers)
    memref::DeallocOp::create(b, buffer);
  return loops;
}

QueuedLoops codegen::queueSlowExamples(scf::ForOp examples,
                                       const UnevenLoop &uneven) {
  return QueueBuilder(examples, uneven).build();
}
