//===- OrderStatistics.cpp - Lowering of top-k and the median -------------===//

#include "Conversion/Primitives/Reduction.h"
#include "VmapDialect/IR/ReductionOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

static Scalar bitcast(Scalar x, Type type) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  return {builder, arith::BitcastOp::create(builder, type, x.getValue())};
}

/// Turns sign and magnitude into two's complement order, and back.
static Scalar flipNegative(Scalar bits) {
  return select(bits < 0, bits ^ getHighest(bits.getType()), bits);
}

/// Returns an integer as wide as `type` that orders like `x`, which is of that
/// type or widened from it. The two zeros are equal, and NaN is the highest.
static Scalar toOrderKey(Scalar x, Type type) {
  if (type.isInteger())
    return x;
  Type keyType = x.getBuilder().getIntegerType(type.getIntOrFloatBitWidth());
  return select(isNaN(x), getHighest(keyType),
                select(x == 0, 0, flipNegative(bitcast(x.to(type), keyType))));
}

static Scalar fromOrderKey(Scalar key, Type type) {
  return type.isInteger() ? key : bitcast(flipNegative(key), type);
}

//===----------------------------------------------------------------------===//
// Top k
//===----------------------------------------------------------------------===//

namespace {
/// Builds the operations of a binary heap of positions in one line. The root is
/// the element that ranks last.
class Heap {
public:
  Heap(Lowering &b, Value line, int64_t capacity, bool prefersLarge)
      : b(b), line(line), capacity(capacity), prefersLarge(prefersLarge) {}

  Scalar get(Scalar heap, Scalar slot) const {
    return b.extract(heap.getValue(), slot).to(b.getIndexType());
  }
  Scalar set(Scalar heap, Scalar slot, Scalar position) const {
    return b.wrap(b.insert(position, heap.getValue(), slot));
  }

  Scalar ranksAfter(Scalar position, Scalar other) const {
    Scalar key = getKey(position), otherKey = getKey(other);
    return select(key == otherKey, position > other,
                  prefersLarge ? key < otherKey : key > otherKey);
  }

  /// Puts `position` into the hole at `slot` or below it, within the first
  /// `size` slots. The number of steps is fixed; the spare ones change nothing.
  Scalar siftDown(Scalar heap, Scalar slot, Scalar position,
                  Scalar size) const {
    size = b.constant(size, b.getIndexType());
    auto step = [&](Scalar, ArrayRef<Scalar> carried) {
      Scalar current = carried[0], hole = carried[1];
      Scalar left = min(2 * hole + 1, size - 1);
      Scalar right = min(left + 1, size - 1);
      Scalar child = select(ranksAfter(get(current, right), get(current, left)),
                            right, left);
      Scalar moved = get(current, child);
      Scalar sinks = (2 * hole + 1 < size) & ranksAfter(moved, position);
      return Scalars{set(current, hole, select(sinks, moved, position)),
                     select(sinks, child, hole)};
    };
    Scalars last = b.loop(0, llvm::Log2_64(capacity),
                          {heap, b.constant(slot, b.getIndexType())}, step);
    return set(last[0], last[1], position);
  }

private:
  Scalar getKey(Scalar position) const {
    Scalar x = b.extract(line, position);
    return toOrderKey(x, x.getType());
  }

  Lowering &b;
  Value line;
  int64_t capacity;
  bool prefersLarge;
};
} // namespace

