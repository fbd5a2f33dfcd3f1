//===- Exponential.cpp - exp, log and the functions that they give --------===//

#include "Codegen/LLVM/Math/Coefficients.h"
#include "Codegen/LLVM/Math/Functions.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using llvm::numbers::ln2;

/// These have a high part so short that its product with an exponent is exact.
static Pair getLn2(Scalar x) {
  return byType<Pair>(x, {0x1.62e4p-1, 0x1.7f7d1cf79abcap-20},
                      {0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41});
}
static Pair getLog10Of2(Scalar x) {
  return byType<Pair>(x, {0x1.344p-2, 0x1.3509f79fef312p-18},
                      {0x1.34413509f4p-2, 0x1.cff7988f8959bp-41});
}

/// Returns the bits of x * 2^n, which must be normal to mean that.
static Scalar addToExponent(Scalar x, Scalar n) {
  Scalar bits = toBits(x);
  return bits + (n << Format(x.getType()).fractionBits);
}

/// Returns x * 2^n for a positive `x`, from just below the least subnormal
/// number to just above the greatest finite one. It does not multiply, since a
/// product that underflows takes a hundred cycles.
static Scalar scale(Scalar x, Scalar n) {
  Type type = x.getType();
  Format format(type);
  int64_t unit = int64_t(1) << format.fractionBits;
  int64_t one = format.maxExponent * unit, infinity = 2 * one + unit;
  Scalar bits = addToExponent(x, n);
  // Adding 1 rounds a fraction of the least normal number to its last bit.
  Scalar subnormal =
      toBits(fromBits(bits - format.minExponent * unit, type) + 1) - one;
  // Where the result is normal, that is never the greater.
  return fromBits(max(min(bits, infinity), subnormal), type);
}

/// Limits `x` to where `scale` can form 2^(x / unit - shift).
static Scalar limitPower(Scalar x, double unit, int64_t shift = 0) {
  Format format(x.getType());
  return atMost(
      atLeast(x, (format.minExponent - format.fractionBits - 2) * unit),
      (format.maxExponent + shift + 1.25) * unit);
}

static Scalar keepNaN(Scalar x, Scalar result) {
  return select(isNaN(x), x, result);
}

//===----------------------------------------------------------------------===//
// Exponentials
//===----------------------------------------------------------------------===//

namespace {
/// 2^n * exp(r), where |r| is at most about ln(2) / 2.
struct Power {
  Power(Scalar n, Scalar r, ArrayRef<double> coefficients = {})
      : n(n), r(r),
        curve(polynomial(r, coefficients.empty() ? byType(r, kExpF32, kExpF64)
                                                 : coefficients)) {}

  /// Returns exp(x).
  static Power of(Scalar x, ArrayRef<double> coefficients = {}) {
    Whole k = roundProduct(x, llvm::numbers::log2e);
    Scalar minusK = -k.real;
    Pair step = getLn2(x);
    return {k.integer, mulAdd(minusK, step.low, mulAdd(minusK, step.high, x)),
            coefficients};
  }

  Scalar buildMantissa() const { return mulAdd(r, mulAdd(r, curve, 1), 1); }

  /// These two need 2^n to be normal.
  Scalar buildPowerOfTwo() const {
    return fromBits(addToExponent(constantLike(r, 1), n), r.getType());
  }
  Scalar buildMinusOne() const {
    Scalar power = buildPowerOfTwo(), excess = mulAdd(r, r * curve, r);
    return mulAdd(power, excess, power - 1);
  }

  Scalar n, r;
  /// (exp(r) - 1 - r) / r^2
  Scalar curve;
};
} // namespace

/// Past this, exp(x) leaves no trace of a 1 that is added to it.
static constexpr double kLargePower = 40;

Scalar codegen::buildExp(Scalar x) {
  Power power = Power::of(limitPower(x, ln2));
  return keepNaN(x, scale(power.buildMantissa(), power.n));
}

