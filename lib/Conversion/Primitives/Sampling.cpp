//===- Sampling.cpp - Lowering of the primitives that sample from a set ---===//

#include "Conversion/Primitives/Generator.h"
#include "Conversion/Primitives/Indexing.h"
#include "VmapDialect/IR/RandomOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Categorical
//===----------------------------------------------------------------------===//

/// Returns the running sums of softmax(logits), up to a factor, in f64.
static Value accumulateWeights(Lowering &b, Value logits) {
  int64_t axis = getRank(logits) - 1;
  auto dropNaN = [](Scalar x) { return select(isNaN(x), -INFINITY, x); };
  Value peaks =
      b.reduce(logits, axis, /*keepAxes=*/true, -INFINITY,
               [&](Scalar peak, Scalar x) { return max(peak, dropNaN(x)); });
  Value weights = b.map({logits, peaks}, [&](Scalar x, Scalar peak) {
    x = dropNaN(x);
    return select(x == peak, 1, exp(x - peak)).to(b.getF64Type());
  });

  return b.forEachExample(axis, {}, weights, [&](ValueRange, ValueRange rows) {
    Value row = rows.front();
    auto addPrevious = [&](Scalar i, ArrayRef<Scalar> carried) {
      Value sums = carried.front().getValue();
      Scalar sum = b.extract(sums, i - 1) + b.extract(sums, i);
      return Scalars{b.wrap(b.insert(sum, sums, i))};
    };
    Scalar length = b.wrap(getSize(b, row, 0));
    return Values{b.loop(1, length, b.wrap(row), addPrevious)[0].getValue()};
  })[0];
}

// Inverts the distribution function by bisection, so that a sample costs one
// draw and not one for each class.
static Value lowerCategorical(RandomCategoricalOp op, Lowering &b) {
  int64_t axis = getRank(op.getLogits()) - 1;
  Value sums = accumulateWeights(b, op.getLogits());
  Scalar lastClass = b.wrap(getSize(b, sums, axis)) - 1;
  Value fractions =
      draw(b, op.getKey(), getExampleSizes(b, op.getBatchRank()), {},
           [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
             return key.drawUniform(counter, b.getF64Type());
           });

  return b.map(b.broadcast(fractions, b.getResultSizes()), [&](Scalar u) {
    Scalars row;
    for (int64_t loop : llvm::seq(axis))
      row.push_back(b.index(loop));
    Scalar target = u * b.extract(sums, row, lastClass);
    Scalars range = loopWhile(
        b, {b.constant(0, b.getIndexType()), lastClass},
        [](ArrayRef<Scalar> ends) { return ends[0] < ends[1]; },
        [&](ArrayRef<Scalar> ends) {
          Scalar middle = (ends[0] + ends[1]) / 2;
          Scalar isAbove = b.extract(sums, row, middle) <= target;
          return Scalars{select(isAbove, middle + 1, ends[0]),
                         select(isAbove, ends[1], middle)};
        });
    return range[0].to(getElementTypeOrSelf(op));
  });
}

//===----------------------------------------------------------------------===//
// Shuffle
//===----------------------------------------------------------------------===//

// The inside-out form of the Fisher-Yates shuffle, on positions. It works in
// place on the drawn slots, since step i is the first to write slot i.
static Value lowerShuffle(RandomShuffleOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  OpFoldResult length = getSize(b, op.getInput(), batchRank);
  Value slots = draw(b, op.getKey(), length, {},
                     [&](const Key &key, Scalar i, ArrayRef<Scalar>) {
                       return key.drawBelow(i, i + 1).to(b.getIndexType());
                     });
  auto place = [&](Scalar i, ArrayRef<Scalar> carried) {
    Value order = carried.front().getValue();
    Scalar slot = b.extract(order, i);
    order = b.insert(b.extract(order, slot), order, i);
    return Scalars{b.wrap(b.insert(i, order, slot))};
  };
  Value orders =
      b.forEachExample(batchRank, {}, slots, [&](ValueRange, ValueRange own) {
        return Values{b.loop(0, b.wrap(length), b.wrap(own.front()), place)[0]
                          .getValue()};
      })[0];

  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> batch = indices.take_front(batchRank);
    Scalars source(indices.drop_front(batchRank));
    source.front() = b.extract(orders, batch, source.front());
    return Scalars{b.extract(op.getInput(), batch, source)};
  })[0];
}