/// Keeps the best k so far in a heap, which takes O(n log k) steps. Most
/// elements only meet the root.
static Values findTopK(TopKOp op, Lowering &b, Value line, ValueRange outputs) {
  int64_t k = op.getK();
  Heap heap(b, line, k, op.getLargest());
  auto update = [&](Scalar begin, Scalar end, Scalar tensor,
                    function_ref<Scalar(Scalar, Scalar)> body) {
    return b.loop(begin, end, tensor, [&](Scalar i, ArrayRef<Scalar> carried) {
      return Scalars{body(i, carried.front())};
    })[0];
  };

  Scalar slots = update(0, k, b.wrap(outputs[1]), [&](Scalar i, Scalar now) {
    return heap.set(now, i, i);
  });
  slots = update(0, k / 2, slots, [&](Scalar i, Scalar now) {
    Scalar parent = k / 2 - 1 - i;
    return heap.siftDown(now, parent, heap.get(now, parent), k);
  });
  Scalar length = b.wrap(getSize(b, line, 0));
  slots = update(k, length, slots, [&](Scalar i, Scalar now) {
    return b.when(
        heap.ranksAfter(heap.get(now, 0), i),
        [&] { return Scalars{heap.siftDown(now, 0, i, k)}; }, now)[0];
  });
  if (op.getSorted())
    slots = update(1, k, slots, [&](Scalar i, Scalar now) {
      Scalar end = k - i;
      Scalar displaced = heap.get(now, end);
      return heap.siftDown(heap.set(now, end, heap.get(now, 0)), 0, displaced,
                           end);
    });

  Scalar values = update(0, k, b.wrap(outputs[0]), [&](Scalar i, Scalar now) {
    Scalar x = b.extract(line, heap.get(slots, i));
    return b.wrap(b.insert(x, now.getValue(), i));
  });
  return {values.getValue(), slots.getValue()};
}

static Values lowerTopK(TopKOp op, Lowering &b) {
  return forEachLine(b, op, op.getInput(), op.getAxis(),
                     [&](Value line, ValueRange outputs) {
                       return findTopK(op, b, line, outputs);
                     });
}

static Value lowerInTopK(InTopKOp op, Lowering &b) {
  Value predictions = op.getPredictions();
  int64_t axis = getRank(predictions) - 1;
  Type i64 = b.getI64Type();
  // A search, not a read: a target that is out of range keeps the NaN.
  Value targetScores = b.reduce(
      {predictions, insertUnitAxes(b, op.getTargets(), axis)}, axis,
      /*keepAxes=*/true, NAN, [&](Scalar found, Scalar score, Scalar target) {
        return select(b.index(axis).to(i64) == target.to(i64), score, found);
      });
  Values tally =
      b.reduceAll({predictions, targetScores}, axis, /*keepAxes=*/false,
                  {b.constant(0, i64), b.constant(1, b.getI1Type())},
                  [&](ArrayRef<Scalar> scalars) {
                    Scalar score = scalars[2], target = scalars[3];
                    return Scalars{scalars[0] + (score > target).to(i64),
                                   scalars[1] & (abs(score) < INFINITY)};
                  });
  return b.map({tally[0], tally[1], dropUnitAxes(b, targetScores, axis)},
               [&](Scalar better, Scalar allFinite, Scalar target) {
                 return (better < op.getK()) & allFinite & ~isNaN(target);
               });
}

//===----------------------------------------------------------------------===//
// The median
//===----------------------------------------------------------------------===//

/// Counts the elements of `keys` along `axes` that are less than `bounds`.
static Value countBelow(Lowering &b, Value keys, Value bounds,
                        ArrayRef<int64_t> axes) {
  Type i64 = b.getI64Type();
  return b.reduce({keys, bounds}, axes, /*keepAxes=*/true, b.constant(0, i64),
                  [&](Scalar count, Scalar key, Scalar bound) {
                    return count + (key < bound).to(i64);
                  });
}

