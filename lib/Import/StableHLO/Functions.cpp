//===- Functions.cpp - Functions of one element ---------------------------===//

#include "Import/StableHLO/Functions.h"

#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using llvm::numbers::pi;

//===----------------------------------------------------------------------===//
// The gamma function and its kin
//===----------------------------------------------------------------------===//
//
// Each steps its argument up to where an asymptotic series in Bernoulli's
// numbers has converged, in f64.

/// B(2), B(4), ...
static constexpr double kBernoulli[] = {1.0 / 6,   -1.0 / 30,    1.0 / 42,
                                        -1.0 / 30, 5.0 / 66,     -691.0 / 2730,
                                        7.0 / 6,   -3617.0 / 510};
static constexpr int kSteps = 10;

static Scalar toDouble(Scalar x) { return x.to(x.getBuilder().getF64Type()); }
static Scalar isWhole(Scalar x) { return x == floor(x); }

/// Returns the sum of `B(2k) / divisor(2k) / z^(2k - 2)`.
static Scalar sumBernoulli(Scalar z, int (*divisor)(int)) {
  Scalar step = 1 / (z * z), sum = 0;
  for (int k = std::size(kBernoulli); k > 0; --k) {
    double term = kBernoulli[k - 1] / divisor(2 * k);
    sum = k == std::size(kBernoulli) ? term : sum * step + term;
  }
  return sum;
}

/// Returns an angle in [-pi/2, pi/2] that differs from `pi * x` by whole turns
/// or half turns.
static Scalar getReducedAngle(Scalar x) {
  return pi * (x - x.apply<math::RoundEvenOp>());
}

Scalar hlo::lgamma(Scalar x) {
  x = toDouble(x);
  Scalar isReflected = x < 0.5, y = select(isReflected, 1 - x, x);
  Scalar isSmall = y < kSteps, rising = y;
  for (int step = 1; step < kSteps; ++step)
    rising = rising * (y + step);
  Scalar z = select(isSmall, y + kSteps, y);
  Scalar stirling = (z - 0.5) * (log(z) - 1) + (0.5 * std::log(2 * pi) - 0.5) +
                    sumBernoulli(z, [](int n) { return n * (n - 1); }) / z;
  Scalar direct = select((y == 1) | (y == 2), 0,
                         stirling - log(select(isSmall, rising, 1)));
  Scalar sine = abs(getReducedAngle(x).apply<math::SinOp>());
  Scalar result =
      select(isReflected, std::log(pi) - log(sine) - direct, direct);
  return select(abs(x) == INFINITY, INFINITY, result);
}

Scalar hlo::digamma(Scalar x) {
  x = toDouble(x);
  Scalar isReflected = x < 0.5, y = select(isReflected, 1 - x, x);
  Scalar skipped = 1 / y;
  for (int step = 1; step < kSteps; ++step)
    skipped = skipped + 1 / (y + step);
  Scalar z = y + kSteps;
  Scalar direct = log(z) - 0.5 / z - skipped -
                  sumBernoulli(z, [](int n) { return n; }) / (z * z);
  Scalar tangent = select(x == 0, x, getReducedAngle(x).apply<math::TanOp>());
  Scalar reflected = direct - pi / tangent;
  return select((x < 0) & isWhole(x), NAN,
                select(isReflected, reflected, direct));
}

// By Euler and Maclaurin's formula.
Scalar hlo::zeta(Scalar s, Scalar q) {
  s = toDouble(s), q = toDouble(q);
  constexpr int numTerms = 16;
  Scalar sum = pow(q, -s);
  for (int step = 1; step < numTerms; ++step)
    sum = sum + pow(q + step, -s);
  Scalar z = q + numTerms, tail = z / (s - 1) + 0.5, factor = s / (2 * z);
  for (auto [k, bernoulli] : llvm::enumerate(kBernoulli)) {
    int n = 2 * static_cast<int>(k + 1);
    tail = tail + bernoulli * factor;
    factor = factor * (s + (n - 1)) * (s + n) / (z * z * ((n + 1) * (n + 2)));
  }
  Scalar last = pow(z, -s);
  sum = sum + select(last == 0, 0, last * tail);
  sum = select((s < 1) | ((q <= 0) & ~isWhole(s)), NAN, sum);

  // At a pole, the two sides agree only for an even power.
  Scalar isPole = (q <= 0) & isWhole(q);
  sum = select(isPole & isWhole(s / 2), INFINITY, select(isPole, NAN, sum));

  return select(s == 1, INFINITY, sum);
}

Scalar hlo::polygamma(Scalar n, Scalar x) {
  n = toDouble(n);
  Scalar magnitude = exp(lgamma(n + 1)) * zeta(n + 1, x);
  Scalar result = select(isWhole(n / 2), -magnitude, magnitude);
  return select((n < 0) | ~isWhole(n), NAN, select(n == 0, digamma(x), result));
}

//===----------------------------------------------------------------------===//
// On the bits of a float
//===----------------------------------------------------------------------===//

static Scalar getBits(Importer &b, Scalar x) {
  return hlo::bitcast(b, x,
                      b.getIntegerType(x.getType().getIntOrFloatBitWidth()));
}

static Scalar toComparable(Scalar x) {
  return x.getType().isF64() ? x : x.to(x.getBuilder().getF32Type());
}

Scalar hlo::nextAfter(Importer &b, Scalar x, Scalar towards) {
  Scalar from = toComparable(x), to = toComparable(towards);
  Scalar bits = getBits(b, x), target = getBits(b, towards);
  int64_t signBit = llvm::minIntN(bits.getType().getIntOrFloatBitWidth());
  Scalar next = select((from < to) == (from > 0), bits + 1, bits - 1);
  next = select(from == 0, (target & signBit) | 1, next);
  next = select((from == to) | isNaN(to), target, next);
  return bitcast(b, select(isNaN(from), bits, next), x.getType());
}

