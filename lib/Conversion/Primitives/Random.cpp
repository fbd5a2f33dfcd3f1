//===- Random.cpp - Lowering of the random primitives ---------------------===//
//
// Those whose elements are drawn one by one. Sampling.cpp has the others.
//
//===----------------------------------------------------------------------===//

#include "Conversion/Primitives/Generator.h"
#include "VmapDialect/IR/ArithmeticOps.h"
#include "VmapDialect/IR/RandomOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

using llvm::numbers::pi;

/// Draws all elements of the op's result.
template <typename OpT>
static Value drawResult(OpT op, Lowering &b, ValueRange parameters, DrawFn fn) {
  return draw(b, op.getKey(), getExampleSizes(b, op.getBatchRank()), parameters,
              fn);
}

static Value lowerDeriveKey(DeriveKeyOp op, Lowering &b) {
  Value data = insertUnitAxes(b, op.getData(), getRank(op.getData()));
  return drawResult(
      op, b, data,
      [&](const Key &key, Scalar position, ArrayRef<Scalar> parameters) {
        Key derived = key.derive(parameters.front().to(b.getI64Type()));
        return select((position & 1) == 0, derived.high, derived.low);
      });
}

static Value lowerUniform(RandomUniformOp op, Lowering &b) {
  return drawResult(op, b, {},
                    [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
                      return key.drawUniform(counter, getElementTypeOrSelf(op));
                    });
}

/// Returns two independent numbers in (0, 1], of type f32 or f64.
static std::pair<Scalar, Scalar> drawPair(const Key &key, Scalar counter,
                                          Type type) {
  if (type.isF64())
    return {1 - key.drawUniform(2 * counter, type),
            1 - key.drawUniform(2 * counter + 1, type)};
  // More bits than the mantissa holds, since those near 0 make the tails.
  auto toFraction = [&](Scalar word) {
    return ((word & INT32_MAX).to(type) + 0.5) * 0x1p-31;
  };
  Key words = key.derive(counter);
  return {toFraction(words.high), toFraction(words.low)};
}

static Scalar drawNormal(const Key &key, Scalar counter, Type type) {
  auto [u, v] = drawPair(key, counter, type);
  return sqrt(-2 * log(u)) * (2 * pi * v).apply<math::CosOp>();
}

static Value lowerNormal(RandomNormalOp op, Lowering &b) {
  Type type = getComputeType(getElementTypeOrSelf(op));
  return drawResult(op, b, {},
                    [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
                      return drawNormal(key, counter, type);
                    });
}

static Value lowerLaplace(RandomLaplaceOp op, Lowering &b) {
  Type type = getComputeType(getElementTypeOrSelf(op));
  // The number next to -1, so that the logarithm is finite.
  double lowest = (type.isF64() ? 0x1p-53 : 0x1p-24) - 1;
  return drawResult(op, b, {},
                    [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
                      Scalar u = key.drawUniform(counter, type) * 2 + lowest;
                      Scalar logarithm = log1p(-abs(u));
                      return select(u < 0, -logarithm, logarithm);
                    });
}

static Value lowerInt(RandomIntOp op, Lowering &b) {
  Type i64 = b.getI64Type(), type = getElementTypeOrSelf(op);
  return drawResult(
      op, b, {op.getLow(), op.getHigh()},
      [&](const Key &key, Scalar counter, ArrayRef<Scalar> bounds) {
        Scalar low = bounds[0].to(i64), high = bounds[1].to(i64);
        Scalar count = select(low < high, high - low, 0);
        return (low + key.drawBelow(counter, count, type == i64)).to(type);
      });
}

static Value lowerBernoulli(RandomBernoulliOp op, Lowering &b) {
  Value drawn = drawResult(
      op, b, op.getProbability(),
      [&](const Key &key, Scalar counter, ArrayRef<Scalar> parameters) {
        Scalar probability = parameters.front();
        return (key.drawUniform(counter, probability.getType()) < probability)
            .to(getElementTypeOrSelf(op));
      });
  return b.broadcast(drawn, b.getResultSizes());
}

static Values lowerDropout(DropoutOp op, Lowering &b) {
  double keepProb = op.getKeepProb();
  Sizes sizes = getExampleSizes(b, op.getBatchRank());
  std::fill(sizes.end() - op.getSpatialRank(), sizes.end(), b.getIndexAttr(1));
  Value mask =
      draw(b, op.getKey(), sizes, {},
           [&](const Key &key, Scalar counter, ArrayRef<Scalar>) {
             return key.drawUniform(counter, b.getF32Type()) < keepProb;
           });
  return {b.map({op.getInput(), mask},
                [&](Scalar x, Scalar isKept) {
                  return select(isKept, x / keepProb, 0);
                }),
          b.broadcast(mask, b.getResultSizes(1))};
}

//===----------------------------------------------------------------------===//
// The Poisson distribution
//===----------------------------------------------------------------------===//

/// Walks up the distribution function, which takes about `rate` steps.
static Scalar drawPoissonByInversion(Lowering &b, const Key &key, Scalar rate) {
  Scalar u = key.drawUniform(b.constant(0, b.getI64Type()), rate.getType());
  Scalar first = exp(-rate);
  return loopWhile(
      b, {b.constant(0, rate.getType()), first, first},
      [&](ArrayRef<Scalar> state) {
        // Rounding may keep the total from ever reaching u.
        Scalar mass = state[1], total = state[2];
        return (total <= u) & (total + mass > total);
      },
      [&](ArrayRef<Scalar> state) {
        Scalar k = state[0] + 1;
        Scalar mass = state[1] * rate / k;
        return Scalars{k, mass, state[2] + mass};
      })[0];
}

