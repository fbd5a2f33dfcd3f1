//===- Schur.cpp - Eigenvalues of any square matrix -----------------------===//
//
// Francis's QR iteration takes two shifts at a time, which keeps a real matrix
// real. It serves a complex one as it is.
//
//===----------------------------------------------------------------------===//

#include "Conversion/Factorization/Factorization.h"
#include "Conversion/Factorization/Householder.h"
#include "Conversion/Factorization/Scaling.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

/// A value takes about two steps. After every so many in vain, the shifts are
/// made up, which breaks a cycle.
static constexpr int64_t kMaxStepsPerValue = 60, kPatience = 10;
static constexpr int64_t kMaxBalancingRounds = 100;

static Scalar getLength(Number x, Number y) {
  Scalar scale = getScale(max(largerPart(x), largerPart(y)));
  return sqrt(squaredMagnitude(x / scale) + squaredMagnitude(y / scale)) *
         scale;
}

/// Returns either of the square roots.
static Number getRoot(Number z) {
  if (!z.im)
    return sqrt(z.re);
  Scalar larger = sqrt((getLength(z.re, *z.im) + abs(z.re)) * 0.5);
  Scalar smaller = select(larger == 0, 0, *z.im / (larger * 2));
  return select(z.re >= 0, Number(larger, smaller), Number(smaller, larger));
}

namespace {
/// Brings the Hessenberg matrix `h` to Schur form, and multiplies `z` by the
/// same rotations.
class Iteration {
public:
  Iteration(Routine &r, Variable h, std::optional<Variable> z)
      : r(r), h(h), z(z), n(h.getExtent(0)) {}

  /// Returns whether it has converged.
  Scalar run();
  /// Splits the block at `p`, unless it is real and its eigenvalues are not.
  void splitPair(Index p);

private:
  void rotate(Index p, Number x, Number y);
  Index findBlock(Index last, Scalar numInVain);
  void step(Index first, Index last, Scalar isMadeUp);

  Routine &r;
  Variable h;
  std::optional<Variable> z;
  Index n;
};
} // namespace

/// Rotates the coordinates `p` and `p + 1`, so that the first lies along (x,
/// y).
void Iteration::rotate(Index p, Number x, Number y) {
  Scalar scale = getScale(max(largerPart(x), largerPart(y)));
  x = x / scale;
  y = y / scale;
  Scalar length = sqrt(squaredMagnitude(x) + squaredMagnitude(y));
  Number cosine = select(length == 0, Number(1), x / length);
  Number sine = select(length == 0, Number(0), y / length);
  auto rotateColumns = [&](Variable a, Index begin, Index end) {
    r.forEach(begin, end, [&](Index i) {
      Number left = a(i, p), right = a(i, p + 1);
      a(i, p) = cosine * left + sine * right;
      a(i, p + 1) = conj(cosine) * right - conj(sine) * left;
    });
  };
  // The bulge reaches two places beyond the subdiagonal.
  rotateColumns(h.adjoint(), p - min(p, 2), n);
  rotateColumns(h, 0, min(p + 4, n));
  if (z)
    rotateColumns(*z, 0, n);
}

void Iteration::splitPair(Index p) {
  Index q = p + 1;
  auto getGap = [&] { return (h(p, p) - h(q, q)) * Number(0.5); };
  auto getDiscriminant = [&] {
    return getGap() * getGap() + h(p, q) * h(q, p);
  };
  auto split = [&] {
    Number gap = getGap(), root = getRoot(getDiscriminant());
    rotate(p, gap + select((conj(gap) * root).re < 0, -root, root), h(q, p));
    h(q, p) = Scalar(0);
  };
  if (isa<ComplexType>(h.getType()))
    return split();

  r.when(getDiscriminant().re < 0, [&] {
    Scalar sum = (h(p, q) + h(q, p)).re, difference = getGap().re * 2;
    rotate(p,
           sum +
               Scalar::apply<math::CopySignOp>(getLength(sum, difference), sum),
           -difference);
    h(p, p) = h(q, q) = (h(p, p) + h(q, q)) * Number(0.5);
  });
  r.when(getDiscriminant().re >= 0, split);
}

/// Returns the first row of the block that ends at `last`, and cuts it off.
Index Iteration::findBlock(Index last, Scalar numInVain) {
  // The longer it takes, the less small entries count beside the largest, 1.
  double epsilon = getEpsilon(h.getType());
  Scalar floor = (numInVain / kPatience).to(getRealType(h.getType())) + epsilon;
  Element first = r.declare(r.getBuilder().getIndexType(), Scalar(0));
  r.forEach(1, last + 1, [&](Index i) {
    Scalar beside = largerPart(h(i - 1, i - 1)) + largerPart(h(i, i)) + floor;
    Scalar splits = largerPart(h(i, i - 1)) <= beside * epsilon;
    h(i, i - 1) = select(splits, Number(0), h(i, i - 1));
    first = select(splits, i.scalar, first.re());
  });
  return Index(first.re());
}

