//===- Normalization.cpp - Lowering of the normalization primitives -------===//

#include "Conversion/Primitives/Alignment.h"
#include "IR/DataFormat.h"
#include "VmapDialect/IR/NormalizationOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// What tells the normalizations apart.
struct NormAxes {
  /// The axes over which the mean and the variance are taken.
  SmallVector<int64_t> statistics;
  /// The axes along which the scale and the bias repeat.
  SmallVector<int64_t> parameters;
};

/// Both have the rank of the input.
struct Moments {
  Value mean, variance;
};
} // namespace

template <typename OpT>
static NormAxes getLayerAxes(OpT op) {
  int64_t rank = getRank(op.getInput()), batchRank = op.getBatchRank();
  auto resolve = [&](int64_t axis) {
    return batchRank + normalizeAxis(axis, rank - batchRank);
  };
  return {getAxisRange(resolve(op.getBeginNormAxis()), rank),
          getAxisRange(batchRank, resolve(op.getBeginParamsAxis()))};
}

template <typename OpT>
static NormAxes getChannelAxes(OpT op) {
  int64_t rank = getRank(op.getInput()), batchRank = op.getBatchRank();
  SmallVector<int64_t> others = getAxisRange(
      batchRank, rank, getChannelAxis(op.getDataFormat(), rank, batchRank));
  return {others, others};
}

static Value divide(Lowering &b, Value tensor, Scalar count) {
  return b.map(tensor, [&](Scalar x) { return x / count; });
}

static Value average(Lowering &b, Value input, ArrayRef<int64_t> axes) {
  return divide(b, b.sum(input, axes, /*keepAxes=*/true),
                countAsFloat(b, input, axes));
}

/// Takes two passes, since E[x^2] - E[x]^2 cancels when the mean is large.
static Moments measure(Lowering &b, Value input, ArrayRef<int64_t> axes) {
  Value mean = average(b, input, axes);
  Value squares =
      b.sum({input, mean}, axes, /*keepAxes=*/true, [](Scalar x, Scalar m) {
        Scalar deviation = x - m;
        return deviation * deviation;
      });
  return {mean, divide(b, squares, countAsFloat(b, input, axes))};
}

static Value invertDeviation(Lowering &b, Value variance, double epsilon) {
  return b.map(variance, [&](Scalar v) { return rsqrt(v + epsilon); });
}

template <typename OpT>
static Value normalize(OpT op, Lowering &b, const NormAxes &axes,
                       Moments moments) {
  return b.map({op.getInput(), moments.mean,
                invertDeviation(b, moments.variance, op.getEpsilon()),
                insertUnitAxes(b, op.getScale(), axes.parameters),
                insertUnitAxes(b, op.getBias(), axes.parameters)},
               [](Scalar x, Scalar m, Scalar r, Scalar scale, Scalar bias) {
                 return (x - m) * r * scale + bias;
               });
}

//===----------------------------------------------------------------------===//
// Forward
//===----------------------------------------------------------------------===//

static Values lowerLayerNorm(LayerNormOp op, Lowering &b) {
  NormAxes axes = getLayerAxes(op);
  Moments moments = measure(b, op.getInput(), axes.statistics);
  return fillBatch(
      b, {normalize(op, b, axes, moments), moments.mean, moments.variance});
}

/// Normalises with the input's own statistics, and updates the running ones.
template <typename OpT>
static Values train(OpT op, Lowering &b, const NormAxes &axes) {
  Moments moments = measure(b, op.getInput(), axes.statistics);
  Scalar count = countAsFloat(b, op.getInput(), axes.statistics);
  double momentum = op.getMomentum();
  auto update = [&](Value running, Value current, Scalar weight) {
    // Where each image has its own statistics, their average counts.
    if (axes.statistics != axes.parameters)
      current = average(b, current, axes.parameters);
    return b.map({running, dropUnitAxes(b, current, axes.parameters)},
                 [&](Scalar old, Scalar now) {
                   return (1 - momentum) * old + weight * now;
                 });
  };
  return fillBatch(b, {normalize(op, b, axes, moments),
                       update(op.getRunningMean(), moments.mean, momentum),
                       update(op.getRunningVariance(), moments.variance,
                              momentum * count / max(count - 1, 1)),
                       dropUnitAxes(b, moments.mean, axes.statistics),
                       dropUnitAxes(b, moments.variance, axes.statistics)});
}

static Moments alignMoments(Lowering &b, const NormAxes &axes, Value mean,
                            Value variance) {
  return {insertUnitAxes(b, mean, axes.statistics),
          insertUnitAxes(b, variance, axes.statistics)};
}

static Values lowerBatchNorm(BatchNormOp op, Lowering &b) {
  NormAxes axes = getChannelAxes(op);
  if (op.getIsTraining())
    return train(op, b, axes);
  return {normalize(
      op, b, axes,
      alignMoments(b, axes, op.getRunningMean(), op.getRunningVariance()))};
}

static Values lowerInstanceNorm(InstanceNormOp op, Lowering &b) {
  NormAxes axes = getChannelAxes(op);
  llvm::erase(axes.statistics, op.getBatchRank());
  return train(op, b, axes);
}

//===----------------------------------------------------------------------===//
// Gradients
//===----------------------------------------------------------------------===//

