//===- Jacobi.cpp - Eigenvalues and singular values -----------------------===//
//
// Jacobi's method rotates every pair of coordinates in turn. It takes more
// arithmetic than LAPACK's, but its steps do not depend on the data, so the
// examples in SIMD lanes or a warp all take the same ones. Only neighbours are
// rotated, and then exchanged, so that one short round serves for all pairs.
//
//===----------------------------------------------------------------------===//

#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Factorization/Householder.h"
#include "Conversion/Factorization/Scaling.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;

/// The error is squared by each sweep once it is small, so ten are plenty for
/// most matrices.
static constexpr int64_t kMaxSweeps = 60;

namespace {
/// The rotation of two coordinates that makes the Hermitian matrix
/// [[first, coupling], [., second]] diagonal, or none unless `isNeeded`.
struct Rotation {
  Rotation(Scalar isNeeded, Scalar first, Scalar second, Number coupling) {
    Scalar gap = (second - first) * 0.5;
    Scalar radius = sqrt(gap * gap + squaredMagnitude(coupling));
    Number tangent =
        select(isNeeded,
               coupling / (gap + Scalar::apply<math::CopySignOp>(radius, gap)),
               Number(0));
    cosine = 1 / sqrt(1 + squaredMagnitude(tangent));
    sine = tangent * cosine;
    shift = (tangent * conj(coupling)).re;
  }

  /// Leaves the two exchanged, so that each meets a new neighbour.
  void apply(Element p, Element q) const {
    Number x = p, y = q;
    q = cosine * x - conj(sine) * y;
    p = sine * x + cosine * y;
  }
  void applyToColumns(Routine &r, Variable a, Index p) const {
    r.forEach(0, a.getExtent(0), [&](Index i) { apply(a(i, p), a(i, p + 1)); });
  }

  Scalar cosine = 1;
  Number sine = Scalar(0);
  /// What the first entry of the diagonal loses to the second.
  Scalar shift = 0;
};
} // namespace

/// Calls `body(p)` for the pairs (p, p + 1) of `n` positions, first the even
/// and then the odd ones. Returns whether any call returned true.
static Scalar forEachPair(Routine &r, Index n,
                          function_ref<Scalar(Index)> body) {
  Element hasActed = r.declare(r.getBuilder().getI1Type(), Scalar(false));
  for (int64_t first : {0, 1})
    r.forEach(0, half(n - first), [&](Index pair) {
      Scalar acts = body(pair + pair + first);
      hasActed = hasActed.re() | acts;
    });
  return hasActed.re();
}

/// Runs `rotate`, which also exchanges its pair, until all pairs have met and
/// none had to be rotated. Returns whether that came about.
static Scalar iterate(Routine &r, Index n, function_ref<Scalar(Index)> rotate) {
  Type i32 = r.getBuilder().getI32Type();
  Scalar roundsPerSweep = r.get(half(n + 1));
  Element quietRounds = r.declare(i32, Scalar(0));
  return r.repeat(Index(roundsPerSweep * kMaxSweeps), [&] {
    Scalar hasRotated = forEachPair(r, n, rotate);
    quietRounds = select(hasRotated, 0, quietRounds.re() + 1);
    return quietRounds.re() >= roundsPerSweep.to(i32);
  });
}

/// Sorts `values`, and the columns of `matrices` with them.
static void sortColumns(Routine &r, Variable values,
                        ArrayRef<Variable> matrices, bool ascends) {
  auto orderPair = [&](Index p) {
    Index q = p + 1;
    Scalar swaps = ascends ? values(q).re() < values(p).re()
                           : values(q).re() > values(p).re();
    auto order = [&](Element x, Element y) {
      Number first = x, second = y;
      x = select(swaps, second, first);
      y = select(swaps, first, second);
    };
    order(values(p), values(q));
    for (const Variable &a : matrices)
      r.forEach(0, a.getExtent(0), [&](Index i) { order(a(i, p), a(i, q)); });
    return swaps;
  };
  Index n = values.getExtent(0);
  Index rounds = half(n + 1);
  // So few are not worth a test for the end.
  if (rounds.constant && *rounds.constant <= 2)
    return r.forEach(0, rounds, [&](Index) { forEachPair(r, n, orderPair); });
  r.repeat(rounds, [&] { return ~forEachPair(r, n, orderPair); });
}

/// Works in the upper triangle of `a`.
static Variables diagonalize(Routine &r, Variable a, bool hasVectors) {
  Index n = a.getExtent(0);
  r.forEach(0, n, [&](Index i) {
    r.forEach(0, i, [&](Index j) { a(i, j) = Scalar(0); });
    a(i, i) = a(i, i).re();
  });
  auto [scale, isValid] = normalize(r, a);
  Variables vectors;
  if (hasVectors)
    vectors.push_back(r.declareIdentity(n, n, a.getType()));

  double epsilon = getEpsilon(a.getType()) / 2;
  Scalar hasConverged = iterate(r, n, [&](Index p) {
    Index q = p + 1;
    Scalar first = a(p, p).re(), second = a(q, q).re();
    Scalar isCoupled =
        squaredMagnitude(a(p, q)) >
        (abs(first * second) + epsilon * epsilon) * (epsilon * epsilon);
    Rotation rotation(isCoupled, first, second, a(p, q));
    a(p, p) = second + rotation.shift;
    a(q, q) = first - rotation.shift;
    a(p, q) = Scalar(0);
    Variable mirror = a.adjoint();
    r.forEach(0, p, [&](Index i) { rotation.apply(a(i, p), a(i, q)); });
    r.forEach(q + 1, n,
              [&](Index i) { rotation.apply(mirror(i, p), mirror(i, q)); });
    for (const Variable &v : vectors)
      rotation.applyToColumns(r, v, p);
    return isCoupled;
  });
  Variable values = r.declare({n}, getRealType(a.getType()));
  r.forEach(0, n, [&](Index i) { values(i) = a(i, i).re(); });
  sortColumns(r, values, vectors, /*ascends=*/true);
  finish(r, values, scale, vectors, isValid & hasConverged);
  vectors.insert(vectors.begin(), values);
  return vectors;
}