/// Francis's step, whose two shifts are the eigenvalues of the last two rows.
void Iteration::step(Index first, Index last, Scalar isMadeUp) {
  Scalar size =
      largerPart(h(last, last - 1)) + largerPart(h(last - 1, last - 2));
  Number nearby = h(last, last) + size * 0.75;
  Number corner = h(first, first);
  Number upper = corner - select(isMadeUp, nearby, h(last - 1, last - 1));
  Number lower = corner - select(isMadeUp, nearby, h(last, last));
  Number cross = select(isMadeUp, Number(size * size * -0.4375),
                        h(last - 1, last) * h(last, last - 1));
  // The first column of the product of the two shifted matrices.
  Number below = h(first + 1, first);
  std::array<Number, 3> start = {
      upper * lower - cross + h(first, first + 1) * below,
      below * (upper + lower + (h(first + 1, first + 1) - corner)),
      below * h(first + 2, first + 1)};

  r.forEach(first, last, [&](Index k) {
    Scalar isFirst = k.scalar == first.scalar,
           isLong = (k + 1).scalar < last.scalar;
    Index before = k - min(k, 1);
    auto getBulge = [&](int64_t row) {
      return select(isFirst, start[row], h(min(k + row, last), before));
    };
    Number x = getBulge(0);
    Element y = r.declare(h.getType(), getBulge(1));
    r.when(isLong, [&] {
      Number lowest = getBulge(2);
      rotate(k + 1, y, lowest);
      y = getLength(y, lowest);
    });
    rotate(k, x, y);
    r.when(~isFirst,
           [&] { h(k + 1, before) = h(min(k + 2, last), before) = Scalar(0); });
  });
}

Scalar Iteration::run() {
  Type index = r.getBuilder().getIndexType();
  Element numLeft = r.declare(index, r.get(n));
  Element numInVain = r.declare(index, Scalar(0));
  return r.repeat(Index(r.get(n) * kMaxStepsPerValue), [&] {
    Index last(numLeft.re() - 1);
    Index first = findBlock(last, numInVain.re());
    Scalar size = numLeft.re() - first.scalar;
    r.when(size == 2, [&] { splitPair(first); });
    r.when(size > 2, [&] {
      step(first, last, numInVain.re() % kPatience == kPatience - 1);
    });
    numInVain = select(size > 2, numInVain.re() + 1, 0);
    numLeft = select(size > 2, numLeft.re(), first.scalar);
    return numLeft.re() == 0;
  });
}

namespace {
struct SchurForm {
  /// Overwrites `a` with the triangular factor, which is yet to be scaled.
  SchurForm(Routine &r, Variable a, bool hasVectors);

  Variable values;
  std::optional<Variable> z;
  Scalar scale = 1, isValid = true;
};
} // namespace

static Type getComplexType(Variable a) {
  return ComplexType::get(getRealType(a.getType()));
}

SchurForm::SchurForm(Routine &r, Variable a, bool hasVectors)
    : values(r.declare({a.getExtent(0)}, getComplexType(a))) {
  Index n = a.getExtent(0);
  std::tie(scale, isValid) = normalize(r, a);
  // There is nothing to find in NaN, and the other lanes would wait for it.
  r.forEachElement(a, [&](Index i, Index j) {
    a(i, j) = select(isValid, a(i, j), Number(0));
  });
  Variable taus = reduceToHessenberg(r, a);
  if (hasVectors)
    z = multiplyReflectors(r, a, taus, n, /*offset=*/1);
  r.forEach(2, n, [&](Index i) {
    r.forEach(0, i - 1, [&](Index j) { a(i, j) = Scalar(0); });
  });
  isValid = isValid & Iteration(r, a, z).run();

  r.forEach(0, n, [&](Index i) { values(i) = a(i, i); });
  if (isa<ComplexType>(a.getType()))
    return;
  r.forEach(1, n, [&](Index i) {
    Scalar im = sqrt(abs(a(i, i - 1).re())) * sqrt(abs(a(i - 1, i).re()));
    values(i - 1) += Number(0, im);
    values(i) -= Number(0, im);
  });
}

static Variables factorSchur(Routine &r, ArrayRef<Variable> operands) {
  Variable t = operands[0];
  SchurForm form(r, t, /*hasVectors=*/true);
  r.forEachElement(t,
                   [&](Index i, Index j) { t(i, j) = t(i, j) * form.scale; });
  finish(r, form.values, form.scale, {t, *form.z}, form.isValid);
  return {form.values, t, *form.z};
}

/// Scales each column by a power of two and its row by the inverse, until the
/// two have about the same size. Returns those powers.
static Variable balance(Routine &r, Variable a) {
  Index n = a.getExtent(0);
  Variable powers = r.declare({n}, getRealType(a.getType()));
  r.forEach(0, n, [&](Index i) { powers(i) = Scalar(1); });
  r.repeat(kMaxBalancingRounds, [&] {
    Element isDone = r.declare(r.getBuilder().getI1Type(), Scalar(true));
    r.forEach(0, n, [&](Index i) {
      Scalar column = getColumnNorm(r, a, 0, i);
      Scalar row = getColumnNorm(r, a.transposed(), 0, i);
      Scalar power = getScale(sqrt(row) / sqrt(column) * llvm::numbers::sqrt2);
      Scalar gains = (row > 0) & (column > 0) & isFinite(powers(i) * power) &
                     isFinite(1 / (powers(i).re() * power)) &
                     (column * power + row / power < (column + row) * 0.95);
      isDone = isDone.re() & ~gains;
      power = select(gains, power, 1);
      powers(i) = powers(i) * power;
      Number own = a(i, i);
      r.forEach(0, n, [&](Index j) {
        a(j, i) = a(j, i) * power;
        a(i, j) = a(i, j) / power;
      });
      a(i, i) = own;
    });
    return isDone.re();
  });
  return powers;
}