Scalar codegen::buildExp2(Scalar x) {
  Scalar limited = limitPower(x, 1);
  Whole k = roundProduct(limited, 1);
  Power power(k.integer, (limited - k.real) * ln2);
  return keepNaN(x, scale(power.buildMantissa(), power.n));
}

Scalar codegen::buildExpM1(Scalar x) {
  Power power = Power::of(limitPower(atLeast(x, -kLargePower), ln2));
  Scalar large = scale(power.buildMantissa(), power.n);
  Scalar small = copySign(power.buildMinusOne(), x);
  return select(x > kLargePower, large, small);
}

Scalar codegen::buildSinh(Scalar x) {
  Scalar a = abs(x);
  Power power = Power::of(limitPower(a, ln2, /*shift=*/1));
  Scalar mantissa = power.buildMantissa(), large = scale(mantissa, power.n - 1);
  Scalar e = power.buildMinusOne(), small = 0.5 * (e + e / (e + 1));
  return copySign(select(a > kLargePower, large, small), x);
}

Scalar codegen::buildCosh(Scalar x) {
  Power power = Power::of(limitPower(abs(x), ln2, /*shift=*/1));
  Scalar mantissa = power.buildMantissa(), half = scale(mantissa, power.n - 1);
  return keepNaN(x, half + 0.25 / atMost(half, 0x1p60));
}

/// tanh(a + r) = (tanh(a) q + r) / (q + tanh(a) r), where q = r coth(r), and
/// tanh(a) = (2^k - 1) / (2^k + 1) for a = k ln(2) / 2.
Scalar codegen::buildTanh(Scalar x) {
  Scalar a = atMost(abs(x), kLargePower / 2);
  Whole k = roundProduct(a, 2 / ln2);
  // What this loses grows with k, but the slope falls faster.
  Scalar r = mulAdd(k.real, -ln2 / 2, a), z = square(r);
  Scalar q = mulAdd(z, polynomial(z, byType(x, kCothF32, kCothF64)), 1);
  Scalar excess =
      fromBits(addToExponent(constantLike(x, 0.5), k.integer), x.getType()) -
      0.5;
  Scalar sum = q + r, above = mulAdd(excess, sum, r);
  return copySign(above / mulAdd(excess, sum, q), x);
}

static Scalar buildErfUpToOne(Scalar x) {
  return mulAdd(x, polynomial(square(x), byType(x, kErfF32, kErfF64)), x);
}

Scalar codegen::buildErf(Scalar x) {
  double radius = byType<double>(x, 1.5, 2.5), end = 1 + 2 * radius;
  Scalar a = abs(x), small = buildErfUpToOne(a);
  Scalar tail =
      polynomial(a - (1 + radius), byType(x, kErfTailF32, kErfTailF64));
  Scalar large = 1 - atLeast(tail, 0);
  large = select(a >= end, 1, large);
  return copySign(select(a < 1, small, large), x);
}

Scalar codegen::buildErfc(Scalar x) {
  // The result has underflowed by then.
  Scalar a = atMost(abs(x), byType<double>(x, 10.1, 27.3));
  Scalar sum = a + 2;
  Scalar excess = polynomial((a - 2) / sum, byType(x, kErfcF32, kErfcF64));
  // q + rest = (1 + excess) / (1 + 2a)
  Pair divisor = addExactly(2 * a, 1);
  Scalar inverse = 1 / divisor.high, q = mulAdd(excess, inverse, inverse);
  Scalar minusQ = -q, rest = mulAddExactly(minusQ, divisor.high, 1) + excess;
  rest = mulAdd(minusQ, divisor.low, rest) * inverse;

  Pair exponent = multiplyExactly(a, -a);
  Power power = Power::of(exponent.high);
  Scalar mantissa = power.buildMantissa();
  rest = mulAdd(q, exponent.low, rest) * mantissa;
  Scalar large = scale(mulAdd(q, mantissa, rest), power.n);
  large = select(x < 0, 2 - large, large);
  Scalar small = 1 - buildErfUpToOne(x);
  return select(a > 0.5, large, small);
}

