//===- Interpreter.cpp - What a generated program means -------------------===//
//
// The examples of a map run one after the other. One that gets to a batch
// reduction whose result is not known adds its value and stops. When all have,
// they start again, and get one reduction further.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"

#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/TypeSwitch.h"

#include <map>
#include <unordered_map>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

namespace {
/// The rounds of loops and examples of maps that lead to an op, outermost
/// first.
using Path = SmallVector<int64_t>;

/// A map that is running.
struct Level {
  StringAttr name;
  int64_t size;
  /// The place of its example in the path.
  size_t depth;
  /// The results of reductions, by their ops and the paths from here on.
  std::map<std::pair<Operation *, Path>, Datum> reduced = {};
  /// The reduction at which examples have stopped, and their values.
  std::pair<Operation *, Path> awaited = {};
  Data offered = {};
};

/// A function that fails has met a failed assertion, or an example waits.
class Interpreter {
public:
  FailureOr<Data> runMap(Block &body, const BatchMarks &marks,
                         ArrayRef<Datum> inputs, int64_t size);

private:
  const Datum &get(Value value) const {
    return values.at(value.getAsOpaquePointer());
  }
  Data get(ValueRange range) const {
    return llvm::map_to_vector<2>(range, [&](Value one) { return get(one); });
  }
  void set(ValueRange range, ArrayRef<Datum> data) {
    for (auto [value, datum] : llvm::zip_equal(range, data))
      values[value.getAsOpaquePointer()] = datum;
  }
  Level &findLevel(StringAttr name);

  FailureOr<Data> run(Block &block, ArrayRef<Datum> arguments = {});
  FailureOr<Data> runRound(int64_t round, Block &block,
                           ArrayRef<Datum> arguments);
  FailureOr<Data> run(Operation *op);
  Datum runPlain(Operation *op);
  FailureOr<Data> runFor(scf::ForOp loop);
  FailureOr<Data> runWhile(scf::WhileOp loop);
  FailureOr<Data> runForall(scf::ForallOp loop);
  FailureOr<Data> runSwitch(scf::IndexSwitchOp choice);
  FailureOr<Data> runStructured(linalg::LinalgOp op);
  FailureOr<Data> runPad(tensor::PadOp pad);
  FailureOr<Data> runGenerate(tensor::GenerateOp generate);
  FailureOr<Data> runNestedMap(MapOp map);
  FailureOr<Data> runReduction(BatchReduceOp reduce);

  std::unordered_map<const void *, Datum> values;
  SmallVector<Level *> levels;
  Path path;
  SymbolTableCollection symbols;
};
} // namespace

//===----------------------------------------------------------------------===//
// Blocks and control flow
//===----------------------------------------------------------------------===//

/// Returns the operands of the terminator.
FailureOr<Data> Interpreter::run(Block &block, ArrayRef<Datum> arguments) {
  set(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator()) {
    FailureOr<Data> results = run(&op);
    if (failed(results))
      return failure();
    set(op.getResults(), *results);
  }
  return get(block.back().getOperands());
}

FailureOr<Data> Interpreter::runRound(int64_t round, Block &block,
                                      ArrayRef<Datum> arguments) {
  path.push_back(round);
  FailureOr<Data> results = run(block, arguments);
  path.pop_back();
  return results;
}

/// The counter has so many bits here that it cannot overflow.
FailureOr<Data> Interpreter::runFor(scf::ForOp loop) {
  unsigned width = getWidth(loop.getStep().getType());
  auto widen = [&](Value bound) {
    APInt bits(width, get(bound).getInteger(), /*isSigned=*/true);
    return loop.getUnsignedCmp() ? bits.zext(128) : bits.sext(128);
  };
  FailureOr<Data> carries = get(loop.getInitArgs());
  APInt counter = widen(loop.getLowerBound());
  for (int64_t round = 0;
       succeeded(carries) && counter.slt(widen(loop.getUpperBound()));
       ++round, counter += widen(loop.getStep()))
    carries = runRound(
        round, *loop.getBody(),
        inserting(*carries, 0, Cell{counter.trunc(width).getSExtValue()}));
  return carries;
}

FailureOr<Data> Interpreter::runWhile(scf::WhileOp loop) {
  FailureOr<Data> carries = get(loop.getInits());
  for (int64_t round = 0; succeeded(carries); ++round) {
    FailureOr<Data> tested = runRound(round, *loop.getBeforeBody(), *carries);
    if (failed(tested))
      break;
    ArrayRef<Datum> passed = ArrayRef(*tested).drop_front();
    if (!tested->front().getInteger())
      return Data(passed);
    carries = runRound(round, *loop.getAfterBody(), passed);
  }
  return failure();
}

FailureOr<Data> Interpreter::runForall(scf::ForallOp loop) {
  Datum output = get(loop.getOutputs().front());
  for (int64_t round : llvm::seq(get(loop.getOperand(0)).getInteger())) {
    if (failed(runRound(round, *loop.getBody(), {Cell{round}, output})))
      return failure();
    output = runPlain(&*loop.getTerminator().getYieldingOps().begin());
  }
  return Data{output};
}

