//===- Gather.cpp - Lowering of the gather primitives ---------------------===//

#include "Conversion/Primitives/Alignment.h"
#include "Conversion/Primitives/Indexing.h"
#include "VmapDialect/IR/GatherOps.h"
#include "VmapDialect/IR/ScatterOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Reading at indices
//===----------------------------------------------------------------------===//

static Value lowerGather(GatherOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  auto layout = IndexLayout::slicesAlongAxis(
      getRank(op.getInput()) - batchRank, getRank(op.getIndices()) - batchRank,
      op.getAxis(), op.getBatchDims());
  return createGather(b, layout, batchRank, op.getInput(), op.getIndices(),
                      b.getResultSizes());
}

static Value lowerGatherNd(GatherNdOp op, Lowering &b) {
  auto layout = IndexLayout::slicesAtTuples(
      op.getIndices().getType().getShape().drop_front(op.getBatchRank()));
  return createGather(b, layout, op.getBatchRank(), op.getInput(),
                      op.getIndices(), b.getResultSizes());
}

static Value lowerGatherElements(GatherElementsOp op, Lowering &b) {
  auto layout = IndexLayout::elementsAlongAxis(
      getRank(op.getInput()) - op.getBatchRank(), op.getAxis());
  return createGather(b, layout, op.getBatchRank(), op.getInput(),
                      op.getIndices(), b.getResultSizes());
}

/// Scales down the rows whose `p`-norm exceeds `limit`.
static Value limitNorms(Lowering &b, Value rows, double limit, double p) {
  bool isMaximum = std::isinf(p);
  Value powers =
      b.reduce(rows, -1, /*keepAxes=*/true, 0, [&](Scalar total, Scalar x) {
        if (isMaximum)
          return max(total, abs(x));
        return total + (p == 2 ? x * x : pow(abs(x), p));
      });
  Value scales = b.map(powers, [&](Scalar power) {
    Scalar norm = isMaximum ? power : p == 2 ? sqrt(power) : pow(power, 1 / p);
    return select(norm > limit, limit / (norm + 1e-7), 1);
  });
  Type type = getTensorType(rows).getElementType();
  return b.map({rows, scales},
               [&](Scalar x, Scalar scale) { return (x * scale).to(type); });
}

// The rows are scaled after they are gathered, so that a shared table is copied
// only if the new one is used.
static Values lowerEmbedding(EmbeddingOp op, Lowering &b) {
  Value rows = GatherOp::create(b, op.getWeight(), op.getIndices(), /*axis=*/0,
                                /*batch_dims=*/0, op.getBatchRank());
  if (!op.getMaxNorm())
    return {rows};
  rows = limitNorms(b, rows, *op.getMaxNorm(), op.getNormType());
  return {rows, ScatterOp::create(b, op.getWeight(), op.getIndices(), rows,
                                  /*axis=*/0, "none", op.getBatchRank())};
}

static Value lowerOneHot(OneHotOp op, Lowering &b) {
  return generateBatched(
      b, b.getResultSizes(), op.getType().getElementType(), op.getBatchRank(),
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
        int64_t axis = normalizeAxis(op.getAxis(), at.size());
        Scalars entry(at);
        entry.erase(entry.begin() + axis);
        Scalar index = b.extract(op.getIndices(), batch, entry);
        Scalar on = b.extract(op.getOnValue(), batch, {});
        Scalar off = b.extract(op.getOffValue(), batch, {});
        return select(index.to(b.getIndexType()) == at[axis], on, off);
      });
}

// Lists the true elements of the mask, once if it is shared, and gathers.
static Values lowerMaskedSelect(MaskedSelectOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  int64_t rank =
      std::max({getRank(op.getInput()), getRank(op.getMask()), batchRank + 1});
  Value input = alignExamples(b, op.getInput(), batchRank, rank);
  Value mask = alignExamples(b, op.getMask(), batchRank, rank);
  auto flatten = [&](Value tensor, Value other) {
    Sizes sizes = getSizes(b, tensor);
    for (int64_t axis : llvm::seq(batchRank, rank))
      if (getTensorType(tensor).getDimSize(axis) == 1)
        sizes[axis] = getSize(b, other, axis);
    return mergeAxes(b, b.broadcast(tensor, sizes), batchRank,
                     rank - batchRank);
  };
  auto found = NonzeroOp::create(b, flatten(mask, input), op.getCapacityAttr(),
                                 /*fill_value=*/kOutOfRange, batchRank);
  Value values = GatherNdOp::create(b, flatten(input, mask),
                                    found.getPositions(), batchRank);
  return {values, b.broadcast(found.getCount(), b.getResultSizes(1))};
}