/// Leaves in `x` the eigenvector of the triangular `t` for its value `k`.
static void solveForVector(Routine &r, Variable t, bool isUpper, Index k,
                           Variable x) {
  Index n = t.getExtent(0);
  double epsilon = getEpsilon(t.getType());
  r.forEach(0, n, [&](Index i) { x(i) = Scalar(0); });
  x(k) = Scalar(1);
  // A repeated value is taken to differ by a rounding error.
  Scalar leastGap = (largerPart(t(k, k)) + epsilon) * epsilon;
  r.forEach(1, isUpper ? k + 1 : n - k, [&](Index distance) {
    Index i = isUpper ? k - distance : k + distance;
    Index begin = isUpper ? i : k, end = (isUpper ? k : i) + 1;
    Element sum = r.declare(t.getType(), Scalar(0));
    r.forEach(begin, end, [&](Index j) { sum += t(i, j) * x(j); });
    Number gap = t(k, k) - t(i, i);
    x(i) = sum / select(largerPart(gap) < leastGap, Number(leastGap), gap);
    Scalar shrink = 1 / max(largerPart(x(i)), 1);
    r.forEach(begin, end, [&](Index j) { x(j) = x(j) * shrink; });
  });
}

/// Gives column `k` the length 1, and a largest entry that is real.
static void standardize(Routine &r, Variable v, Index k, Scalar isReal) {
  Index n = v.getExtent(0);
  Element largest = r.declare(v.getType(), Scalar(0));
  r.forEach(0, n, [&](Index i) {
    Number entry = v(i, k), best = largest;
    largest =
        select(getLength(entry.re, *entry.im) > getLength(best.re, *best.im),
               entry, best);
  });
  r.forEach(0, n, [&](Index i) {
    Number entry = v(i, k) / largest;
    Scalar isLargest = isZero(v(i, k) - largest);
    v(i, k) = select(isReal | isLargest, Number(entry.re), entry);
  });
  Scalar length = getColumnNorm(r, v, 0, k);
  r.forEach(0, n, [&](Index i) { v(i, k) = v(i, k) / length; });
}

static Variable copyAsComplex(Routine &r, Variable a) {
  Variable copy =
      r.declare({a.getExtent(0), a.getExtent(1)}, getComplexType(a));
  r.forEachElement(a, [&](Index i, Index j) { copy(i, j) = a(i, j); });
  return copy;
}

static Variables findEigenvalues(Routine &r, Variable a, bool hasVectors) {
  Index n = a.getExtent(0);
  Variable powers = balance(r, a);
  SchurForm form(r, a, hasVectors);
  Variables vectors;
  if (hasVectors) {
    bool isReal = !isa<ComplexType>(a.getType());
    Variable t = isReal ? copyAsComplex(r, a) : a;
    Variable z = isReal ? copyAsComplex(r, *form.z) : *form.z;
    if (isReal)
      r.forEach(1, n, [&](Index i) {
        r.when(~isZero(t(i, i - 1)),
               [&] { Iteration(r, t, z).splitPair(i - 1); });
      });

    Variable x = r.declare({n}, t.getType());
    for (bool isRight : {false, true}) {
      Variable v = vectors.emplace_back(r.declare({n, n}, t.getType()));
      r.forEach(0, n, [&](Index k) {
        solveForVector(r, isRight ? t : t.adjoint(), isRight, k, x);
        r.forEach(0, n, [&](Index i) {
          Element sum = r.declare(t.getType(), Scalar(0));
          r.forEach(0, n, [&](Index j) { sum += z(i, j) * x(j); });
          v(i, k) = isRight ? sum * powers(i) : sum / powers(i);
        });
        standardize(r, v, k, (*Number(form.values(k)).im == 0) & isReal);
      });
    }
  }
  finish(r, form.values, form.scale, vectors, form.isValid);
  vectors.insert(vectors.begin(), form.values);
  return vectors;
}

template <typename OpT>
static Values lowerEig(OpT op, Lowering &b) {
  return Routine::lower(op, b, [&](Routine &r, ArrayRef<Variable> operands) {
    return findEigenvalues(r, operands[0], isa<EigOp>(op));
  });
}

void vmap::populateSchurLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerEig<EigOp>);
  addLowering(patterns, lowerEig<EigvalsOp>);
  addLowering(patterns, [](SchurOp op, Lowering &b) {
    return Routine::lower(op, b, factorSchur);
  });
}
