//===- Reductions.cpp - TOSA's reductions and pools -----------------------===//

#include "Import/Tosa/Tosa.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

using CombineFn = function_ref<Scalar(Scalar, Scalar)>;

//===----------------------------------------------------------------------===//
// Along an axis
//===----------------------------------------------------------------------===//

// UPSTREAM(tosa-half-sum): floats of 16 bits are accumulated in their own type.
template <typename OpT>
static Value reduce(OpT op, Importer &b, Scalar identity, CombineFn combine) {
  return b.reduce(b.readNumbers(op.getInput()), op.getAxis(), /*keepAxes=*/true,
                  identity, [&](Scalar x, Scalar y) { return combine(x, y); });
}

// UPSTREAM(tosa-finite-identity): a maximum starts from the lowest finite
// float, which is then the maximum of infinities. So for minima and pools.
static Value convertReduceMax(tosa::ReduceMaxOp op, Importer &b) {
  Numbers numbers(op.getInput());
  return reduce(
      op, b, numbers.getLowest(b, ignoresNaN(op)),
      [&](Scalar x, Scalar y) { return numbers.max(x, y, ignoresNaN(op)); });
}

static Value convertReduceMin(tosa::ReduceMinOp op, Importer &b) {
  Numbers numbers(op.getInput());
  return reduce(
      op, b, numbers.getHighest(b, ignoresNaN(op)),
      [&](Scalar x, Scalar y) { return numbers.min(x, y, ignoresNaN(op)); });
}

template <typename OpT>
static Value convertLogicalReduction(OpT op, Importer &b) {
  if (!Numbers(op.getInput()).getType().isInteger(1))
    return b.refuse("it is defined for i1 only");
  constexpr bool isAll = std::is_same_v<OpT, tosa::ReduceAllOp>;
  return reduce(op, b, isAll,
                [](Scalar x, Scalar y) { return isAll ? x & y : x | y; });
}

// The first of the largest elements. A NaN is the largest or the smallest.
static Value convertArgMax(tosa::ArgMaxOp op, Importer &b) {
  Numbers numbers(op.getInput());
  Type indexType = Numbers(op.getType()).getType();
  Scalars initial = {numbers.getLowest(b, ignoresNaN(op)),
                     b.constant(0, indexType)};
  return b.reduceAll(
      b.readNumbers(op.getInput()), op.getAxis(), /*keepAxes=*/false, initial,
      [&](ArrayRef<Scalar> scalars) {
        Scalar best = scalars[0], position = scalars[1], x = scalars[2];
        Scalar isBetter = numbers.isGreater(x, best);
        if (numbers.isFloat())
          isBetter = isBetter | (ignoresNaN(op) ? isNaN(best) & ~isNaN(x)
                                                : isNaN(x) & ~isNaN(best));
        return Scalars{
            select(isBetter, x, best),
            select(isBetter, b.index(op.getAxis()).to(indexType), position)};
      })[1];
}

//===----------------------------------------------------------------------===//
// Over a window
//===----------------------------------------------------------------------===//

Value SlidingWindow::pad(Importer &b, Value image, Scalar fill) const {
  Sizes low(getRank(image), b.getIndexAttr(0)), high = low;
  for (size_t i : llvm::seq(strides.size())) {
    low[i + 1] = b.getIndexAttr(padding[2 * i]);
    high[i + 1] = b.getIndexAttr(padding[2 * i + 1]);
  }
  return b.pad(image, fill, low, high);
}

// The verifier wants the last window to end with the padded image. A dynamic
// image may have a remainder, which no window reads.
//
// UPSTREAM(tosa-dynamic-image): tosa.avg_pool2d, resize and transpose_conv2d
// are converted only for a static height and width.
Sizes SlidingWindow::getResultSizes(Importer &b, Value image,
                                    ArrayRef<OpFoldResult> kernel) const {
  Sizes sizes = getSizes(b, image);
  for (auto [i, taps] : llvm::enumerate(kernel)) {
    Scalar padded =
        b.wrap(sizes[i + 1]) + (padding[2 * i] + padding[2 * i + 1]);
    Scalar room = padded - (b.wrap(taps) - 1) * dilations[i] - 1;
    b.require((room >= 0) & (b.wrap(sizes[i + 1]) > 0) & (b.wrap(taps) > 0),
              "the window does not fit the image on axis " + Twine(i + 1));
    sizes[i + 1] = b.fold(room / strides[i] + 1);
  }
  return sizes;
}