// Numbers the true elements of the mask, once if it is shared, and gathers.
static Value lowerMaskedSelectGrad(MaskedSelectGradOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  Sizes resultSizes = b.getResultSizes(), sizes = resultSizes;
  for (int64_t axis : llvm::seq(batchRank))
    sizes[axis] = getSize(b, op.getMask(), axis);
  int64_t numMissing = getRank(op) - getRank(op.getMask());
  Value masks = b.broadcast(
      insertUnitAxes(
          b, op.getMask(),
          llvm::to_vector(llvm::seq(batchRank, batchRank + numMissing))),
      sizes);

  Type i64 = b.getI64Type();
  Value numbers = b.forEachExample(
      batchRank, masks, createFilled(b, sizes, kOutOfRange, i64),
      [&](ValueRange mask, ValueRange init) -> Values {
        auto number = [&](ArrayRef<Scalar> at, ArrayRef<Scalar> state) {
          Scalar isSet = b.extract(mask[0], at);
          Value next = b.insert(select(isSet, state[1], kOutOfRange),
                                state[0].getValue(), at);
          return Scalars{b.wrap(next), state[1] + isSet.to(i64)};
        };
        return {loopOver(b, ArrayRef(sizes).drop_front(batchRank),
                         {b.wrap(init[0]), b.constant(0, i64)}, number)[0]
                    .getValue()};
      })[0];
  return createGather(
      b, IndexLayout::slicesAlongAxis(1, getRank(op) - batchRank, /*axis=*/0),
      batchRank, op.getGrad(), numbers, resultSizes);
}

//===----------------------------------------------------------------------===//
// Finding indices
//===----------------------------------------------------------------------===//

/// Orders NaN after every number.
static Scalar precedes(const Scalar &lhs, const Scalar &rhs) {
  return (lhs < rhs) | (isNaN(rhs) & ~isNaN(lhs));
}

// A binary search that settles one bit of the answer in each step, so that
// every value takes the same number of steps and no branch.
static Value lowerSearchSorted(SearchSortedOp op, Lowering &b) {
  int64_t lastAxis = getRank(op.getSequence()) - 1;
  Type i64 = b.getI64Type(), index = b.getIndexType();
  Scalar length = b.wrap(getSize(b, op.getSequence(), lastAxis));
  Scalar numBits =
      (64 - length.to(i64).apply<math::CountLeadingZerosOp>()).to(index);

  auto search = [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
    Scalar value = b.extract(op.getValues(), batch, at);
    auto settleBit = [&](Scalar step, ArrayRef<Scalar> found) -> Scalars {
      Scalar count =
          found[0] + Scalar::apply<arith::ShLIOp>(1, numBits - 1 - step);
      Scalars probe(at.take_front(lastAxis - batch.size()));
      probe.push_back(min(count, length) - 1);
      if (op.getSorter())
        probe.back() = clamp(b.extract(op.getSorter(), batch, probe).to(index),
                             0, length - 1);
      Scalar element = b.extract(op.getSequence(), batch, probe);
      Scalar isPassed =
          op.getRight() ? ~precedes(value, element) : precedes(element, value);
      return {select(isPassed & (count <= length), count, found[0])};
    };
    return b.loop(0, numBits, b.constant(0, index), settleBit)[0];
  };
  return generateBatched(b, b.getResultSizes(), op.getType().getElementType(),
                         op.getBatchRank(), search);
}

/// Writes where `input` is not zero into the rows of `positions`. Returns that
/// tensor and the count.
static Scalars listNonzeros(Lowering &b, Value input, Value positions) {
  Scalar capacity = b.wrap(getSize(b, positions, 0));
  auto visit = [&](ArrayRef<Scalar> at, ArrayRef<Scalar> state) -> Scalars {
    Scalar count = state[1];
    Scalar isNonzero = b.extract(input, at) != 0;
    auto writeRow = [&]() -> Scalars {
      Value list = state[0].getValue();
      for (auto [axis, index] : llvm::enumerate(at))
        list = b.insert(index, list, {count, axis});
      return {b.wrap(list)};
    };
    return {b.when(isNonzero & (count < capacity), writeRow, state[0])[0],
            count + isNonzero.to(count.getType())};
  };
  return loopOver(b, getSizes(b, input),
                  {b.wrap(positions), b.constant(0, b.getIndexType())}, visit);
}