// The same shuffle, of the positions of the true elements. Only the first
// `count` slots are kept, which makes it reservoir sampling.
static Value chooseTrue(Lowering &b, Value words, Value mask, Value slots) {
  Key key{b.extract(words, {0}), b.extract(words, {1})};
  Scalar count = b.wrap(getSize(b, slots, 0));
  auto visit = [&](Scalar position, ArrayRef<Scalar> state) {
    auto place = [&]() -> Scalars {
      Scalar seen = state[1];
      Scalar slot = key.drawBelow(seen, seen + 1).to(b.getIndexType());
      Scalar end = seen.to(b.getIndexType()), kept = min(slot, count - 1);
      Value list = state[0].getValue();
      Scalar displaced = b.extract(list, kept);
      list = b.insert(displaced, list, select(end < count, end, kept));
      list = b.insert(select(slot < count, position, displaced), list, kept);
      return {b.wrap(list), seen + 1};
    };
    return b.when(b.extract(mask, position), place, state);
  };
  return b
      .loop(0, b.wrap(getSize(b, mask, 0)),
            {b.wrap(slots), b.constant(0, b.getI64Type())}, visit)[0]
      .getValue();
}

static Values lowerChoiceWithMask(RandomChoiceWithMaskOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank(), rank = getRank(op.getMask());
  Value chosen = b.forEachExample(
      batchRank,
      {op.getKey(), mergeAxes(b, op.getMask(), batchRank, rank - batchRank)},
      createFilled(b, b.getResultSizes(1), -1, b.getIndexType()),
      [&](ValueRange inputs, ValueRange slots) -> Values {
        return {chooseTrue(b, inputs[0], inputs[1], slots[0])};
      })[0];

  auto unflatten = [&](ArrayRef<Scalar> row, ArrayRef<Scalar> column) {
    Scalar rest = max(b.extract(chosen, row), 0), index = rest;
    for (int64_t axis : llvm::reverse(llvm::seq(batchRank, rank))) {
      Scalar size = max(b.wrap(getSize(b, op.getMask(), axis)), 1);
      Scalar isWanted = column[0] == axis - batchRank;
      index = select(isWanted, rest % size, index);
      rest = rest / size;
    }
    return index;
  };
  return {generateBatched(b, b.getResultSizes(0), b.getI32Type(), batchRank + 1,
                          unflatten),
          b.map(chosen, [](Scalar position) { return position >= 0; })};
}

//===----------------------------------------------------------------------===//
// Candidates
//===----------------------------------------------------------------------===//

namespace {
/// Builds the operations of a hash set of classes, with linear probing. Its
/// size follows the number of samples, not the number of classes.
class ClassSet {
public:
  ClassSet(Lowering &b, Scalar maxEntries)
      : b(b), numSlots(2 * maxEntries + 1) {}

  Scalar create() const {
    return b.wrap(createFilled(b, OpFoldResult(numSlots.getValue()),
                               b.constant(vacant, b.getI64Type()).getValue()));
  }

  /// Returns the set with `entry`, and as an i64 whether that was new. An entry
  /// of `vacant` never is.
  std::pair<Scalar, Scalar> add(Scalar set, Scalar entry) const {
    // An odd factor scatters runs of neighbouring classes.
    constexpr int64_t scatter = 0x5851F42D4C957F2D;
    Value table = set.getValue();
    Scalar start =
        ((entry * scatter) & INT64_MAX).to(b.getIndexType()) % numSlots;
    Scalar slot = loopWhile(
        b, start,
        [&](ArrayRef<Scalar> at) {
          Scalar held = b.extract(table, at);
          return (held != vacant) & (held != entry);
        },
        [&](ArrayRef<Scalar> at) {
          return Scalars{(at[0] + 1) % numSlots};
        })[0];
    Scalar isNew = (b.extract(table, slot) != entry).to(b.getI64Type());
    return {b.wrap(b.insert(entry, table, slot)), isNew};
  }

  static constexpr int64_t vacant = -1;

private:
  Lowering &b;
  Scalar numSlots;
};
} // namespace

/// Returns the set of the true classes of one example, or an empty set if too
/// few other classes remain.
static Scalar collectTrueClasses(UniformCandidateSamplerOp op, Lowering &b,
                                 const ClassSet &set, Value classes) {
  Type i64 = b.getI64Type();
  Scalars last = b.loop(
      0, b.wrap(getSize(b, classes, 0)), {set.create(), b.constant(0, i64)},
      [&](Scalar i, ArrayRef<Scalar> carried) {
        Scalar entry = b.extract(classes, i).to(i64);
        Scalar isValid = (entry >= 0) & (entry < op.getRangeMax());
        auto [next, isNew] =
            set.add(carried[0], select(isValid, entry, ClassSet::vacant));
        return Scalars{next, carried[1] + isNew};
      });
  Scalar leavesTooFew = last[1] > op.getRangeMax() - op.getNumSampled();
  return b.wrap(b.map(last[0].getValue(), [&](Scalar entry) {
    return select(leavesTooFew, ClassSet::vacant, entry);
  }));
}