// The mantissa is rounded to even. An exponent out of range then gives infinity
// or zero, and never a subnormal number.
Scalar hlo::reducePrecision(Importer &b, Scalar x, int exponentBits,
                            int mantissaBits) {
  auto type = cast<FloatType>(x.getType());
  int width = static_cast<int>(type.getWidth());
  int ownMantissa = static_cast<int>(type.getFPMantissaWidth()) - 1;
  int ownExponent = width - 1 - ownMantissa;
  Scalar bits = getBits(b, x);
  if (int dropped = ownMantissa - mantissaBits; dropped > 0) {
    int64_t unit = int64_t(1) << dropped;
    Scalar isOdd = ((bits & unit) != 0).to(bits.getType());
    bits = (bits + isOdd + (unit / 2 - 1)) & -unit;
  }
  if (exponentBits < ownExponent) {
    int64_t mask = llvm::maxIntN(ownExponent + 1) << ownMantissa;
    int64_t ownBias = llvm::maxIntN(ownExponent);
    int64_t bias = llvm::maxIntN(exponentBits);
    Scalar exponent = bits & mask, zero = bits & llvm::minIntN(width);
    bits =
        select(exponent > (ownBias + bias) << ownMantissa, zero | mask, bits);
    bits = select(exponent <= (ownBias - bias) << ownMantissa, zero, bits);
  }
  return select(isNaN(toComparable(x)), x, bitcast(b, bits, type));
}

//===----------------------------------------------------------------------===//
// Complex numbers
//===----------------------------------------------------------------------===//

namespace mlir::vmap::hlo::on_complex {

Scalar re(Scalar z) { return z.apply<complex::ReOp>(); }
Scalar im(Scalar z) { return z.apply<complex::ImOp>(); }

Scalar make(Scalar re, Scalar im) {
  ImplicitLocOpBuilder &builder = re.getBuilder();
  Value second = im.materialize(builder, re.getType());
  return {builder,
          complex::CreateOp::create(builder, ComplexType::get(re.getType()),
                                    re.getValue(), second)};
}

static Scalar timesI(Scalar z) { return make(-im(z), re(z)); }
static Scalar overI(Scalar z) { return make(im(z), -re(z)); }
static Scalar scale(Scalar z, double factor) {
  return make(re(z) * factor, im(z) * factor);
}
static Scalar getRoot(Scalar re, Scalar im) {
  return make(re, im).apply<complex::SqrtOp>();
}
static Scalar getAngle(Scalar y, Scalar x) {
  return Scalar::apply<math::Atan2Op>(y, x);
}

// Kahan's formulas, which keep the sign of a zero on each branch cut.

Scalar asin(Scalar z) {
  Scalar u = getRoot(1 - re(z), -im(z)), v = getRoot(1 + re(z), im(z));
  return make(getAngle(re(z), re(u) * re(v) - im(u) * im(v)),
              (re(u) * im(v) - im(u) * re(v)).apply<math::AsinhOp>());
}

Scalar asinKernel(Scalar z) {
  Scalar u = getRoot(1 - re(z), -im(z)), v = getRoot(1 + re(z), im(z));
  return make(re(u) * re(v) - im(u) * im(v), abs(im(asin(z))));
}

Scalar acos(Scalar z) {
  Scalar u = getRoot(1 - re(z), -im(z)), v = getRoot(1 + re(z), im(z));
  return make(2 * getAngle(re(u), re(v)),
              (re(v) * im(u) - im(v) * re(u)).apply<math::AsinhOp>());
}

Scalar acosh(Scalar z) {
  Scalar u = getRoot(re(z) - 1, im(z)), v = getRoot(re(z) + 1, im(z));
  return make((re(u) * re(v) + im(u) * im(v)).apply<math::AsinhOp>(),
              2 * getAngle(im(u), re(v)));
}

Scalar atanh(Scalar z) {
  Scalar above = z.apply<complex::Log1pOp>();
  Scalar below = z.apply<complex::NegOp>().apply<complex::Log1pOp>();
  return scale(Scalar::apply<complex::SubOp>(above, below), 0.5);
}

Scalar asinh(Scalar z) { return overI(asin(timesI(z))); }
Scalar atan(Scalar z) { return overI(atanh(timesI(z))); }
Scalar cosh(Scalar z) { return timesI(z).apply<complex::CosOp>(); }
Scalar sinh(Scalar z) { return overI(timesI(z).apply<complex::SinOp>()); }

Scalar cbrt(Scalar z) {
  Scalar radius = z.apply<complex::AbsOp>().apply<math::CbrtOp>();
  Scalar angle = getAngle(im(z), re(z)) / 3;
  return make(radius * angle.apply<math::CosOp>(),
              radius * angle.apply<math::SinOp>());
}

Scalar exp2(Scalar z) {
  return scale(z, llvm::numbers::ln2).apply<complex::ExpOp>();
}

Scalar log2(Scalar z) {
  return scale(z.apply<complex::LogOp>(), llvm::numbers::log2e);
}

Scalar logistic(Scalar z) {
  Scalar power = z.apply<complex::NegOp>().apply<complex::ExpOp>();
  Scalar x = re(power);
  Scalar one(x.getBuilder(),
             Scalar(1).materialize(x.getBuilder(), x.getType()));
  return Scalar::apply<complex::DivOp>(make(one, 0), make(x + 1, im(power)));
}

} // namespace mlir::vmap::hlo::on_complex
