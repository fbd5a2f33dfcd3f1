//===- Special.cpp - Lowering special functions ---------------------------===//
//
// Each function has a formula on either side of a boundary. Both are evaluated,
// on an argument that is clamped to their side, so there is no branch and no
// table. docs/accuracy.md has the errors.
//
//===----------------------------------------------------------------------===//

#include "Conversion/Lowering.h"
#include "Conversion/Primitives/SpecialCoefficients.h"
#include "VmapDialect/IR/SpecialOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::special;

static Scalar evaluate(const Polynomial &polynomial, Scalar x) {
  ArrayRef<double> coefficients =
      x.getType().isF64() ? polynomial.forF64 : polynomial.forF32;
  Scalar sum = coefficients.back();
  for (double coefficient : llvm::reverse(coefficients.drop_back()))
    sum = sum * x + coefficient;
  return sum;
}

/// Like `clamp`, this keeps NaN, but it is two instructions.
static Scalar confine(Scalar x, double low, double high) {
  Scalar raised = select(x < low, low, x);
  return select(raised > high, high, raised);
}

static Scalar copySign(Scalar magnitude, Scalar sign) {
  return Scalar::apply<math::CopySignOp>(magnitude, sign);
}

static Scalar erfinvFormula(ErfinvOp, Scalar x) {
  Scalar below = 1 - x;
  Scalar w = -log(below * (1 + x));
  Scalar centre = evaluate(kErfinvCentre, w - kErfinvBoundary / 2);
  Scalar tail = evaluate(kErfinvTail, sqrt(w) - (x.getType().isF64() ? 4 : 3));
  return x * select(abs(x) == 1, INFINITY,
                    select(w < kErfinvBoundary, centre, tail));
}

//===----------------------------------------------------------------------===//
// Bessel functions
//===----------------------------------------------------------------------===//

/// Returns P(x^2), for an x that is not negative. The square never underflows,
/// which would be slow.
static Scalar evaluateSeries(const Polynomial &polynomial, Scalar x,
                             double boundary, bool addsOne = false) {
  Scalar near = confine(x, 0x1p-30, boundary);
  Scalar squared = near * near;
  Scalar sum = evaluate(polynomial, squared);
  return addsOne ? sum * squared + 1 : sum;
}

/// Returns P(2 boundary / x - 1).
static Scalar evaluateTail(const Polynomial &polynomial, Scalar x,
                           double boundary) {
  return evaluate(polynomial, 2 * boundary / confine(x, boundary, 0x1p60) - 1);
}

/// Returns a function of the first kind, up to its boundary.
static Scalar sumFirstKind(const Polynomial &series, int order, Scalar x,
                           double boundary) {
  Scalar sum = evaluateSeries(series, x, boundary, /*addsOne=*/true);
  return order == 0 ? sum : x * (sum * 0.5);
}

static Scalar sumI(int order, Scalar x) {
  return sumFirstKind(order == 0 ? kI0Series : kI1Series, order, x, kIBoundary);
}

static Scalar sumJ(int order, Scalar x) {
  return sumFirstKind(order == 0 ? kJ0Series : kJ1Series, order, x, kJBoundary);
}

/// Returns exp(x) * factor, which may be finite although exp(x) is not.
static Scalar multiplyByExp(Scalar factor, Scalar x) {
  constexpr double step = 64;
  Scalar isLarge = x > step;
  Scalar product = exp(select(isLarge, x - step, x)) * factor;
  return select(isLarge, select(x == INFINITY, x, product * std::exp(step)),
                product);
}

template <int Order, bool IsScaled>
static Scalar besselI(Scalar signedX) {
  Scalar x = abs(signedX);
  Scalar near = sumI(Order, x);
  Scalar far = evaluateTail(Order == 0 ? kI0Tail : kI1Tail, x, kIBoundary);
  far = far / sqrt(x);
  if (IsScaled)
    near = near * exp(-confine(x, 0, kIBoundary));
  else
    far = multiplyByExp(far, x);
  Scalar y = select(x <= kIBoundary, near, far);
  return Order == 0 ? y : copySign(y, signedX);
}