/// Fills the candidates and the number of draws of one example. `inputs` are
/// its key and, if they are to be avoided, its flattened true classes.
static Values drawUnique(UniformCandidateSamplerOp op, Lowering &b,
                         ValueRange inputs, ValueRange outputs) {
  Key key{b.extract(inputs[0], {0}), b.extract(inputs[0], {1})};
  bool avoidsHits = inputs.size() == 2;
  Scalar maxEntries = b.constant(op.getNumSampled(), b.getIndexType());
  if (avoidsHits)
    maxEntries = maxEntries + b.wrap(getSize(b, inputs[1], 0));
  ClassSet set(b, maxEntries);
  Scalar taken =
      avoidsHits ? collectTrueClasses(op, b, set, inputs[1]) : set.create();

  // A rejected class is overwritten by the next.
  Scalar zero = b.constant(0, b.getI64Type());
  Scalars last = loopWhile(
      b, {zero, zero, taken, b.wrap(outputs[0])},
      [&](ArrayRef<Scalar> state) { return state[0] < op.getNumSampled(); },
      [&](ArrayRef<Scalar> state) {
        Scalar found = state[0], numDraws = state[1];
        Scalar drawn = key.drawBelow(numDraws, op.getRangeMax());
        auto [next, isNew] = set.add(state[2], drawn);
        Value candidates =
            b.insert(drawn, state[3].getValue(), found.to(b.getIndexType()));
        return Scalars{found + isNew, numDraws + 1, next, b.wrap(candidates)};
      });
  return {last[3].getValue(), b.insert(last[1], outputs[1], {})};
}

/// Returns the candidates, and the number of draws that each example took.
static Values drawCandidates(UniformCandidateSamplerOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  OpFoldResult numSampled = b.getIndexAttr(op.getNumSampled());
  Type i64 = b.getI64Type(), type = getElementTypeOrSelf(op.getCandidates());
  if (!op.getUnique())
    return {draw(b, op.getKey(), numSampled, {},
                 [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
                   return key.drawBelow(counter, op.getRangeMax()).to(type);
                 }),
            createFilled(b, Sizes(batchRank, b.getIndexAttr(1)),
                         b.constant(op.getNumSampled(), i64).getValue())};

  Values inputs = {op.getKey()};
  Sizes sizes = getSizes(b, op.getKey());
  if (op.getRemoveAccidentalHits()) {
    // The added axis lets a single class flatten too.
    Value classes = insertUnitAxes(b, op.getTrueClasses(), batchRank);
    inputs.push_back(
        mergeAxes(b, classes, batchRank, getRank(classes) - batchRank));
    sizes = b.getResultSizes();
  }
  sizes.back() = numSampled;
  Values outputs = {
      tensor::EmptyOp::create(b, sizes, type),
      tensor::EmptyOp::create(b, ArrayRef(sizes).drop_back(), i64)};
  return b.forEachExample(batchRank, inputs, outputs,
                          [&](ValueRange own, ValueRange ownOutputs) {
                            return drawUnique(op, b, own, ownOutputs);
                          });
}

static Values lowerCandidateSampler(UniformCandidateSamplerOp op, Lowering &b) {
  Values drawn = drawCandidates(op, b);
  double probability = 1 / static_cast<double>(op.getRangeMax());
  Value counts = b.map(drawn[1], [&](Scalar numDraws) {
    Scalar n = numDraws.to(b.getF64Type());
    return select(numDraws == op.getNumSampled(), n * probability,
                  -expm1(n * std::log1p(-probability)))
        .to(b.getF32Type());
  });

  Values results = {drawn[0], counts, counts};
  for (auto [position, result] : llvm::enumerate(results)) {
    Sizes sizes = b.getResultSizes(position);
    result = b.broadcast(
        alignExamples(b, result, op.getBatchRank(), sizes.size()), sizes);
  }
  return results;
}

void vmap::populateSamplingLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerCategorical);
  addLowering(patterns, lowerShuffle);
  addLowering(patterns, lowerChoiceWithMask);
  addLowering(patterns, lowerCandidateSampler);
}
