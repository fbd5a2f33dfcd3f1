//===- Householder.cpp - QR by reflectors ---------------------------------===//

#include "Conversion/Factorization/Householder.h"

#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Factorization/Scaling.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// I - tau v v*, where v is 1 at `row`, and below that lies in `column` of
/// `packed`.
struct Reflector {
  Variable packed;
  Index row, column;

  /// Turns the column into one entry and the reflector that gives it. Returns
  /// its tau.
  Number build(Routine &r) const;
  /// Multiplies the columns of `target` from `first` on.
  void apply(Routine &r, Number tau, Variable target, Index first) const;
};
} // namespace

Number Reflector::build(Routine &r) const {
  auto forEachBelow = [&](function_ref<void(Element)> body) {
    r.forEach(row + 1, packed.getExtent(0),
              [&](Index i) { body(packed(i, column)); });
  };
  Type real = getRealType(packed.getType());
  Number head = packed(row, column);
  // What the reflector has to remove.
  Element excess = r.declare(real, head.im ? abs(*head.im) : Scalar(0));
  forEachBelow(
      [&](Element x) { excess = keepLarger(excess.re(), largerPart(x)); });
  Scalar scale = getScale(keepLarger(excess.re(), abs(head.re)));
  Scalar shrink = 1 / scale;
  Number alpha = head * shrink;
  Element sum = r.declare(real, squaredMagnitude(alpha));
  forEachBelow([&](Element x) { sum += squaredMagnitude(x * shrink); });

  Scalar isDone = excess.re() == 0;
  Scalar beta = -Scalar::apply<math::CopySignOp>(sqrt(sum.re()), alpha.re);
  Number factor = Number(1) / select(isDone, Number(1), alpha - beta);
  forEachBelow([&](Element x) { x = x * shrink * factor; });
  packed(row, column) = select(isDone, head, beta * scale);
  return select(isDone, Number(0), (beta - alpha) / beta);
}

void Reflector::apply(Routine &r, Number tau, Variable target,
                      Index first) const {
  Index m = packed.getExtent(0);
  r.forEach(first, target.getExtent(1), [&](Index j) {
    Element sum = r.declare(target.getType(), target(row, j));
    r.forEach(row + 1, m,
              [&](Index i) { sum += conj(packed(i, column)) * target(i, j); });
    Number weight = tau * sum;
    target(row, j) -= weight;
    r.forEach(row + 1, m,
              [&](Index i) { target(i, j) -= packed(i, column) * weight; });
  });
}

Variable vmap::factorQr(Routine &r, Variable a,
                        function_ref<void(Index)> beforeStep) {
  Index count = min(a.getExtent(0), a.getExtent(1));
  Variable taus = r.declare({count}, a.getType());
  r.forEach(0, count, [&](Index k) {
    if (beforeStep)
      beforeStep(k);
    Reflector reflector = {a, k, k};
    taus(k) = reflector.build(r);
    reflector.apply(r, conj(taus(k)), a, k + 1);
  });
  return taus;
}

Variable vmap::multiplyReflectors(Routine &r, Variable packed, Variable taus,
                                  Index columns, int64_t offset) {
  Variable q =
      r.declareIdentity(packed.getExtent(0), columns, packed.getType());
  // In this order, the columns before k are still those of the identity.
  r.forEachBackwards(0, taus.getExtent(0), [&](Index k) {
    Reflector{packed, k + offset, k}.apply(r, taus(k), q, k);
  });
  return q;
}

static Variables factorQrWithPivots(Routine &r, ArrayRef<Variable> operands) {
  Variable a = operands[0];
  Index n = a.getExtent(1);
  Type i32 = r.getBuilder().getI32Type();
  Variable permutation = r.declare({n}, i32);
  r.forEach(0, n, [&](Index j) { permutation(j) = r.get(j).to(i32); });
  Variable taus = factorQr(r, a, [&](Index k) {
    Element longest = r.declare(getRealType(a.getType()), Scalar(0));
    Element chosen = r.declare(i32, r.get(k).to(i32));
    r.forEach(k, n, [&](Index j) {
      Scalar length = getColumnNorm(r, a, k, j);
      chosen = select(length > longest.re(), r.get(j).to(i32), chosen.re());
      longest = keepLarger(longest.re(), length);
    });
    Index pivot(chosen.re(), /*least=*/k.constant.value_or(0));
    swap(permutation(k), permutation(pivot));
    r.forEach(0, a.getExtent(0), [&](Index i) { swap(a(i, k), a(i, pivot)); });
  });
  return {a, taus, permutation};
}

Variable vmap::reduceToHessenberg(Routine &r, Variable a) {
  Index count = a.getExtent(0) - min(a.getExtent(0), 1);
  Variable taus = r.declare({count}, a.getType());
  r.forEach(0, count, [&](Index k) {
    Reflector reflector = {a, k + 1, k};
    taus(k) = reflector.build(r);
    reflector.apply(r, conj(taus(k)), a.adjoint(), 0);
    reflector.apply(r, conj(taus(k)), a, k + 1);
  });
  return taus;
}

// LAPACK takes an upper triangle from its last column to its first.
static Variables reduceToTridiagonal(Routine &r, Variable a, bool isLower) {
  Index n = a.getExtent(0);
  auto place = [&](Index i, Index count) {
    return isLower ? i : count - 1 - i;
  };
  auto forEachGiven = [&](function_ref<void(Index, Index, Element)> body) {
    r.forEach(0, n, [&](Index i) {
      r.forEach(0, i + 1,
                [&](Index j) { body(i, j, a(place(i, n), place(j, n))); });
    });
  };
  Variable whole = r.declare({n, n}, a.getType());
  forEachGiven([&](Index i, Index j, Element given) {
    whole(j, i) = conj(given);
    whole(i, j) = given;
  });
  r.forEach(0, n, [&](Index i) { whole(i, i) = whole(i, i).re(); });
  Variable found = reduceToHessenberg(r, whole);

  Type real = getRealType(a.getType());
  Variable diagonal = r.declare({n}, real), beside = r.declare({n - 1}, real);
  Variable taus = r.declare({n - 1}, a.getType());
  r.forEach(0, n, [&](Index i) {
    diagonal(place(i, n)) = whole(i, i) = whole(i, i).re();
  });
  r.forEach(0, n - 1, [&](Index i) {
    beside(place(i, n - 1)) = whole(i + 1, i).re();
    taus(place(i, n - 1)) = found(i);
  });
  forEachGiven([&](Index i, Index j, Element given) { given = whole(i, j); });
  return {a, diagonal, beside, taus};
}

void vmap::populateHouseholderLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, [](HessenbergOp op, Lowering &b) {
    return Routine::lower(op, b, [](Routine &r, ArrayRef<Variable> operands) {
      return Variables{operands[0], reduceToHessenberg(r, operands[0])};
    });
  });
  addLowering(patterns, [](TridiagonalOp op, Lowering &b) {
    return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
      return reduceToTridiagonal(r, operands[0], op.getLower());
    });
  });
  addLowering(patterns, [](PivotedQrOp op, Lowering &b) {
    return Routine::lower(op, b, factorQrWithPivots);
  });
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