/// With z the normalised input and g = grad * scale, the input's gradient is
///   (g - mean(g) - z * mean(g * z)) / sqrt(variance + epsilon).
/// The two means are absent if the moments do not depend on the input.
template <typename OpT>
static Values differentiate(OpT op, Lowering &b, const NormAxes &axes,
                            Moments moments, bool momentsVary) {
  Value factor = invertDeviation(b, moments.variance, op.getEpsilon());
  Value z = b.map({op.getInput(), moments.mean, factor},
                  [](Scalar x, Scalar m, Scalar r) { return (x - m) * r; });
  auto sumTimesZ = [&](Value tensor, ArrayRef<int64_t> over, bool keepAxes) {
    return b.sum({tensor, z}, over, keepAxes,
                 [](Scalar x, Scalar y) { return x * y; });
  };
  auto multiply = [&](Value lhs, Value rhs) {
    return b.map({lhs, rhs}, [](Scalar x, Scalar y) { return x * y; });
  };

  Value scale = insertUnitAxes(b, op.getScale(), axes.parameters);
  Value g = multiply(op.getGrad(), scale);
  if (momentsVary) {
    Scalar count = countAsFloat(b, op.getInput(), axes.statistics);
    g = b.map({g, z, b.sum(g, axes.statistics, /*keepAxes=*/true),
               sumTimesZ(g, axes.statistics, /*keepAxes=*/true)},
              [&](Scalar g, Scalar z, Scalar sumG, Scalar sumGZ) {
                return g - (sumG + z * sumGZ) / count;
              });
  }
  return fillBatch(
      b, {multiply(g, factor),
          sumTimesZ(op.getGrad(), axes.parameters, /*keepAxes=*/false),
          b.sum(op.getGrad(), axes.parameters)});
}

static Values lowerLayerNormGrad(LayerNormGradOp op, Lowering &b) {
  return differentiate(op, b, getLayerAxes(op),
                       {op.getMean(), op.getVariance()},
                       /*momentsVary=*/true);
}

static Values lowerBatchNormGrad(BatchNormGradOp op, Lowering &b) {
  NormAxes axes = getChannelAxes(op);
  return differentiate(op, b, axes,
                       alignMoments(b, axes, op.getMean(), op.getVariance()),
                       op.getIsTraining());
}

//===----------------------------------------------------------------------===//
// Local response normalization
//===----------------------------------------------------------------------===//

/// Sums `input` over the channels that are at most `radius` away.
static Value sumNeighbours(Lowering &b, Value input, int64_t radius) {
  Sizes sizes = getSizes(b, input);
  int64_t rank = sizes.size();
  AffineExpr first = b.getAffineDimExpr(0);
  // A window that is wider than the channels would add only zeros.
  OpFoldResult reach = affine::makeComposedFoldedAffineMin(
      b, b.getLoc(),
      AffineMap::get(1, 0, {first, b.getAffineConstantExpr(radius)},
                     b.getContext()),
      {sizes[1]});
  OpFoldResult width = affine::makeComposedFoldedAffineApply(
      b, b.getLoc(), first * 2 + 1, {reach});

  Type type = getTensorType(input).getElementType();
  Value zero = b.constant(0, type).getValue();
  Sizes padding(rank, b.getIndexAttr(0));
  padding[1] = reach;
  Value padded =
      tensor::PadOp::create(b, Type(), input, padding, padding, zero);
  Value window = tensor::EmptyOp::create(b, ArrayRef(width), type);

  AffineMap loops = b.getMultiDimIdentityMap(rank + 1);
  AffineMap output = loops.dropResult(rank);
  AffineMap shifted = output.dropResult(1).insertResult(
      b.getAffineDimExpr(1) + b.getAffineDimExpr(rank), 1);
  return b.structured(
      {padded, window}, createFilled(b, sizes, zero),
      {shifted, loops.getMinorSubMap(1), output},
      [](ArrayRef<Scalar> xs) { return Scalars{xs.back() + xs.front()}; })[0];
}

/// Returns bias + alpha * sum(x^2).
template <typename OpT>
static Value getLrnBase(OpT op, Lowering &b) {
  Value squares = b.map(op.getInput(), [](Scalar x) { return x * x; });
  return b.map(sumNeighbours(b, squares, op.getDepthRadius()),
               [&](Scalar sum) { return op.getBias() + op.getAlpha() * sum; });
}

static Value lowerLrn(LrnOp op, Lowering &b) {
  return b.map({op.getInput(), getLrnBase(op, b)}, [&](Scalar x, Scalar base) {
    return x * pow(base, -op.getBeta());
  });
}

/// An element scales its own result, and damps those of its neighbours.
static Value lowerLrnGrad(LrnGradOp op, Lowering &b) {
  Value base = getLrnBase(op, b);
  Value direct = b.map({op.getGrad(), base}, [&](Scalar grad, Scalar s) {
    return grad * pow(s, -op.getBeta());
  });
  Value damping = b.map({direct, op.getInput(), base},
                        [](Scalar d, Scalar x, Scalar s) { return d * x / s; });
  return b.map(
      {direct, op.getInput(), sumNeighbours(b, damping, op.getDepthRadius())},
      [&](Scalar d, Scalar x, Scalar sum) {
        return d - 2 * op.getAlpha() * op.getBeta() * x * sum;
      });
}

void vmap::populateNormalizationLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerLayerNorm);
  addLowering(patterns, lowerLayerNormGrad);
  addLowering(patterns, lowerBatchNorm);
  addLowering(patterns, lowerBatchNormGrad);
  addLowering(patterns, lowerInstanceNorm);
  addLowering(patterns, lowerLrn);
  addLowering(patterns, lowerLrnGrad);
}