//===----------------------------------------------------------------------===//
// Logarithms
//===----------------------------------------------------------------------===//

namespace {
/// A positive and finite number as mantissa * 2^exponent, where the mantissa is
/// within a factor of sqrt(2) of 1. Both are floats.
struct Parts {
  Scalar mantissa, exponent;
};
} // namespace

static Parts split(Scalar x) {
  Type type = x.getType();
  Format format(type);
  Scalar isSubnormal = x < std::ldexp(1, format.minExponent);
  Scalar one = toBits(constantLike(x, 1));
  // This divides by the least normal number, with no slow multiplication.
  Scalar raised = fromBits(toBits(x) | one, type) - 1;
  Scalar bits = toBits(select(isSubnormal, raised, x));
  Scalar n = Scalar::apply<arith::ShRSIOp>(
      bits - toBits(constantLike(x, llvm::numbers::inv_sqrt2)),
      format.fractionBits);
  Scalar exponent = resize(n, 32).to(type);
  return {fromBits(bits - (n << format.fractionBits), type),
          select(isSubnormal, exponent + format.minExponent, exponent)};
}

/// log(1 + f) = 2 atanh(s), where s = f / (2 + f) and so 2s = f - sf.
static Scalar buildLogNearOne(Scalar m, ArrayRef<double> coefficients) {
  Scalar f = m - 1, s = f / (m + 1), z = s * s;
  Scalar curve = polynomial(z, coefficients), twice = z + z;
  return mulAdd(s, mulAdd(twice, curve, -f), f);
}

/// Returns the logarithm to the base in which 2 has `ofTwo` and e has `ofE`.
static Scalar buildLogarithm(Scalar x, Pair ofTwo, double ofE,
                             ArrayRef<double> coefficients = {}) {
  auto [mantissa, exponent] = split(x);
  Scalar result = buildLogNearOne(
      mantissa,
      coefficients.empty() ? byType(x, kAtanhF32, kAtanhF64) : coefficients);
  result = mulAdd(result, ofE, exponent * ofTwo.low);
  result = mulAdd(exponent, ofTwo.high, result);
  result = select(x < kInfinity, result, x);
  result = select(x == 0, -kInfinity, result);
  return select(x < 0, kNaN, result);
}

Scalar codegen::buildLog(Scalar x) { return buildLogarithm(x, getLn2(x), 1); }

Scalar codegen::buildLog2(Scalar x) {
  return buildLogarithm(x, {1, 0}, llvm::numbers::log2e);
}

Scalar codegen::buildLog10(Scalar x) {
  return buildLogarithm(x, getLog10Of2(x), llvm::numbers::log10e);
}

Scalar codegen::buildLog1p(Scalar x) {
  Scalar sum = x + 1, logarithm = buildLog(sum);
  Scalar corrected = logarithm + (x - (sum - 1)) / sum;
  Scalar isFinite = abs(logarithm) < kInfinity;
  return copySign(select(isFinite, corrected, logarithm), x);
}

/// Returns log(1 + excess), or log(2a) for an `a` whose square could overflow.
static Scalar buildInverseHyperbolic(Scalar a, Scalar excess) {
  Scalar isLarge = a > 0x1p56, result = buildLog1p(select(isLarge, a, excess));
  return select(isLarge, result + ln2, result);
}

Scalar codegen::buildAsinh(Scalar x) {
  Scalar a = abs(x), ratio = a / (1 + sqrt(mulAdd(a, a, 1)));
  return copySign(buildInverseHyperbolic(a, mulAdd(a, ratio, a)), x);
}