template <typename OpT>
static Values lowerEigh(OpT op, Lowering &b) {
  return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
    return diagonalize(r, op.getLower() ? operands[0].adjoint() : operands[0],
                       isa<EighOp>(op));
  });
}

/// Rotates pairs of columns of `a`, and those of `others`, until the former are
/// orthogonal. Returns whether they became so.
static Scalar orthogonalize(Routine &r, Variable a, ArrayRef<Variable> others) {
  Index m = a.getExtent(0);
  Type real = getRealType(a.getType());
  double epsilon = getEpsilon(real);
  // A product of two columns is not known any better than this.
  Scalar tolerance = (r.get(m).to(real) + 2) * (epsilon * epsilon);
  // Columns of mere rounding errors are left as they are.
  double noise = epsilon * epsilon / 16;
  return iterate(r, a.getExtent(1), [&](Index p) {
    Element first = r.declare(real, Scalar(0));
    Element second = r.declare(real, Scalar(0));
    Element coupling = r.declare(a.getType(), Scalar(0));
    r.forEach(0, m, [&](Index i) {
      Number x = a(i, p), y = a(i, p + 1);
      first += squaredMagnitude(x);
      second += squaredMagnitude(y);
      coupling += conj(x) * y;
    });
    Scalar isCoupled = squaredMagnitude(coupling) >
                       tolerance * first.re() * second.re() + noise * noise;
    Rotation rotation(isCoupled, first.re(), second.re(), coupling);
    rotation.applyToColumns(r, a, p);
    for (const Variable &other : others)
      rotation.applyToColumns(r, other, p);
    return isCoupled;
  });
}

/// Returns the singular values of `a`, which is not wider than tall, and if
/// `columns` is set, that many left singular vectors and the right ones.
static Variables decompose(Routine &r, Variable a,
                           std::optional<Index> columns) {
  Index n = a.getExtent(1);
  auto [scale, isValid] = normalize(r, a);
  Variables vectors;
  if (columns)
    vectors.push_back(r.declareIdentity(n, n, a.getType()));
  Scalar hasConverged = orthogonalize(r, a, vectors);
  Variable values = r.declare({n}, getRealType(a.getType()));
  r.forEach(0, n, [&](Index j) { values(j) = getColumnNorm(r, a, 0, j); });
  if (columns)
    vectors.insert(vectors.begin(), a);
  sortColumns(r, values, vectors, /*ascends=*/false);

  // A column of 0 has no direction, but Q has one for it. R is diagonal.
  if (columns) {
    Variable u = multiplyReflectors(r, a, factorQr(r, a), *columns);
    r.forEach(0, n, [&](Index j) {
      Scalar flips = a(j, j).re() < 0;
      r.forEach(0, a.getExtent(0),
                [&](Index i) { u(i, j) = select(flips, -u(i, j), u(i, j)); });
    });
    vectors.front() = u;
  }
  finish(r, values, scale, vectors, isValid & hasConverged);
  vectors.insert(vectors.begin(), values);
  return vectors;
}

// A wide matrix is decomposed as its adjoint.
static Values lowerSvd(Operation *op, Lowering &b) {
  auto svd = dyn_cast<SvdOp>(op);
  auto build = [&](bool isWide) {
    return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
      Variable a = isWide ? operands[0].adjoint() : operands[0];
      if (!svd)
        return decompose(r, a, std::nullopt);
      Variables parts = decompose(r, a, a.getExtent(!svd.getFullMatrices()));
      return Variables{parts[0], parts[1 + isWide],
                       parts[2 - isWide].adjoint()};
    });
  };
  Value a = op->getOperand(0);
  ArrayRef<int64_t> shape = getTensorType(a).getShape().take_back(2);
  if (ShapedType::isStaticShape(shape))
    return build(shape[0] < shape[1]);

  Sizes sizes = getSizes(b, a);
  Scalar isWide = b.wrap(sizes.end()[-2]) < b.wrap(sizes.back());
  auto branch = scf::IfOp::create(b, op->getResultTypes(), isWide.getValue(),
                                  /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(b);
  for (Block *block : {branch.thenBlock(), branch.elseBlock()}) {
    b.setInsertionPointToStart(block);
    Values results = build(block == branch.thenBlock());
    for (auto [result, type] : llvm::zip(results, op->getResultTypes()))
      result = castTo(b, b.convert(result, getElementTypeOrSelf(type)), type);
    scf::YieldOp::create(b, results);
  }
  return branch.getResults();
}

void vmap::populateJacobiLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerEigh<EighOp>);
  addLowering(patterns, lowerEigh<EigvalshOp>);
  for (StringRef name :
       {SvdOp::getOperationName(), SvdvalsOp::getOperationName()})
    addLowering(patterns, name, lowerSvd, Fusing::Allowed);
}
