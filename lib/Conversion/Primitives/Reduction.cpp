//===- Reduction.cpp - Lowering of the reduction primitives ---------------===//

#include "Conversion/Primitives/Reduction.h"

#include "VmapDialect/IR/ReductionOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

SmallVector<int64_t> vmap::getReducedAxes(std::optional<ArrayRef<int64_t>> axes,
                                          Value input, int64_t batchRank) {
  int64_t rank = getRank(input);
  if (!axes)
    return llvm::to_vector(llvm::seq(batchRank, rank));
  SmallVector<int64_t> reduced = llvm::map_to_vector(*axes, [&](int64_t axis) {
    return batchRank + normalizeAxis(axis, rank - batchRank);
  });
  llvm::sort(reduced);
  return reduced;
}

Scalar vmap::countElements(Lowering &b, Value input, ArrayRef<int64_t> axes) {
  Scalar count = b.constant(1, b.getIndexType());
  for (int64_t axis : axes)
    count = count * b.wrap(getSize(b, input, axis));
  return count.to(b.getI64Type());
}

//===----------------------------------------------------------------------===//
// Sums and their kin
//===----------------------------------------------------------------------===//

/// Returns the type in which to add up `axes` of `input`.
static Type getSumType(Value input, ArrayRef<int64_t> axes) {
  RankedTensorType type = getTensorType(input);
  return getSumType(type.getElementType(),
                    llvm::map_to_vector(axes, [&](int64_t axis) {
                      return type.getDimSize(axis);
                    }));
}

/// Adds up `term` of the elements of `input`, which it gets in `type`.
static Value sumTerms(Lowering &b, Value input, ArrayRef<int64_t> axes,
                      bool keepAxes, Type type,
                      function_ref<Scalar(Scalar)> term) {
  return b.reduce(input, axes, keepAxes, b.constant(0, type),
                  [&](Scalar sum, Scalar x) { return sum + term(x.to(type)); });
}

static Scalar identity(Scalar x) { return x; }
static Scalar square(Scalar x) { return x * x; }

/// The sum of i64s can overflow where their mean does not, so the quotients and
/// the remainders are added up apart.
static Value getWideMean(Lowering &b, Value input, ArrayRef<int64_t> axes,
                         bool keepAxes, Scalar count) {
  Values sums =
      b.reduceAll(input, axes, keepAxes, {0, 0}, [&](ArrayRef<Scalar> scalars) {
        Scalar x = scalars[2];
        return Scalars{scalars[0] + x / count, scalars[1] + x % count};
      });
  return b.map(sums, [&](Scalar quotients, Scalar remainders) {
    Scalar whole = quotients + remainders / count;
    Scalar direction = sign(remainders % count);
    return select(direction == -sign(whole), whole + direction, whole);
  });
}

static Value getMean(Lowering &b, Value input, ArrayRef<int64_t> axes,
                     bool keepAxes) {
  Type type = getSumType(input, axes);
  Scalar count = countElements(b, input, axes);
  if (type.isInteger()) {
    count = max(count, 1);
    if (type.isInteger(64))
      return getWideMean(b, input, axes, keepAxes, count);
    type = b.getI64Type();
  }
  count = count.to(type);
  return b.map(sumTerms(b, input, axes, keepAxes, type, identity),
               [&](Scalar sum) { return sum / count; });
}

static Value lowerReduce(ReduceOp op, Lowering &b) {
  Value input = op.getInput();
  SmallVector<int64_t> axes = getReducedAxes(op.getAxes(), input);
  bool keepAxes = op.getKeepDims();
  StringRef kind = op.getKind();
  if (kind == "sum")
    return sumTerms(b, input, axes, keepAxes, getSumType(input, axes),
                    identity);
  if (kind == "mean")
    return getMean(b, input, axes, keepAxes);

  // "All" and "any" are the minimum and the maximum of truth values.
  Type type = getComputeType(getElementTypeOrSelf(op.getResult()));
  auto fold = [&](Scalar initial, Scalar (*combine)(Scalar, Scalar)) {
    return b.reduce(
        input, axes, keepAxes, b.constant(initial, type),
        [&](Scalar partial, Scalar x) { return combine(partial, x.to(type)); });
  };
  if (kind == "prod")
    return fold(1, vmap::operator*);
  if (kind == "max" || kind == "any")
    return fold(getLowest(type), max);
  return fold(getHighest(type), min);
}