Scalar codegen::buildAcosh(Scalar x) {
  Scalar t = x - 1;
  Scalar result = buildInverseHyperbolic(x, t + sqrt(mulAdd(t, t, t + t)));
  return select(x < 1, kNaN, result);
}

Scalar codegen::buildAtanh(Scalar x) {
  Scalar a = abs(x), twice = a + a;
  return copySign(0.5 * buildLog1p(twice / (1 - a)), x);
}

//===----------------------------------------------------------------------===//
// Powers
//===----------------------------------------------------------------------===//

Scalar codegen::buildCbrt(Scalar x) {
  Scalar a = abs(x);
  auto [mantissa, exponent] = split(a);
  Whole third = roundProduct(exponent, 1.0 / 3);
  Scalar rest = mulAdd(third.real, -3, exponent);
  Scalar isBelow = rest < 0, isAbove = rest > 0;
  auto raiseToRest = [&](double base) {
    return select(isBelow, 1 / base, select(isAbove, base, constantLike(x, 1)));
  };
  Scalar minusCube = mantissa * -raiseToRest(2);
  Scalar root = polynomial(mantissa, kCbrt);
  root = root * raiseToRest(1.2599210498948732);
  // Newton's method with an exact residual finds an exact root.
  for (int steps = byType<int>(x, 1, 2); steps > 0; --steps) {
    Pair squared = multiplyExactly(root, root);
    Scalar residual =
        mulAdd(squared.low, root, mulAddExactly(squared.high, root, minusCube));
    root = root - residual / (3 * squared.high);
  }
  root = fromBits(addToExponent(root, third.integer), x.getType());
  root = select(a < kInfinity, copySign(root, x), x);
  return select(a == 0, x, root);
}

/// Returns log(x) of an f64 to 64 bits, as 2s + 2s^3 / 3 + 2s^5 P(s^2).
static Pair buildLongLog(Scalar x) {
  auto [mantissa, exponent] = split(x);
  Scalar f = mantissa - 1;
  Pair divisor = addExactly(mantissa, 1);
  Scalar inverse = 1 / divisor.high, s = f * inverse, minusS = -s;
  Scalar sLow =
      mulAdd(minusS, divisor.low, mulAddExactly(minusS, divisor.high, f)) *
      inverse;

  Pair z = multiplyExactly(s, s), cube = multiplyExactly(z.high, s);
  Pair third = multiplyExactly(cube.high, 1.0 / 3);
  constexpr double thirdLow = 0x1.5555555555555p-56;
  Scalar low = mulAdd(cube.high, thirdLow, third.low);
  low = mulAdd(mulAdd(z.low, s, cube.low), 1.0 / 3, low);
  // The derivative of atanh is 1 + z + z^2 + ...
  low = mulAdd(sLow, polynomial(z.high, {1, 1, 1}), low);
  Scalar curve = polynomial(z.high, kAtanhForPowF64);
  low = mulAdd(cube.high * z.high, curve, low);

  Pair half = addExactly(s, third.high), step = getLn2(x);
  Scalar whole = exponent * step.high;
  Pair sum = addExactly(whole, 2 * half.high);
  low = mulAdd(half.low + low, 2, sum.low);
  return addExactly(sum.high, mulAdd(exponent, step.low, low));
}

/// Returns `power`, but the limit of x^y where `x` is zero or infinite.
static Scalar withExtremes(Scalar x, Scalar y, Scalar power) {
  Scalar isZero = x == 0, grows = isZero ^ (y > 0);
  Scalar extreme = select(grows, kInfinity, constantLike(x, 0));
  return select(isZero | (abs(x) == kInfinity), extreme, power);
}