static Values lowerNonzero(NonzeroOp op, Lowering &b) {
  Type i64 = b.getI64Type();
  Sizes sizes = b.getResultSizes(0);
  if (!op.getCapacity()) {
    Value total = b.reduce(
        op.getInput(), llvm::to_vector(llvm::seq(getRank(op.getInput()))),
        /*keepAxes=*/false, b.constant(0, i64),
        [&](Scalar count, Scalar x) { return count + (x != 0).to(i64); });
    sizes[0] = b.extract(total, {}).to(b.getIndexType()).getValue();
  }
  return b.forEachExample(op.getBatchRank(), op.getInput(),
                          {createFilled(b, sizes, op.getFillValue(), i64),
                           createFilled(b, b.getResultSizes(1), 0, i64)},
                          [&](ValueRange input, ValueRange inits) -> Values {
                            Scalars found = listNonzeros(b, input[0], inits[0]);
                            return {found[0].getValue(),
                                    b.insert(found[1], inits[1], {})};
                          });
}

/// Returns whether each slice of `input` along `axis` starts a run.
static Value findRunStarts(Lowering &b, Value input, int64_t batchRank,
                           int64_t axis) {
  Value differs = b.generate(getSizes(b, input), [&](ArrayRef<Scalar> at) {
    Scalars previous(at);
    previous[axis] = max(at[axis] - 1, 0);
    Scalar element = b.extract(input, at);
    return Scalars{element != b.extract(input, previous)};
  })[0];
  SmallVector<int64_t> others =
      llvm::to_vector(llvm::seq(batchRank, getRank(input)));
  llvm::erase(others, axis);
  if (!others.empty())
    differs = b.reduce(differs, others, /*keepAxes=*/false, false,
                       [](Scalar any, Scalar x) { return any | x; });
  return b.map(differs,
               [&](Scalar x) { return x | (b.index(batchRank) == 0); });
}

/// Fills the 1-D `inverse` with the number of each entry's run, and the 0-d
/// `total` with the number of runs.
static Values numberRuns(Lowering &b, Value starts, Value inverse,
                         Value total) {
  Type i64 = b.getI64Type();
  Scalars last = loopOver(
      b, getSizes(b, starts), {b.wrap(inverse), b.constant(0, i64)},
      [&](ArrayRef<Scalar> at, ArrayRef<Scalar> state) -> Scalars {
        Scalar count = state[1] + b.extract(starts, at).to(i64);
        return {b.wrap(b.insert(count - 1, state[0].getValue(), at)), count};
      });
  return {last[0].getValue(), b.insert(last[1], total, {})};
}

using NumberFn =
    function_ref<Values(Lowering &, Value entries, Value inverse, Value total)>;

/// Returns the results of an op that finds runs of the slices of `input` along
/// `axis`. `number` is like numberRuns, on the `entries` of one example.
template <typename OpT>
static Values collectRuns(OpT op, Lowering &b, Value input, int64_t axis,
                          Value entries, NumberFn number) {
  int64_t batchRank = op.getBatchRank();
  Type i64 = b.getI64Type();
  Sizes entrySizes = getSizes(b, entries);
  Sizes runSizes = entrySizes;
  runSizes.pop_back();
  Values numbered = b.forEachExample(
      batchRank, entries,
      {createFilled(b, entrySizes, 0, i64), createFilled(b, runSizes, 0, i64)},
      [&](ValueRange example, ValueRange inits) {
        return number(b, example[0], inits[0], inits[1]);
      });
  Value inverse = numbered[0], count = numbered[1];

  // A run's first position and its length are reductions over its entries.
  runSizes.push_back(b.getResultSizes(2).back());
  if (!op.getCapacity())
    runSizes[0] = b.extract(count, {}).to(b.getIndexType()).getValue();
  Value positions = generateBatched(
      b, entrySizes, i64, batchRank,
      [](ArrayRef<Scalar>, ArrayRef<Scalar> at) { return at[0]; });
  auto reduceRuns = [&](int64_t initial,
                        function_ref<Scalar(Scalar, Scalar)> combine) {
    return createScatter(b, IndexLayout::slicesAlongAxis(1, 1, /*axis=*/0),
                         batchRank, createFilled(b, runSizes, initial, i64),
                         inverse, positions, combine);
  };
  Value firsts = reduceRuns(kOutOfRange, vmap::min);
  Value lengths =
      reduceRuns(0, [](Scalar length, Scalar) { return length + 1; });
  return {GatherOp::create(b, input, firsts, axis, /*batch_dims=*/0, batchRank),
          splitAxis(b, inverse, batchRank,
                    ArrayRef(b.getResultSizes(1)).drop_front(batchRank)),
          lengths, count};
}

