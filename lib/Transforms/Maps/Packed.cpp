//===- Packed.cpp - Examples whose rows lie end to end --------------------===//

#include "Transforms/Maps/Packed.h"

#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// Threads take tasks as they become idle, so there have to be many for each.
static constexpr int64_t kMaxTasks = 1024;

static Scalar countOf(FormulaBuilder &b, Value vector) {
  return b.wrap(getSize(b, vector, 0));
}

static void assertThat(FormulaBuilder &b, Scalar holds, const Twine &message) {
  cf::AssertOp::create(b, holds.getValue(), message.str());
}

/// Asserts `holds` of each index below `count`.
static void assertAll(FormulaBuilder &b, Scalar count, const Twine &message,
                      function_ref<Scalar(Scalar)> holds) {
  Value flags = b.generate({count.getValue()}, [&](ArrayRef<Scalar> at) {
    return Scalars{holds(at[0])};
  })[0];
  Value all = b.reduce(flags, 0, /*keepAxes=*/false, 1,
                       [](Scalar soFar, Scalar flag) { return soFar & flag; });
  assertThat(b, b.extract(all, {}), message);
}

Value vmap::buildRowCount(FormulaBuilder &b, Value offsets) {
  return b.extract(offsets, countOf(b, offsets) - 1).getValue();
}

void vmap::checkOffsets(FormulaBuilder &b, Examples packed, const Twine &name) {
  Value offsets = packed.offsets;
  Scalar count = countOf(b, offsets), numRows = countOf(b, packed.tensor);
  assertThat(b, count > 0, name + " are empty, but a batch has at least one");
  assertThat(b, b.extract(offsets, {0}) == 0, name + " do not start at 0");
  assertAll(b, count - 1, name + " decrease", [&](Scalar at) {
    return b.extract(offsets, at) <= b.extract(offsets, at + 1);
  });
  Scalar last = b.wrap(buildRowCount(b, offsets));
  assertThat(b, last <= numRows, name + " overrun the rows");
  assertThat(b, last >= numRows, name + " end before the last row");
}

void vmap::checkEqual(FormulaBuilder &b, Value lhs, Value rhs,
                      StringRef message) {
  assertAll(b, countOf(b, lhs), message, [&](Scalar at) {
    return b.extract(lhs, at) == b.extract(rhs, at);
  });
}

Value vmap::buildLengths(FormulaBuilder &b, Value offsets) {
  Value count = (countOf(b, offsets) - 1).getValue();
  return b.generate({count}, [&](ArrayRef<Scalar> at) {
    return Scalars{b.extract(offsets, at[0] + 1) - b.extract(offsets, at[0])};
  })[0];
}

Value vmap::buildOffsets(FormulaBuilder &b, Value lengths) {
  Scalar count = countOf(b, lengths), zero = b.constant(0, b.getIndexType());
  Value offsets = createFilled(b, {(count + 1).getValue()}, zero.getValue());
  auto addLength = [&](Scalar at, ArrayRef<Scalar> carried) {
    Scalar end = carried[1] + b.extract(lengths, at);
    assertThat(b, end >= carried[1], "the number of packed rows overflows");
    return Scalars{b.wrap(b.insert(end, carried[0].getValue(), at + 1)), end};
  };
  return b.loop(0, count, {b.wrap(offsets), zero}, addLength)[0].getValue();
}

Value vmap::buildCommonExtent(FormulaBuilder &b, Value extents) {
  Value greatest =
      b.reduce(extents, 0, /*keepAxes=*/false, 0,
               [](Scalar soFar, Scalar extent) { return max(soFar, extent); });
  Scalar common = b.extract(greatest, {});
  assertAll(b, countOf(b, extents),
            "the size of a result differs between examples",
            [&](Scalar at) { return b.extract(extents, at) == common; });
  return common.getValue();
}

/// Builds where example `index` starts on the batch axis of `examples`.
static Scalar locate(FormulaBuilder &b, Examples examples, Scalar index) {
  return examples.offsets ? b.extract(examples.offsets, index) : index;
}