template <int Order, bool IsScaled>
static Scalar besselK(Scalar x) {
  Scalar singular = sumI(Order, x);
  singular = singular * log(x);
  Scalar near =
      evaluateSeries(Order == 0 ? kK0Series : kK1Series, x, kKBoundary);
  if (Order == 0) {
    near = near - singular;
  } else {
    near = near * x + singular;
    near = select(x == 0, INFINITY, near + 1 / x);
  }
  Scalar far = evaluateTail(Order == 0 ? kK0Tail : kK1Tail, x, kKBoundary);
  far = far / sqrt(x);
  if (IsScaled)
    near = near * exp(confine(x, 0, kKBoundary));
  else
    far = far * exp(-x);
  return select(x <= kKBoundary, near, far);
}

/// Returns J or Y beyond the boundary. The phase is never added to x, which
/// would round it away.
static Scalar oscillate(int order, bool isSecondKind, Scalar x) {
  Scalar a = evaluateTail(order == 0 ? kWave0Cos : kWave1Cos, x, kJBoundary);
  Scalar b = evaluateTail(order == 0 ? kWave0Sin : kWave1Sin, x, kJBoundary);
  Scalar sine = x.apply<math::SinOp>(), cosine = x.apply<math::CosOp>();
  Scalar first = a * (isSecondKind ? sine : cosine);
  Scalar wave = isSecondKind ? first - b * cosine : first + b * sine;
  return select(x == INFINITY, 0, wave / sqrt(x));
}

template <int Order>
static Scalar besselJ(Scalar signedX) {
  Scalar x = abs(signedX);
  Scalar far = oscillate(Order, /*isSecondKind=*/false, x);
  Scalar y = select(x <= kJBoundary, sumJ(Order, x), far);
  return Order == 0 ? y : y * copySign(1, signedX);
}

template <int Order>
static Scalar besselY(Scalar x) {
  constexpr double twoOverPi = 2 * llvm::numbers::inv_pi;
  Scalar singular = sumJ(Order, x);
  singular = singular * (log(x) * twoOverPi);
  Scalar near =
      evaluateSeries(Order == 0 ? kY0Series : kY1Series, x, kJBoundary);
  if (Order == 0) {
    near = near + singular;
  } else {
    near = near * x + singular;
    near = select(x == 0, -INFINITY, near - twoOverPi / x);
  }
  return select(x <= kJBoundary, near,
                oscillate(Order, /*isSecondKind=*/true, x));
}

template <typename OpT>
static void addFunction(RewritePatternSet &patterns,
                        Scalar (*function)(Scalar)) {
  addFormula(patterns, [function](OpT, Scalar x) { return function(x); });
}

void vmap::populateSpecialLowerings(RewritePatternSet &patterns) {
  addFormula(patterns, erfinvFormula);
  addFunction<BesselI0Op>(patterns, besselI<0, /*IsScaled=*/false>);
  addFunction<BesselI0eOp>(patterns, besselI<0, /*IsScaled=*/true>);
  addFunction<BesselI1Op>(patterns, besselI<1, /*IsScaled=*/false>);
  addFunction<BesselI1eOp>(patterns, besselI<1, /*IsScaled=*/true>);
  addFunction<BesselJ0Op>(patterns, besselJ<0>);
  addFunction<BesselJ1Op>(patterns, besselJ<1>);
  addFunction<BesselK0Op>(patterns, besselK<0, /*IsScaled=*/false>);
  addFunction<BesselK0eOp>(patterns, besselK<0, /*IsScaled=*/true>);
  addFunction<BesselK1Op>(patterns, besselK<1, /*IsScaled=*/false>);
  addFunction<BesselK1eOp>(patterns, besselK<1, /*IsScaled=*/true>);
  addFunction<BesselY0Op>(patterns, besselY<0>);
  addFunction<BesselY1Op>(patterns, besselY<1>);
}