static Values lowerUniqueConsecutive(UniqueConsecutiveOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  Value input = op.getInput();
  int64_t rank = getRank(input) - batchRank;
  int64_t axis = normalizeAxis(op.getAxis().value_or(0), rank);
  if (!op.getAxis())
    input = mergeAxes(b, input, batchRank, rank);
  Value starts = findRunStarts(b, input, batchRank, batchRank + axis);
  return collectRuns(op, b, input, axis, starts, numberRuns);
}

/// Returns an index that is not negative, and is the same for equal `x`.
static Scalar hash(Lowering &b, Scalar x) {
  if (isFloat(x)) {
    Type type = b.getIntegerType(x.getType().getIntOrFloatBitWidth());
    Value bits = arith::BitcastOp::create(b, type, x.getValue());
    x = select(x == 0, 0, b.wrap(bits));
  }
  // A product carries each bit upwards, and a shift brings it back down.
  constexpr int64_t scatter = 0x5851F42D4C957F2D;
  x = x.to(b.getI64Type()) * scatter;
  x = (x ^ Scalar::apply<arith::ShRUIOp>(x, 32)) * scatter;
  return Scalar::apply<arith::ShRUIOp>(x, 1).to(b.getIndexType());
}

/// Like numberRuns, with all equal `elements` as one run. A hash table with
/// linear probing holds the position at which each first appears.
static Values numberDistinct(Lowering &b, Value elements, Value inverse,
                             Value total) {
  Type i64 = b.getI64Type();
  Scalar length = b.wrap(getSize(b, elements, 0)), numSlots = 2 * length + 1;
  OpFoldResult tableSize = numSlots.getValue();
  if (!getTensorType(elements).isDynamicDim(0))
    tableSize = b.getIndexAttr(2 * getTensorType(elements).getDimSize(0) + 1);
  Value vacant = createFilled(b, tableSize, -1, b.getIndexType());

  auto visit = [&](Scalar i, ArrayRef<Scalar> state) -> Scalars {
    Value table = state[0].getValue(), numbers = state[1].getValue();
    Scalar x = b.extract(elements, i), count = state[2];
    Scalar slot = loopWhile(
        b, hash(b, x) % numSlots,
        [&](ArrayRef<Scalar> at) {
          Scalar held = b.extract(table, at);
          Scalar differs = b.extract(elements, max(held, 0)) != x;
          return differs & (held >= 0);
        },
        [&](ArrayRef<Scalar> at) {
          return Scalars{select(at[0] == 0, numSlots, at[0]) - 1};
        })[0];
    Scalar first = b.extract(table, slot), isNew = first < 0;
    Scalar number = select(isNew, count, b.extract(numbers, max(first, 0)));
    // NaNs are never found again, and would pile up at one slot.
    Scalar kept = select(isNew & ~isNaN(x), i, first);
    return {b.wrap(b.insert(kept, table, slot)),
            b.wrap(b.insert(number, numbers, i)), count + isNew.to(i64)};
  };
  Scalars last = b.loop(
      0, length, {b.wrap(vacant), b.wrap(inverse), b.constant(0, i64)}, visit);
  return {last[1].getValue(), b.insert(last[2], total, {})};
}

static Values lowerUnique(UniqueOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  Value input = mergeAxes(b, op.getInput(), batchRank,
                          getRank(op.getInput()) - batchRank);
  Values results = collectRuns(op, b, input, /*axis=*/0, input, numberDistinct);
  if (!op.getPadding() || !op.getCapacity())
    return results;
  results[0] = b.map(
      {results[0], results[2], insertUnitAxes(b, op.getPadding(), batchRank)},
      [](Scalar x, Scalar length, Scalar padding) {
        return select(length > 0, x, padding);
      });
  return fillBatch(b, results);
}

void vmap::populateGatherLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerGather);
  addLowering(patterns, lowerGatherNd);
  addLowering(patterns, lowerGatherElements);
  addLowering(patterns, lowerEmbedding);
  addLowering(patterns, lowerOneHot);
  addLowering(patterns, lowerMaskedSelect);
  addLowering(patterns, lowerMaskedSelectGrad);
  addLowering(patterns, lowerSearchSorted);
  addLowering(patterns, lowerNonzero);
  addLowering(patterns, lowerUniqueConsecutive);
  addLowering(patterns, lowerUnique);
}