// Two passes, since the mean of the squares would cancel against the square of
// a large mean.
static Values lowerReduceStd(ReduceStdOp op, Lowering &b) {
  Value input = op.getInput();
  SmallVector<int64_t> axes = getReducedAxes(op.getAxes(), input);
  Type type = getSumType(input, axes);
  Value mean = getMean(b, input, axes, /*keepAxes=*/true);
  Value squares =
      b.reduce({input, mean}, axes, op.getKeepDims(), b.constant(0, type),
               [&](Scalar sum, Scalar x, Scalar m) {
                 return sum + square(x.to(type) - m);
               });
  Scalar divisor =
      max(countElements(b, input, axes) - op.getUnbiased(), 0).to(type);
  return {b.map(squares, [&](Scalar sum) { return sqrt(sum / divisor); }),
          op.getKeepDims() ? mean : dropUnitAxes(b, mean, axes)};
}

static Value lowerLpNorm(LpNormOp op, Lowering &b) {
  Value input = op.getInput();
  SmallVector<int64_t> axes = getReducedAxes(op.getAxes(), input);
  int64_t p = op.getP();
  // A high power leaves the range of f32 long before the norm does.
  Type type = p > 2 ? b.getF64Type() : getSumType(input, axes);
  Value sums = sumTerms(b, input, axes, op.getKeepDims(), type, [&](Scalar x) {
    if (p == 0)
      return (x != 0).to(type);
    if (p == 1)
      return abs(x);
    return p == 2 ? square(x) : pow(abs(x), p);
  });
  return b.map(sums, [&](Scalar norm) {
    if (p >= 2)
      norm = p == 2 ? sqrt(norm) : pow(norm, 1.0 / static_cast<double>(p));
    return max(norm, op.getEpsilon());
  });
}

static Values lowerSquareSumAll(SquareSumAllOp op, Lowering &b) {
  return llvm::map_to_vector(op->getOperands(), [&](Value input) {
    SmallVector<int64_t> axes =
        getReducedAxes(std::nullopt, input, op.getBatchRank());
    return b.broadcast(sumTerms(b, input, axes, /*keepAxes=*/false,
                                getSumType(input, axes), square),
                       b.getResultSizes());
  });
}

//===----------------------------------------------------------------------===//
// Extremes and their positions
//===----------------------------------------------------------------------===//

namespace {
/// Which end of the order an op looks for. NaN lies beyond both.
enum class Extreme { Max, Min };
} // namespace

static Scalar getOpposite(Lowering &b, Extreme extreme, Value input) {
  Type type = getComputeType(getElementTypeOrSelf(input));
  return b.constant(
      extreme == Extreme::Max ? getLowest(type) : getHighest(type), type);
}

static Scalar isBeyond(Extreme extreme, Scalar x, Scalar other) {
  return (extreme == Extreme::Max ? x > other : x < other) |
         (isNaN(x) & ~isNaN(other));
}

/// From this extent on, a row is searched in vectors.
static constexpr int64_t kMinSearchedRow = 32;

/// Finds the extreme, and then the least position that has it. Unlike one pass,
/// each may take the elements in any order.
static Value searchInTwoPasses(Lowering &b, Extreme extreme, Value input,
                               int64_t axis, bool keepAxis, Type positionType) {
  Value best =
      b.reduce(input, axis, /*keepAxes=*/true, getOpposite(b, extreme, input),
               [&](Scalar a, Scalar x) {
                 return extreme == Extreme::Max ? max(a, x) : min(a, x);
               });
  Scalar none = b.constant(getHighest(positionType), positionType);
  // Only an empty row has no such position.
  Scalar start = select(b.wrap(getSize(b, input, axis)) == 0, 0, none);
  return b.reduce({input, best}, axis, keepAxis, start,
                  [&](Scalar least, Scalar x, Scalar m) {
                    Scalar isIt = x == m;
                    return min(least,
                               select(isIt | isNaN(x),
                                      b.index(axis).to(positionType), none));
                  });
}