/// Returns a^exponent for an f64 `a` that is not negative.
static Scalar buildLongPower(Scalar a, Pair exponent) {
  Scalar y = exponent.high;
  Pair logarithm = buildLongLog(a);
  // Any greater power overflows or underflows too, and this cannot in a
  // product.
  Scalar limited = atMost(atLeast(y, -0x1p70), 0x1p70);
  Pair product = multiplyExactly(limited, logarithm.high);
  Scalar high = limitPower(product.high, ln2);
  Scalar low = mulAdd(limited, logarithm.low, product.low);
  if (!exponent.low.isLiteral())
    low = mulAdd(exponent.low, logarithm.high, low);
  low = select(high == product.high, low, 0);

  Whole k = roundProduct(high, llvm::numbers::log2e);
  Scalar minusK = -k.real;
  Pair step = getLn2(a);
  Scalar rest = mulAdd(minusK, step.high, high);
  Pair r = addExactly(rest, mulAdd(minusK, step.low, low));
  // All but the last addition round far below the last bit, so a result that
  // the type holds is exact.
  Pair head = addExactly(r.high, 1);
  Scalar curve = r.high * polynomial(r.high, kExpF64);
  Scalar tail = mulAdd(r.high, curve, mulAdd(r.low, head.high, head.low));
  Scalar result = scale(head.high + tail, k.integer);
  return keepNaN(a, keepNaN(y, withExtremes(a, y, result)));
}

/// The same for an `a` that came from f32, to the 30 bits that this needs.
static Scalar buildShortPower(Scalar a, Scalar y) {
  Scalar product = y * buildLogarithm(a, {ln2, 0}, 1, kAtanhForPowF32);
  Power power = Power::of(atMost(atLeast(product, -200), 200), kExpForPowF32);
  Scalar mantissa = power.buildMantissa();
  return mantissa * power.buildPowerOfTwo();
}

Scalar codegen::buildRoot(Scalar x, Scalar y) {
  auto [mantissa, exponent] = split(x);
  Scalar logarithm = buildLogNearOne(mantissa, kAtanhF32);
  Whole k =
      roundProduct(mulAdd(logarithm, llvm::numbers::log2e, exponent) * y, 1);
  Scalar rest = mulAddExactly(exponent, y, -k.real) * ln2;
  Power power(k.integer, mulAdd(logarithm, y, rest));
  Scalar result =
      fromBits(addToExponent(power.buildMantissa(), power.n), x.getType());
  return withExtremes(x, y, select(x > 0, result, kNaN));
}

static Scalar isWhole(Scalar x) { return x.apply<math::TruncOp>() == x; }

/// Converts a signed integer to f64, with no loss below 2^64.
static Pair convertExponent(Scalar n) {
  Type type = n.getType(), f64 = n.getBuilder().getF64Type();
  if (type.isInteger(1))
    return {-n.to(f64), 0};
  if (!type.isIndex() && type.getIntOrFloatBitWidth() <= 53)
    return {n.to(f64), 0};
  Scalar end = n & 0x7ff, start = (n - end).to(f64);
  return addExactly(start, end.to(f64));
}

Scalar codegen::buildPow(Scalar x, Scalar y) {
  Type type = x.getType(), f64 = x.getBuilder().getF64Type();
  bool isInteger = !isa<FloatType>(y.getType());
  Pair exponent = isInteger ? convertExponent(y) : Pair{y.to(f64), 0};
  Scalar a = abs(x), base = a.to(f64);
  Scalar result = type.isF32() ? buildShortPower(base, exponent.high).to(type)
                               : buildLongPower(base, exponent);
  result = select(a == 1, 1, result);
  if (isInteger) {
    result = select((y & 1) != 0, copySign(result, x), result);
  } else {
    Scalar whole = isWhole(y), isOdd = whole & ~isWhole(0.5 * y);
    result = select(isOdd, copySign(result, x), result);
    // Of the negative numbers, only infinity has powers that are not whole.
    Scalar isNegative = x < 0;
    Scalar isReal = whole | (a == kInfinity);
    result = select(isNegative & ~isReal, kNaN, result);
  }
  return select(y == 0, 1, result);
}
