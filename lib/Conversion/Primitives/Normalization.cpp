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

template <typename OpT>
static NormAxes getInstanceAxes(OpT op) {
  NormAxes axes = getChannelAxes(op);
  llvm::erase(axes.statistics, op.getBatchRank());
  return axes;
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
  return train(op, b, getInstanceAxes(op));
}

//===----------------------------------------------------------------------===//
// Gradients
//===----------------------------------------------------------------------===//

static Value multiply(Lowering &b, Value lhs, Value rhs) {
  return b.map({lhs, rhs}, vmap::operator*);
}

static Value sumProducts(Lowering &b, Value lhs, Value rhs,
                         ArrayRef<int64_t> axes, bool keepAxes) {
  return b.sum({lhs, rhs}, axes, keepAxes, vmap::operator*);
}

namespace {
/// The normalised input z = (x - mean) * factor, and its derivative. A change v
/// of x changes z by factor * project(v).
struct Normalized {
  template <typename OpT>
  Normalized(OpT op, Lowering &b, const NormAxes &axes, Moments moments,
             bool momentsVary)
      : b(b), axes(axes.statistics), momentsVary(momentsVary),
        count(countAsFloat(b, op.getInput(), axes.statistics)),
        factor(invertDeviation(b, moments.variance, op.getEpsilon())),
        z(b.map({op.getInput(), moments.mean, factor},
                [](Scalar x, Scalar m, Scalar r) { return (x - m) * r; })) {}

  /// Returns v - mean(v) - z * mean(v * z). The two means are absent if the
  /// moments do not depend on the input.
  Value project(Value v) const {
    if (!momentsVary)
      return v;
    return b.map({v, z, b.sum(v, axes, /*keepAxes=*/true), sumWithZ(v)},
                 [&](Scalar v, Scalar z, Scalar sumV, Scalar sumVZ) {
                   return v - (sumV + z * sumVZ) / count;
                 });
  }
  Value sumWithZ(Value v) const {
    return sumProducts(b, v, z, axes, /*keepAxes=*/true);
  }

  Lowering &b;
  ArrayRef<int64_t> axes;
  bool momentsVary;
  Scalar count;
  Value factor, z;
};
} // namespace

template <typename OpT>
static Values differentiate(OpT op, Lowering &b, const NormAxes &axes,
                            Moments moments, bool momentsVary) {
  Normalized input(op, b, axes, moments, momentsVary);
  Value grad = op.getGrad();
  Value scale = insertUnitAxes(b, op.getScale(), axes.parameters);
  return fillBatch(
      b, {multiply(b, input.project(multiply(b, grad, scale)), input.factor),
          sumProducts(b, grad, input.z, axes.parameters, /*keepAxes=*/false),
          b.sum(grad, axes.parameters)});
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

static Values lowerInstanceNormGrad(InstanceNormGradOp op, Lowering &b) {
  NormAxes axes = getInstanceAxes(op);
  return differentiate(op, b, axes,
                       alignMoments(b, axes, op.getMean(), op.getVariance()),
                       /*momentsVary=*/true);
}

// With g the first gradient, s the scale, r the factor, and u, a and c the
// second gradients, this differentiates
//   s r sum(u project(g)) + a sum(g z) + c sum(g).
static Values lowerBatchNormGradGrad(BatchNormGradGradOp op, Lowering &b) {
  NormAxes axes = getChannelAxes(op);
  Normalized input(op, b, axes,
                   alignMoments(b, axes, op.getMean(), op.getVariance()),
                   op.getIsTraining());
  auto align = [&](Value x) { return insertUnitAxes(b, x, axes.parameters); };
  Value g = op.getGrad(), u = op.getInputGradGrad(), r = input.factor;
  Value a = align(op.getScaleGradGrad()), c = align(op.getBiasGradGrad());
  Value gain = multiply(b, align(op.getScale()), r);
  Value pg = input.project(g), pu = input.project(u);
  Value inner = sumProducts(b, u, pg, axes.statistics, /*keepAxes=*/true);

  Value gradGrad = b.map({gain, pu, a, input.z, c},
                         [](Scalar gain, Scalar pu, Scalar a, Scalar z,
                            Scalar c) { return gain * pu + (a * z + c); });
  Value inputGrad = multiply(b, multiply(b, a, r), pg);
  if (op.getIsTraining()) {
    // What comes through r, and through the z in the projection.
    Value terms = b.map(
        {inner, input.z, input.sumWithZ(u), pg, input.sumWithZ(g), pu},
        [](Scalar inner, Scalar z, Scalar uz, Scalar pg, Scalar gz, Scalar pu) {
          Scalar sum = inner * z;
          sum = sum + uz * pg;
          return sum + gz * pu;
        });
    inputGrad = b.map({inputGrad, multiply(b, gain, r), terms},
                      [&](Scalar direct, Scalar weight, Scalar sum) {
                        return direct - weight * sum / input.count;
                      });
  }
  return fillBatch(b,
                   {gradGrad, inputGrad,
                    dropUnitAxes(b, multiply(b, inner, r), axes.parameters)});
}

//===----------------------------------------------------------------------===//
// Limiting norms
//===----------------------------------------------------------------------===//

// The elements are divided by the largest, so that no power leaves the range.
static Value lowerRenorm(RenormOp op, Lowering &b) {
  Value input = op.getInput();
  int64_t rank = getRank(input), batchRank = op.getBatchRank();
  SmallVector<int64_t> axes =
      getAxisRange(batchRank, rank,
                   batchRank + normalizeAxis(op.getAxis(), rank - batchRank));
  double p = op.getP(), limit = op.getMaxNorm();
  Value norms =
      b.reduce(input, axes, /*keepAxes=*/true, 0,
               [](Scalar peak, Scalar x) { return max(peak, abs(x)); });
  if (!std::isinf(p)) {
    auto raise = [](Scalar x, double power) {
      if (power == 0.5)
        return sqrt(x);
      return power == 1 ? x : power == 2 ? x * x : pow(x, power);
    };
    Value sums = b.sum({input, norms}, axes, /*keepAxes=*/true,
                       [&](Scalar x, Scalar peak) {
                         Scalar size = abs(x);
                         return raise(select(size == peak, 1, size / peak), p);
                       });
    norms = b.map({norms, sums}, [&](Scalar peak, Scalar sum) {
      return peak * raise(sum, 1 / p);
    });
  }
  return multiply(b, input, b.map(norms, [&](Scalar norm) {
    return select(norm > limit, limit / norm, 1);
  }));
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
  addLowering(patterns, lowerBatchNormGradGrad);
  addLowering(patterns, lowerInstanceNorm);
  addLowering(patterns, lowerInstanceNormGrad);
  addLowering(patterns, lowerRenorm);
  addLowering(patterns, lowerLrn);
  addLowering(patterns, lowerLrnGrad);
}