/// Stirling's series, shifted by 4 so that it is within 1e-8 from k = 0 on.
static Scalar logFactorial(Scalar k) {
  Scalar x = k + 5;
  Scalar r = 1 / (x * x);
  return (x - 0.5) * log(x) - x + 0.5 * std::log(2 * pi) +
         (1.0 / 12 - r * (1.0 / 360 - r / 1260)) / x -
         log((k + 1) * (k + 2) * (k + 3) * (k + 4));
}

/// Algorithm PTRS of Hörmann, "The transformed rejection method for generating
/// Poisson random variables" (1993), for a rate of 10 or more.
static Scalar drawPoissonByRejection(Lowering &b, const Key &key, Scalar rate) {
  Type type = rate.getType();
  Scalar width = 0.931 + 2.53 * sqrt(rate);
  Scalar tail = -0.059 + 0.02483 * width;
  Scalar scale = 1.1239 + 1.1328 / (width - 3.4);
  Scalar squeeze = 0.9277 - 3.6224 / (width - 2);

  // A count of -1 stands for a rejected attempt.
  auto attempt = [&](ArrayRef<Scalar> state) {
    auto [shifted, v] = drawPair(key, state[1], type);
    Scalar u = shifted - 0.5;
    Scalar edge = 0.5 - abs(u);
    Scalar k = floor((2 * tail / edge + width) * u + rate + 0.43);
    Scalar isUnderDensity = log(v * scale / (tail / (edge * edge) + width)) <=
                            k * log(rate) - rate - logFactorial(k);
    Scalar isAccepted = ((edge >= 0.07) & (v <= squeeze)) |
                        (((edge >= 0.013) | (v <= edge)) & isUnderDensity);
    return Scalars{select(isAccepted, k, -1), state[1] + 1};
  };
  return loopWhile(
      b, {b.constant(-1, type), b.constant(0, b.getI64Type())},
      [](ArrayRef<Scalar> state) { return state[0] < 0; }, attempt)[0];
}

static Value lowerPoisson(RandomPoissonOp op, Lowering &b) {
  Value counts = drawResult(
      op, b, op.getRate(),
      [&](const Key &key, Scalar counter, ArrayRef<Scalar> parameters) {
        // An element needs any number of draws, so it gets a key of its own.
        Key own = key.derive(counter);
        Scalar rate = parameters.front().to(b.getF64Type());
        Scalar isHuge = rate > 0x1p53;
        Scalar small = drawPoissonByInversion(
            b, own, select((rate > 0) & (rate < 10), rate, 0));
        return b.when(
            (rate >= 10) & ~isHuge,
            [&] { return Scalars{drawPoissonByRejection(b, own, rate)}; },
            select(isHuge, rate, small))[0];
      });
  return CastOp::create(b, counts, getElementTypeOrSelf(op));
}

//===----------------------------------------------------------------------===//
// The gamma distribution
//===----------------------------------------------------------------------===//

/// Marsaglia and Tsang, "A simple method for generating gamma variables"
/// (2000), for a finite f64 `alpha` of 1 or more. It accepts 95% of attempts.
static Scalar drawGammaByRejection(Lowering &b, const Key &key, Scalar alpha) {
  Type type = alpha.getType();
  Scalar d = alpha - 1.0 / 3, c = rsqrt(d) / 3;
  // A value of -1 stands for a rejected attempt, which takes two pairs.
  auto attempt = [&](ArrayRef<Scalar> state) {
    Scalar x = drawNormal(key, state[1], type);
    Scalar u = drawPair(key, state[1] + 1, type).first;
    // The cube of 1 + t, less 1. Its cancellation stays small for a large
    // alpha.
    Scalar t = c * x, excess = t * (3 + t * (3 + t));
    Scalar bound = d * (3 * log1p(t) - excess);
    bound = bound + x * x / 2;
    Scalar root = 1 + t;
    Scalar value = d * (root * root * root);
    return Scalars{select(log(u) < bound, value, -1), state[1] + 2};
  };
  return loopWhile(
      b, {b.constant(-1, type), b.constant(1, b.getI64Type())},
      [](ArrayRef<Scalar> state) { return state[0] < 0; }, attempt)[0];
}

static Value lowerGamma(RandomGammaOp op, Lowering &b) {
  return drawResult(
      op, b, op.getAlpha(),
      [&](const Key &key, Scalar counter, ArrayRef<Scalar> parameters) {
        Key own = key.derive(counter);
        Scalar alpha = parameters.front().to(b.getF64Type());
        Scalar isRegular = alpha > 0;
        isRegular = isRegular & (alpha < INFINITY);
        // Gamma(alpha) is Gamma(alpha + 1) * u^(1 / alpha).
        Scalar isSmall = alpha < 1;
        Scalar x = drawGammaByRejection(
            b, own, select(isRegular, alpha + isSmall.to(alpha.getType()), 1));
        Scalar u =
            drawPair(own, b.constant(0, b.getI64Type()), alpha.getType()).first;
        x = select(isSmall, x * exp(log(u) / alpha), x);
        return select(isRegular, x, select(alpha < 0, NAN, alpha));
      });
}

void vmap::populateRandomLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerDeriveKey);
  addLowering(patterns, lowerUniform);
  addLowering(patterns, lowerNormal);
  addLowering(patterns, lowerLaplace);
  addLowering(patterns, lowerInt);
  addLowering(patterns, lowerBernoulli);
  addLowering(patterns, lowerDropout);
  addLowering(patterns, lowerPoisson, Fusing::Forbidden);
  addLowering(patterns, lowerGamma, Fusing::Forbidden);
  populateSamplingLowerings(patterns);
}
