//===- Householder.cpp - QR by reflectors ---------------------------------===//

#include "Conversion/Factorization/Householder.h"

#include "Conversion/Factorization/Factorization.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

Scalar vmap::getScale(Scalar magnitude) {
  ImplicitLocOpBuilder &builder = magnitude.getBuilder();
  auto type = cast<FloatType>(magnitude.getType());
  auto reinterpret = [&](Scalar x, Type to) {
    return Scalar(builder, arith::BitcastOp::create(builder, to, x.getValue()));
  };
  const llvm::fltSemantics &semantics = type.getFloatSemantics();
  int64_t unit = int64_t(1) << (APFloat::semanticsPrecision(semantics) - 1);
  int64_t largest = (2 * APFloat::semanticsMaxExponent(semantics) - 1) * unit;
  Scalar bits = reinterpret(magnitude, builder.getIntegerType(type.getWidth()));
  return reinterpret(clamp(bits & -unit, unit, largest), type);
}

/// Turns column `k` of `a`, from the diagonal down, into an entry of R and the
/// reflector that gives it. Returns its tau.
static Number buildReflector(Routine &r, Variable a, Index k) {
  Index m = a.getExtent(0);
  Type real = getRealType(a.getType());
  Number head = a(k, k);
  // What the reflector has to remove.
  Element excess = r.declare(real, head.im ? abs(*head.im) : Scalar(0));
  r.forEach(k + 1, m, [&](Index i) {
    excess = keepLarger(excess.re(), largerPart(a(i, k)));
  });
  Scalar scale = getScale(keepLarger(excess.re(), abs(head.re)));
  Scalar shrink = 1 / scale;
  Number alpha = head * shrink;
  Element sum = r.declare(real, squaredMagnitude(alpha));
  r.forEach(k + 1, m,
            [&](Index i) { sum += squaredMagnitude(a(i, k) * shrink); });

  Scalar isDone = excess.re() == 0;
  Scalar beta = -Scalar::apply<math::CopySignOp>(sqrt(sum.re()), alpha.re);
  Number factor = Number(1) / select(isDone, Number(1), alpha - beta);
  r.forEach(k + 1, m, [&](Index i) { a(i, k) = a(i, k) * shrink * factor; });
  a(k, k) = select(isDone, head, beta * scale);
  return select(isDone, Number(0), (beta - alpha) / beta);
}

/// Multiplies the columns of `target` from `first` on by I - tau v v*, where v
/// is reflector `k` of `packed`.
static void reflect(Routine &r, Variable packed, Index k, Number tau,
                    Variable target, Index first) {
  Index m = packed.getExtent(0);
  r.forEach(first, target.getExtent(1), [&](Index j) {
    Element sum = r.declare(target.getType(), target(k, j));
    r.forEach(k + 1, m,
              [&](Index i) { sum += conj(packed(i, k)) * target(i, j); });
    Number weight = tau * sum;
    target(k, j) -= weight;
    r.forEach(k + 1, m,
              [&](Index i) { target(i, j) -= packed(i, k) * weight; });
  });
}

Variable vmap::factorQr(Routine &r, Variable a) {
  Index count = min(a.getExtent(0), a.getExtent(1));
  Variable taus = r.declare({count}, a.getType());
  r.forEach(0, count, [&](Index k) {
    Number tau = buildReflector(r, a, k);
    taus(k) = tau;
    reflect(r, a, k, conj(tau), a, k + 1);
  });
  return taus;
}

Variable vmap::multiplyReflectors(Routine &r, Variable packed, Variable taus,
                                  Index columns) {
  Variable q =
      r.declareIdentity(packed.getExtent(0), columns, packed.getType());
  // In this order, the columns before k are still those of the identity.
  r.forEachBackwards(0, taus.getExtent(0),
                     [&](Index k) { reflect(r, packed, k, taus(k), q, k); });
  return q;
}

void vmap::populateHouseholderLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, [](HouseholderQrOp op, Lowering &b) {
    return Routine::lower(op, b, [](Routine &r, ArrayRef<Variable> operands) {
      return Variables{operands[0], factorQr(r, operands[0])};
    });
  });
  addLowering(patterns, [](HouseholderProductOp op, Lowering &b) {
    return Routine::lower(op, b, [](Routine &r, ArrayRef<Variable> operands) {
      return Variables{multiplyReflectors(r, operands[0], operands[1],
                                          operands[0].getExtent(1))};
    });
  });
}