Value vmap::buildExample(FormulaBuilder &b, Examples examples, Value index,
                         Type type) {
  Location loc = b.getLoc();
  if (!examples.offsets)
    return buildExample(b, loc, examples.tensor, examples.axis, index, type);
  Scalar begin = locate(b, examples, b.wrap(index));
  Scalar length = locate(b, examples, b.wrap(index) + 1) - begin;
  return buildCast(b, loc,
                   buildBatchSlice(b, loc, examples.tensor, 0, begin.getValue(),
                                   length.getValue()),
                   type);
}

/// Runs the examples from `first` to `end`. The outputs start with `first`.
static Values buildRun(FormulaBuilder &b, Scalar first, Scalar end,
                       ArrayRef<Examples> outputs,
                       function_ref<Values(Value)> runExample) {
  Location loc = b.getLoc();
  Scalars tensors;
  for (Examples output : outputs)
    tensors.push_back(b.wrap(output.tensor));
  auto runOne = [&](Scalar index, ArrayRef<Scalar> carried) {
    // Ahead of the example, so that it can be computed in its place.
    Scalars places = llvm::map_to_vector<4>(outputs, [&](Examples output) {
      return locate(b, output, index) - locate(b, output, first);
    });
    Scalars updated;
    for (auto [output, tensor, place, result] : llvm::zip_equal(
             outputs, carried, places, runExample(index.getValue()))) {
      Value piece = output.offsets ? result : addUnitAxis(b, loc, result, 0);
      updated.push_back(b.wrap(buildBatchInsert(
          b, loc, piece, tensor.getValue(), 0, place.getValue())));
    }
    return updated;
  };
  return llvm::map_to_vector(b.loop(first, end, tensors, runOne),
                             [](Scalar tensor) { return tensor.getValue(); });
}

/// Builds the first example of `task`, by bisection. An example weighs one more
/// than its rows.
static Scalar findFirstExample(FormulaBuilder &b, Value offsets, Scalar count,
                               Scalar task, Scalar numTasks) {
  auto weighBefore = [&](Scalar at) { return b.extract(offsets, at) + at; };
  Scalar target = weighBefore(count) * task / numTasks;
  Scalar numBits =
      64 - count.to(b.getI64Type()).apply<math::CountLeadingZerosOp>();
  auto halve = [&](Scalar, ArrayRef<Scalar> range) {
    Scalar middle = (range[0] + range[1]) / 2;
    Scalar isEarly = weighBefore(middle) < target;
    return Scalars{select(isEarly, middle + 1, range[0]),
                   select(isEarly, range[1], middle)};
  };
  return b.loop(0, numBits.to(b.getIndexType()),
                {b.constant(0, b.getIndexType()), count}, halve)[0];
}

Values vmap::buildExampleLoop(FormulaBuilder &b, Value count,
                              ArrayRef<Examples> outputs, Value weights,
                              function_ref<Values(Value index)> runExample) {
  Scalar numExamples = b.wrap(count);
  if (!weights)
    return buildRun(b, b.constant(0, b.getIndexType()), numExamples, outputs,
                    runExample);

  Scalar numTasks = min(numExamples, kMaxTasks);
  auto tasks = scf::ForallOp::create(
      b, OpFoldResult(numTasks.getValue()),
      llvm::map_to_vector(outputs, [](Examples one) { return one.tensor; }),
      /*mapping=*/std::nullopt);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(tasks.getBody());
  Scalar task = b.wrap(tasks.getInductionVar(0));
  Scalar first = findFirstExample(b, weights, numExamples, task, numTasks);
  Scalar end = findFirstExample(b, weights, numExamples, task + 1, numTasks);

  SmallVector<Examples> parts(outputs);
  for (auto [part, whole] : llvm::zip_equal(parts, tasks.getRegionOutArgs())) {
    Scalar begin = locate(b, part, first);
    part.tensor = buildBatchSlice(b, b.getLoc(), whole, 0, begin.getValue(),
                                  (locate(b, part, end) - begin).getValue());
  }
  Values filled = buildRun(b, first, end, parts, runExample);
  b.setInsertionPointToEnd(tasks.getTerminator().getBody());
  for (auto [part, tensor] : llvm::zip_equal(parts, filled))
    if (auto slice = part.tensor.getDefiningOp<tensor::ExtractSliceOp>())
      tensor::ParallelInsertSliceOp::create(
          b, tensor, slice.getSource(), slice.getMixedOffsets(),
          slice.getMixedSizes(), slice.getMixedStrides());
  return tasks.getResults();
}