/// Returns the positions and, if the op has them, the values.
template <typename OpT, Extreme Kind>
static Values lowerArg(OpT op, Lowering &b) {
  Value input = op.getInput();
  int64_t axis = normalizeAxis(op.getAxis(), getRank(input));
  Type positionType = getElementTypeOrSelf(op.getIndices());
  if (int64_t extent = getTensorType(input).getDimSize(axis);
      op->getNumResults() == 1 && axis == getRank(input) - 1 &&
      (ShapedType::isDynamic(extent) || extent >= kMinSearchedRow) &&
      (positionType.isInteger(32) || positionType.isInteger(64)))
    return {searchInTwoPasses(b, Kind, input, axis, op.getKeepDims(),
                              positionType)};
  Values results = b.reduceAll(
      input, axis, op.getKeepDims(),
      {b.constant(0, positionType), getOpposite(b, Kind, input)},
      [&](ArrayRef<Scalar> scalars) {
        Scalar position = scalars[0], best = scalars[1], x = scalars[2];
        Scalar wins = isBeyond(Kind, x, best);
        return Scalars{select(wins, b.index(axis).to(positionType), position),
                       select(wins, x, best)};
      });
  results.truncate(op->getNumResults());
  return results;
}

template <typename OpT, Extreme Kind>
static Values lowerCumulative(OpT op, Lowering &b) {
  return forEachLine(
      b, op, op.getInput(), op.getAxis(), [&](Value line, ValueRange outputs) {
        Scalars last = b.loop(
            0, b.wrap(getSize(b, line, 0)),
            {b.wrap(outputs[0]), b.wrap(outputs[1]), getOpposite(b, Kind, line),
             b.constant(0, b.getIndexType())},
            [&](Scalar i, ArrayRef<Scalar> carried) {
              Scalar x = b.extract(line, i);
              Scalar stays = isBeyond(Kind, carried[2], x);
              Scalar best = select(stays, carried[2], x);
              Scalar position = select(stays, carried[3], i);
              return Scalars{
                  b.wrap(b.insert(best, carried[0].getValue(), i)),
                  b.wrap(b.insert(position, carried[1].getValue(), i)), best,
                  position};
            });
        return Values{last[0].getValue(), last[1].getValue()};
      });
}

Values
vmap::forEachLine(Lowering &b, Operation *op, Value input, int64_t axis,
                  function_ref<Values(Value line, ValueRange outputs)> body) {
  int64_t last = getRank(input) - 1;
  axis = normalizeAxis(axis, last + 1);
  Sizes sizes = b.getResultSizes();
  std::rotate(sizes.begin() + axis, sizes.begin() + axis + 1, sizes.end());
  Values outputs =
      llvm::map_to_vector(op->getResultTypes(), [&](Type type) -> Value {
        return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(type));
      });
  outputs = b.forEachExample(last, moveAxis(b, input, axis, last), outputs,
                             [&](ValueRange lines, ValueRange inits) {
                               return body(lines.front(), inits);
                             });
  for (Value &output : outputs)
    output = moveAxis(b, output, last, axis);
  return outputs;
}

void vmap::populateReductionLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerReduce);
  addLowering(patterns, lowerReduceStd);
  addLowering(patterns, lowerLpNorm);
  addLowering(patterns, lowerSquareSumAll);
  addLowering(patterns, lowerArg<ArgmaxOp, Extreme::Max>);
  addLowering(patterns, lowerArg<ArgminOp, Extreme::Min>);
  addLowering(patterns, lowerArg<ArgmaxWithValueOp, Extreme::Max>);
  addLowering(patterns, lowerArg<ArgminWithValueOp, Extreme::Min>);
  addLowering(patterns, lowerCumulative<CummaxOp, Extreme::Max>);
  addLowering(patterns, lowerCumulative<CumminOp, Extreme::Min>);
  populateOrderStatisticLowerings(patterns);
}
