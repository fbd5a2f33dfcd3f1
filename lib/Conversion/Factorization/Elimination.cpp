//===- Elimination.cpp - LU, Cholesky and triangular systems --------------===//

#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Factorization/Routine.h"
#include "VmapDialect/IR/FactorizationOps.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the row from `k` on whose entry in column `k` is the largest, by the
/// measure that LAPACK has.
static Scalar findPivot(Routine &r, Variable a, Index k) {
  auto measure = [](Number z) {
    return z.im ? abs(z.re) + abs(*z.im) : abs(z.re);
  };
  Type i32 = r.getBuilder().getI32Type();
  Element largest = r.declare(getRealType(a.getType()), measure(a(k, k)));
  Element pivot = r.declare(i32, r.get(k).to(i32));
  r.forEach(k + 1, a.getExtent(0), [&](Index i) {
    Scalar size = measure(a(i, k));
    Scalar isLarger = size > largest.re();
    largest = select(isLarger, size, largest.re());
    pivot = select(isLarger, r.get(i).to(i32), pivot.re());
  });
  return pivot.re();
}

static Variables factorLu(Routine &r, ArrayRef<Variable> operands) {
  Variable a = operands[0];
  Index m = a.getExtent(0), n = a.getExtent(1), numSteps = min(m, n);
  Type i32 = r.getBuilder().getI32Type();
  Variable pivots = r.declare({numSteps}, i32),
           permutation = r.declare({m}, i32);
  r.forEach(0, m, [&](Index i) { permutation(i) = r.get(i).to(i32); });

  r.forEach(0, numSteps, [&](Index k) {
    Index pivot(findPivot(r, a, k), /*least=*/k.constant.value_or(0));
    pivots(k) = pivot.scalar;
    swap(permutation(k), permutation(pivot));
    r.forEach(0, n, [&](Index j) { swap(a(k, j), a(pivot, j)); });

    // Below a pivot of 0 there is nothing to eliminate.
    Number divisor = select(isZero(a(k, k)), Number(1), a(k, k));
    r.forEach(k + 1, m, [&](Index i) {
      Number factor = a(i, k) / divisor;
      a(i, k) = factor;
      r.forEach(k + 1, n, [&](Index j) { a(i, j) -= factor * a(k, j); });
    });
  });
  return {a, pivots, permutation};
}

/// Overwrites `a` with the factor of its lower triangle.
static void factorCholesky(Routine &r, Variable a) {
  Index n = a.getExtent(0);
  Element isDefinite = r.declare(r.getBuilder().getI1Type(), Scalar(true));
  r.forEach(0, n, [&](Index j) {
    auto getRemainder = [&](Index i) -> Number {
      Element rest = r.declare(a.getType(), a(i, j));
      r.forEach(0, j, [&](Index k) { rest -= a(i, k) * conj(a(j, k)); });
      return rest;
    };
    Scalar square = getRemainder(j).re;
    isDefinite = isDefinite.re() & (square > 0) & isFinite(square);
    Scalar root = sqrt(square);
    a(j, j) = root;
    r.forEach(j + 1, n, [&](Index i) { a(i, j) = getRemainder(i) / root; });
  });
  r.forEach(0, n, [&](Index i) {
    r.forEach(0, i + 1,
              [&](Index j) { a(i, j) = nanUnless(isDefinite.re(), a(i, j)); });
    r.forEach(i + 1, n, [&](Index j) { a(i, j) = Scalar(0); });
  });
}

static Values lowerCholesky(CholeskyOp op, Lowering &b) {
  return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
    // The transpose of a Hermitian matrix is one too.
    factorCholesky(r, op.getLower() ? operands[0] : operands[0].transposed());
    return Variables(operands);
  });
}

// x * t = b is transpose(t) * transpose(x) = transpose(b).
static Variables solveTriangular(TriangularSolveOp op, Routine &r, Variable t,
                                 Variable b) {
  bool isLower = op.getLower();
  if (op.getTranspose() == "adjoint")
    t = t.conjugated();
  if ((op.getTranspose() != "none") == op.getLeftSide()) {
    t = t.transposed();
    isLower = !isLower;
  }
  bool isVector = getRank(op.getB()) < getRank(op.getA());
  Variable sides = op.getLeftSide() || isVector ? b : b.transposed();
  auto x = [&](Index i, Index j) { return isVector ? sides(i) : sides(i, j); };

  Index n = t.getExtent(0);
  r.forEach(0, n, [&](Index step) {
    Index i = isLower ? step : n - 1 - step;
    r.forEach(0, isVector ? 1 : sides.getExtent(1), [&](Index j) {
      Element rest = r.declare(b.getType(), x(i, j));
      r.forEach(isLower ? 0 : i + 1, isLower ? i : n,
                [&](Index k) { rest -= t(i, k) * x(k, j); });
      x(i, j) = op.getUnitDiagonal() ? Number(rest) : rest / t(i, i);
    });
  });
  return {b};
}

void vmap::populateEliminationLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerCholesky);
  addLowering(patterns, [](LuOp op, Lowering &b) {
    return Routine::lower(op, b, factorLu);
  });
  addLowering(patterns, [](TriangularSolveOp op, Lowering &b) {
    return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
      return solveTriangular(op, r, operands[0], operands[1]);
    });
  });
}