FailureOr<Data> Interpreter::runSwitch(scf::IndexSwitchOp choice) {
  for (auto [label, region] :
       llvm::zip_equal(choice.getCases(), choice.getCaseRegions()))
    if (label == get(choice.getArg()).getInteger())
      return run(region.front());
  return run(choice.getDefaultBlock());
}

//===----------------------------------------------------------------------===//
// Ops that run a region for each element
//===----------------------------------------------------------------------===//

FailureOr<Data> Interpreter::runStructured(linalg::LinalgOp op) {
  Data operands = get(op->getOperands());
  SmallVector<Position> loopsOfOperands;
  Position ranges(op.getNumLoops());
  for (auto [map, operand] : llvm::zip(op.getIndexingMapsArray(), operands)) {
    Position &loops = loopsOfOperands.emplace_back();
    for (auto [axis, extent] : llvm::enumerate(operand.shape))
      ranges[loops.emplace_back(map.getDimPosition(axis))] = extent;
  }

  bool hasFailed = false;
  forEachPosition(ranges, [&](const Position &point) {
    if (hasFailed)
      return;
    Data elements;
    Cell *output = nullptr;
    for (auto [operand, loops] : llvm::zip(operands, loopsOfOperands)) {
      output = &operand.at(llvm::map_to_vector(
          loops, [&](int64_t loop) { return point[loop]; }));
      elements.push_back(*output);
    }
    for (auto index : op.getBlock()->getOps<linalg::IndexOp>())
      set(index.getResult(), Datum(Cell{point[index.getDim()]}));
    FailureOr<Data> yielded = run(*op.getBlock(), elements);
    hasFailed = failed(yielded);
    if (!hasFailed)
      *output = yielded->front().at({});
  });
  if (hasFailed)
    return failure();
  return Data{operands.back()};
}

FailureOr<Data> Interpreter::runPad(tensor::PadOp pad) {
  const Datum &source = get(pad.getSource());
  Position shape = source.shape;
  for (auto [extent, low, high] :
       llvm::zip(shape, pad.getStaticLow(), pad.getStaticHigh()))
    extent += low + high;
  Cell padding = get(pad.getBody()->back().getOperand(0)).at({});
  return Data{tabulate(shape, [&](Position position) {
    for (auto [index, low, extent] :
         llvm::zip(position, pad.getStaticLow(), source.shape)) {
      index -= low;
      if (index < 0 || index >= extent)
        return padding;
    }
    return source.at(position);
  })};
}

FailureOr<Data> Interpreter::runGenerate(tensor::GenerateOp generate) {
  return Data{tabulate(generate.getType().getShape(), [&](const Position &at) {
    Data indices;
    for (int64_t index : at)
      indices.push_back(Cell{index});
    return run(generate.getBody().front(), indices)->front().at({});
  })};
}

//===----------------------------------------------------------------------===//
// Maps
//===----------------------------------------------------------------------===//

Level &Interpreter::findLevel(StringAttr name) {
  return **llvm::find_if(llvm::reverse(levels), [&](Level *level) {
    return !name || level->name == name;
  });
}

FailureOr<Data> Interpreter::runReduction(BatchReduceOp reduce) {
  Level &level = findLevel(reduce.getAxisNameAttr());
  // Of no examples, the generator takes only sums.
  if (level.size == 0)
    return Data{Datum(get(reduce.getInput()).shape)};
  std::pair key(reduce.getOperation(),
                Path(ArrayRef(path).drop_front(level.depth + 1)));
  if (auto known = level.reduced.find(key); known != level.reduced.end())
    return Data{known->second};
  level.awaited = key;
  level.offered.push_back(get(reduce.getInput()));
  return failure();
}

static Datum combine(BatchReduceOp reduce, ArrayRef<Datum> examples) {
  BatchReduceKind kind = reduce.getKind();
  Type type = getElementTypeOrSelf(reduce.getType());
  bool isSum = kind == BatchReduceKind::Sum || kind == BatchReduceKind::Mean;
  // A flag that is set is -1 here.
  bool takesLarger = (kind == BatchReduceKind::Max) != type.isInteger(1);
  return tabulate(examples.front().shape, [&](const Position &position) {
    Cell total = examples.front().at(position);
    for (const Datum &example : examples.drop_front()) {
      Cell next = example.at(position);
      if (isSum && type.isF64())
        total.real += next.real;
      else if (isSum)
        total.integer = llvm::SignExtend64(
            static_cast<uint64_t>(total.integer) + next.integer,
            getWidth(type));
      else if (takesLarger == (type.isF64() ? next.real > total.real
                                            : next.integer > total.integer))
        total = next;
    }
    if (kind == BatchReduceKind::Mean)
      total.real /= examples.size();
    return total;
  });
}

