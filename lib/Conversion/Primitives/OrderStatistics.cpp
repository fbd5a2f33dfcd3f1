//===- OrderStatistics.cpp - Lowering of top-k and the median -------------===//

#include "Conversion/Combinator/Elements.h"
#include "Conversion/Combinator/Sorter.h"
#include "Conversion/Primitives/Reduction.h"
#include "VmapDialect/IR/ReductionOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Top k
//===----------------------------------------------------------------------===//

static Values lowerTopK(TopKOp op, Lowering &b) {
  Value input = op.getInput();
  int64_t axis = normalizeAxis(op.getAxis(), getRank(input));
  OpFoldResult length = getSize(b, input, axis);
  Type type = getElementTypeOrSelf(input);
  auto getKeys = [&](ArrayRef<Scalar> elements) {
    Scalar key = toOrderKey(elements[0], type);
    return Scalars{op.getLargest() ? ~key : key};
  };
  Ordering ordering = {{getOrderKeyType(type)}, getKeys};
  auto search = [&](ArrayRef<Scalar>, ArrayRef<Scalar> lines,
                    ArrayRef<Scalar> outputs) {
    auto fetch = [&](Scalar position) {
      return join(readAll(b, lines, position), position);
    };
    return sortLines(b, ordering, lines, length, b.getIndexAttr(op.getK()),
                     outputs, fetch);
  };
  return mapLines(b, op, input, axis, sortsInMemory(b, ordering, length),
                  search);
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
