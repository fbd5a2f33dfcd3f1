//===- Activation.cpp - Lowering of the activation primitives -------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ActivationOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

static Scalar softplus(Scalar x) { return max(x, 0) + log1p(exp(-abs(x))); }

static Scalar elu(Scalar x, double alpha) {
  return select(x > 0, x, alpha * expm1(x));
}

static Scalar hardSigmoid(Scalar x) { return clamp(x + 3, 0, 6) / 6; }

//===----------------------------------------------------------------------===//
// GELU
//===----------------------------------------------------------------------===//

namespace {
/// Since (1 + tanh(u)) / 2 = sigmoid(2u), both approximations of the normal
/// distribution function are sigmoid(linear * x + cubic * x^3).
struct GeluApproximation {
  explicit GeluApproximation(StringRef name)
      : linear(name == "tanh" ? std::sqrt(8 / llvm::numbers::pi) : 1.702),
        cubic(name == "tanh" ? 0.044715 * linear : 0) {}

  Scalar getLogit(Scalar x) const {
    return cubic == 0 ? linear * x : x * (linear + cubic * x * x);
  }
  Scalar getSlope(Scalar x) const {
    return cubic == 0 ? Scalar(linear) : linear + 3 * cubic * x * x;
  }

  double linear, cubic;
};
} // namespace

static Scalar normalDistribution(Scalar x, StringRef approximation) {
  if (approximation != "none")
    return sigmoid(GeluApproximation(approximation).getLogit(x));
  return 0.5 * (1 + (x * llvm::numbers::inv_sqrt2).apply<math::ErfOp>());
}

static Scalar gelu(GeluOp op, Scalar x) {
  StringRef approximation = op.getApproximation();
  if (approximation == "none")
    return x * normalDistribution(x, approximation);
  return x / (1 + exp(-GeluApproximation(approximation).getLogit(x)));
}

static Scalar geluGrad(GeluGradOp op, Scalar grad, Scalar x) {
  StringRef approximation = op.getApproximation();
  Scalar p = normalDistribution(x, approximation);
  Scalar density =
      approximation == "none"
          ? exp(-0.5 * x * x) / std::sqrt(2 * llvm::numbers::pi)
          : p * (1 - p) * GeluApproximation(approximation).getSlope(x);
  return grad * (p + x * density);
}

//===----------------------------------------------------------------------===//
// Softmax
//===----------------------------------------------------------------------===//

/// Subtracting this from `input` keeps exp from overflowing.
static Value findPeak(Lowering &b, Value input, int64_t axis) {
  return b.reduce(input, axis, /*keepAxes=*/true, -INFINITY,
                  [](Scalar m, Scalar x) { return max(m, x); });
}

static Value lowerSoftmax(SoftmaxOp op, Lowering &b) {
  Value peak = findPeak(b, op.getInput(), op.getAxis());
  Value weights = b.map({op.getInput(), peak},
                        [](Scalar x, Scalar m) { return exp(x - m); });
  Value total = b.sum(weights, op.getAxis(), /*keepAxes=*/true);
  // The total is at least 1, so one division for each row is safe.
  Value share = b.map(total, [](Scalar t) { return 1 / t; });
  return b.map({weights, share}, [](Scalar w, Scalar s) { return w * s; });
}

static Value lowerLogSoftmax(LogSoftmaxOp op, Lowering &b) {
  Value peak = findPeak(b, op.getInput(), op.getAxis());
  Value total = b.sum({op.getInput(), peak}, op.getAxis(), /*keepAxes=*/true,
                      [](Scalar x, Scalar m) { return exp(x - m); });
  Value logTotal = b.map(total, [](Scalar t) { return log(t); });
  return b.map({op.getInput(), peak, logTotal},
               [](Scalar x, Scalar m, Scalar l) { return x - m - l; });
}

static Value lowerLogSoftmaxGrad(LogSoftmaxGradOp op, Lowering &b) {
  Value total = b.sum(op.getGrad(), op.getAxis(), /*keepAxes=*/true);
  return b.map(
      {op.getOutput(), op.getGrad(), total},
      [](Scalar y, Scalar grad, Scalar t) { return grad - exp(y) * t; });
}

void vmap::populateActivationLowerings(RewritePatternSet &patterns) {
  addFormula(patterns, [](ReluOp, Scalar x) { return max(x, 0); });
  addFormula(patterns, [](ReluGradOp, Scalar grad, Scalar x) {
    return select(x > 0, grad, 0);
  });
  addFormula(patterns, [](Relu6Op, Scalar x) { return clamp(x, 0, 6); });
  addFormula(patterns, [](Relu6GradOp, Scalar grad, Scalar x) {
    return select((x > 0) & (x <= 6), grad, 0);
  });
  addFormula(patterns,
             [](EluOp op, Scalar x) { return elu(x, op.getAlpha()); });
  addFormula(patterns, [](CeluOp op, Scalar x) {
    return select(x > 0, x, op.getAlpha() * expm1(x / op.getAlpha()));
  });
  addFormula(patterns, [](SeluOp, Scalar x) {
    return 1.0507009873554805 * elu(x, 1.6732632423543772);
  });

  addFormula(patterns, gelu);
  addFormula(patterns, geluGrad);
  addFormula(patterns, [](SigmoidOp, Scalar x) { return sigmoid(x); });
  addFormula(patterns, [](TanhGradOp, Scalar y, Scalar grad) {
    return grad * (1 - y * y);
  });
  addFormula(patterns, [](SoftplusOp, Scalar x) { return softplus(x); });
  addFormula(patterns, [](SoftplusGradOp, Scalar grad, Scalar x) {
    return grad * sigmoid(x);
  });
  addFormula(patterns, [](SoftsignOp, Scalar x) { return x / (1 + abs(x)); });
  addFormula(patterns, [](MishOp, Scalar x) { return x * tanh(softplus(x)); });

  addFormula(patterns, [](HardSigmoidOp, Scalar x) { return hardSigmoid(x); });
  addFormula(patterns,
             [](HardSwishOp, Scalar x) { return x * hardSigmoid(x); });
  addFormula(patterns, [](HardSwishGradOp, Scalar grad, Scalar x) {
    return select(x < -3, 0, select(x > 3, grad, grad * (2 * x + 3) / 6));
  });
  addFormula(patterns, [](HardShrinkOp op, Scalar x) {
    return select(abs(x) <= op.getLambda(), 0, x);
  });
  addFormula(patterns, [](SoftShrinkOp op, Scalar x) {
    return x - clamp(x, -op.getLambda(), op.getLambda());
  });
  addFormula(patterns, [](ShrinkGradOp op, Scalar grad, Scalar x) {
    return select(abs(x) <= op.getLambda(), 0, grad);
  });

  addLowering(patterns, lowerSoftmax);
  addLowering(patterns, lowerLogSoftmax);
  addLowering(patterns, lowerLogSoftmaxGrad);
}