static BatchAxis resolve(BatchAxis axis, int64_t rank) {
  return axis ? BatchAxis((*axis + rank) % rank) : axis;
}

/// An empty batch gives zeros, from which its shared results follow.
static Datum getExample(const Datum &batch, int64_t axis, int64_t example) {
  Position shape = batch.shape;
  shape.erase(shape.begin() + axis);
  return tabulate(shape, [&](const Position &position) {
    return batch.cells.empty() ? Cell{0}
                               : batch.at(inserting(position, axis, example));
  });
}

static Data stack(ArrayRef<Data> examples, AxesAttr axes, int64_t size) {
  Data results = examples.front();
  for (size_t number : llvm::seq(results.size())) {
    Position shape = results[number].shape;
    if (BatchAxis axis = resolve(axes.getAxis(number), shape.size() + 1))
      results[number] =
          tabulate(inserting(shape, *axis, size), [&](Position position) {
            int64_t example = position[*axis];
            position.erase(position.begin() + *axis);
            return examples[example][number].at(position);
          });
  }
  return results;
}

FailureOr<Data> Interpreter::runMap(Block &body, const BatchMarks &marks,
                                    ArrayRef<Datum> inputs, int64_t size) {
  Level level{marks.axisName, size, path.size()};
  levels.push_back(&level);
  llvm::scope_exit leave([&] { levels.pop_back(); });
  while (true) {
    SmallVector<Data> examples;
    for (int64_t example : llvm::seq(std::max<int64_t>(size, 1))) {
      Data arguments;
      for (auto [number, input] : llvm::enumerate(inputs)) {
        BatchAxis axis =
            resolve(marks.inAxes.getAxis(number), input.shape.size());
        arguments.push_back(axis ? getExample(input, *axis, example) : input);
      }
      size_t numWaiting = level.offered.size();
      if (FailureOr<Data> results = runRound(example, body, arguments);
          succeeded(results))
        examples.push_back(std::move(*results));
      else if (level.offered.size() == numWaiting)
        return failure();
    }
    if (level.offered.empty())
      return stack(examples, marks.outAxes, size);
    assert(examples.empty() && "only some examples get to a reduction");
    level.reduced[level.awaited] =
        combine(cast<BatchReduceOp>(level.awaited.first), level.offered);
    level.offered.clear();
  }
}

FailureOr<Data> Interpreter::runNestedMap(MapOp map) {
  BatchMarks marks;
  marks.inAxes = map.getInAxes();
  marks.outAxes = map.getOutAxes();
  marks.axisName = map.getAxisNameAttr();
  Data inputs = get(map.getInputs());
  return runMap(*map.getBody(), marks, inputs,
                inputs.front().shape[*map.getInAxis(0)]);
}

//===----------------------------------------------------------------------===//
// Any op
//===----------------------------------------------------------------------===//

Datum Interpreter::runPlain(Operation *op) {
  return evaluate(op, llvm::map_to_vector(op->getOperands(), [&](Value value) {
                    return &get(value);
                  }));
}

FailureOr<Data> Interpreter::run(Operation *op) {
  return TypeSwitch<Operation *, FailureOr<Data>>(op)
      .Case([&](scf::ForOp loop) { return runFor(loop); })
      .Case([&](scf::WhileOp loop) { return runWhile(loop); })
      .Case([&](scf::ForallOp loop) { return runForall(loop); })
      .Case([&](scf::IndexSwitchOp choice) { return runSwitch(choice); })
      .Case([&](scf::IfOp branch) {
        return run(get(branch.getCondition()).getInteger()
                       ? *branch.thenBlock()
                       : *branch.elseBlock());
      })
      .Case([&](func::CallOp call) {
        auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
            call, call.getCalleeAttr());
        return run(callee.front(), get(call.getOperands()));
      })
      .Case([&](cf::AssertOp check) -> FailureOr<Data> {
        if (!get(check.getArg()).getInteger())
          return failure();
        return Data();
      })
      .Case([&](linalg::IndexOp index) { return get(index->getResults()); })
      .Case([&](tensor::PadOp pad) { return runPad(pad); })
      .Case([&](tensor::GenerateOp generate) { return runGenerate(generate); })
      .Case([&](MapOp map) { return runNestedMap(map); })
      .Case([&](BatchReduceOp reduce) { return runReduction(reduce); })
      .Case([&](AxisIndexOp query) {
        return Data{Cell{path[findLevel(query.getAxisNameAttr()).depth]}};
      })
      .Case([&](AxisSizeOp query) {
        return Data{Cell{findLevel(query.getAxisNameAttr()).size}};
      })
      .Case([&](linalg::LinalgOp structured) {
        return runStructured(structured);
      })
      .Default([&](Operation *) { return Data{runPlain(op)}; });
}

FailureOr<Data> property::interpret(func::FuncOp function,
                                    ArrayRef<Datum> arguments,
                                    int64_t batchSize) {
  return Interpreter().runMap(function.front(), *BatchMarks::get(function),
                              arguments, batchSize);
}