/// Combines the elements of each window of `image`, padded with `identity`.
template <typename OpT>
static Value pool(OpT op, Importer &b, Value image, Scalar identity,
                  CombineFn combine) {
  static constexpr std::array<int64_t, 2> dense = {1, 1};
  SlidingWindow window = {op.getPad(), op.getStride(), dense};
  Sizes kernel = getAsIndexOpFoldResult(b.getContext(), op.getKernel());
  Type type = getComputeType(getTensorType(image).getElementType());
  Value init = createFilled(b, window.getResultSizes(b, image, kernel),
                            identity.materialize(b, type));

  AffineExpr n, y, x, c, dy, dx;
  bindDims(b.getContext(), n, y, x, c, dy, dx);
  SmallVector<AffineMap, 4> maps = AffineMap::inferFromExprList(
      ArrayRef<ArrayRef<AffineExpr>>{
          {n, y * window.strides[0] + dy, x * window.strides[1] + dx, c},
          {dy, dx},
          {n, y, x, c}},
      b.getContext());
  // As in linalg's pooling ops, an empty tensor bounds the loops of the kernel.
  Values inputs = {window.pad(b, image, identity),
                   tensor::EmptyOp::create(b, kernel, type)};
  return b.structured(inputs, init, maps, [&](ArrayRef<Scalar> elements) {
    return Scalars{combine(elements[2], elements[0])};
  })[0];
}

static Value convertMaxPool(tosa::MaxPool2dOp op, Importer &b) {
  Numbers numbers(op.getInput());
  return pool(
      op, b, b.readNumbers(op.getInput()), numbers.getLowest(b, ignoresNaN(op)),
      [&](Scalar x, Scalar y) { return numbers.max(x, y, ignoresNaN(op)); });
}

/// Divides by multiplying with a reciprocal of 31 bits, as TOSA defines it.
static Scalar divideByCount(Scalar sum, Scalar count) {
  Scalar bits = 64 - (count - 1).apply<math::CountLeadingZerosOp>();
  Scalar multiplier = Scalar::apply<arith::ShLIOp>((1 << 30) + 1, bits) / count;
  return applyScale(sum, multiplier, bits + 30);
}

// Padding does not count towards the mean.
static Value convertAvgPool(tosa::AvgPool2dOp op, Importer &b) {
  Numbers from(op.getInput()), to(op.getType());
  Value image = b.readNumbers(op.getInput());
  Scalars extents = {b.size(image, 1), b.size(image, 2)};
  auto countElements = [&] {
    Scalar count = b.constant(1, b.getIndexType());
    for (int64_t i : {0, 1}) {
      int64_t before = op.getPad()[2 * i], after = op.getPad()[2 * i + 1];
      int64_t taps = op.getKernel()[i];
      if (before == 0 && after == 0) {
        count = count * taps;
        continue;
      }
      Scalar start = b.index(i + 1) * op.getStride()[i] - before;
      count = count * (min(start + taps, extents[i]) - max(start, 0));
    }
    return count;
  };
  if (from.isFloat())
    return b.map(pool(op, b, image, 0, std::plus()), [&](Scalar sum) {
      return sum / countElements().to(sum.getType());
    });

  Type narrow = op.getAccType(), wide = b.getI64Type();
  if (!narrow.isInteger() || to.isFloat())
    return b.refuse("it mixes integers and floats");
  Scalar inputZp = from.convert(b.readScalar(op.getInputZp()), narrow);
  Scalar outputZp = to.convert(b.readScalar(op.getOutputZp()), wide);
  image =
      b.map(image, [&](Scalar x) { return from.convert(x, narrow) - inputZp; });
  return b.map(pool(op, b, image, 0, std::plus()), [&](Scalar sum) {
    return to.saturate(divideByCount(sum, countElements().to(wide)) + outputZp);
  });
}

void vmap::populateTosaReductions(Conversions &conversions) {
  addConversion(conversions, convertArgMax);
  addConversion(conversions, convertAvgPool);
  addConversion(conversions, convertLogicalReduction<tosa::ReduceAllOp>);
  addConversion(conversions, convertLogicalReduction<tosa::ReduceAnyOp>);
  addConversion(conversions, convertMaxPool);
  addConversion(conversions, convertReduceMax);
  addConversion(conversions, convertReduceMin);
  addConversion(conversions, [](tosa::ReduceProductOp op, Importer &b) {
    return reduce(op, b, 1, std::multiplies());
  });
  addConversion(conversions, [](tosa::ReduceSumOp op, Importer &b) {
    return b.sum(b.readNumbers(op.getInput()), op.getAxis(), /*keepAxes=*/true);
  });
}