/// Returns the keys that would be at `ranks` if `axes` were sorted. Finds them
/// bit by bit from the top, with one count for each bit: linear time, no data
/// movement and no branch, along any axes.
static Value selectKeys(Lowering &b, Value keys, Value ranks,
                        ArrayRef<int64_t> axes) {
  Type type = getElementTypeOrSelf(keys);
  int64_t width = type.getIntOrFloatBitWidth();
  Value lowest = createFilled(b, getSizes(b, ranks),
                              b.constant(getLowest(type), type).getValue());
  auto decideBit = [&](Scalar i, ArrayRef<Scalar> carried) {
    Value found = carried.front().getValue();
    Scalar bit = Scalar::apply<arith::ShLIOp>(1, (width - 1 - i).to(type));
    Value bounds = b.map(found, [&](Scalar key) { return key + bit; });
    AffineMap identity = b.getMultiDimIdentityMap(getRank(found));
    return Scalars{b.wrap(b.structured(
        {countBelow(b, keys, bounds, axes), ranks}, found,
        {identity, identity, identity}, [&](ArrayRef<Scalar> scalars) {
          Scalar key = scalars[2];
          return Scalars{select(scalars[0] <= scalars[1], key + bit, key)};
        })[0])};
  };
  return b.loop(0, width, b.wrap(lowest), decideBit)[0].getValue();
}

static Values lowerMedian(MedianOp op, Lowering &b) {
  Value input = op.getInput();
  SmallVector<int64_t> axes = getReducedAxes(op.getAxes(), input);
  Type type = getElementTypeOrSelf(input), i64 = b.getI64Type();
  Value keys = b.map(input, [&](Scalar x) { return toOrderKey(x, type); });

  // NaNs sort last.
  Scalar count = countElements(b, input, axes);
  Value numNaNs =
      b.reduce(input, axes, /*keepAxes=*/true, b.constant(0, i64),
               [&](Scalar sum, Scalar x) { return sum + isNaN(x).to(i64); });
  Value ranks = b.map(numNaNs, [&](Scalar nans) {
    Scalar middle = max(count - nans - 1, 0) / 2;
    return op.getIgnoreNan() ? middle : select(nans > 0, count - 1, middle);
  });
  Value medians = selectKeys(b, keys, ranks, axes);

  Sizes sizes = getSizes(b, input);
  Value positions =
      b.reduce({keys, medians}, axes, op.getKeepDims(), count,
               [&](Scalar first, Scalar key, Scalar median) {
                 return min(first, select(key == median,
                                          getPosition(b, axes, sizes), count));
               });
  if (!op.getKeepDims())
    medians = dropUnitAxes(b, medians, axes);
  return {b.map(medians, [&](Scalar key) { return fromOrderKey(key, type); }),
          positions};
}

static Value lowerMedianGrad(MedianGradOp op, Lowering &b) {
  Value input = op.getInput();
  SmallVector<int64_t> axes =
      getReducedAxes(op.getAxes(), input, op.getBatchRank());
  auto align = [&](Value reduced) {
    return op.getKeepDims() ? reduced : insertUnitAxes(b, reduced, axes);
  };
  Value gradient = align(op.getGradient());
  Sizes sizes = b.getResultSizes();
  Type i64 = b.getI64Type();

  if (op.getIndices())
    return b.map({b.broadcast(gradient, sizes), align(op.getIndices())},
                 [&](Scalar dy, Scalar index) {
                   return select(getPosition(b, axes, sizes) == index.to(i64),
                                 dy, 0);
                 });

  auto isMedian = [](Scalar x, Scalar median) {
    return (x == median) | (isNaN(x) & isNaN(median));
  };
  Value medians = align(op.getValues());
  Value ties =
      b.reduce({input, medians}, axes, /*keepAxes=*/true, b.constant(0, i64),
               [&](Scalar count, Scalar x, Scalar median) {
                 return count + isMedian(x, median).to(i64);
               });
  return b.map({input, medians, gradient, ties}, [&](Scalar x, Scalar median,
                                                     Scalar dy, Scalar count) {
    return select(isMedian(x, median), dy / count.to(dy.getType()), 0);
  });
}

void vmap::populateOrderStatisticLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerTopK);
  addLowering(patterns, lowerInTopK);
  addLowering(patterns, lowerMedian);
  addLowering(patterns, lowerMedianGrad);
}
