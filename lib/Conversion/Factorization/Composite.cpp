//===- Composite.cpp - Ops made of other factorizations -------------------===//

#include "Conversion/Factorization/Factorization.h"
#include "IR/Number.h"
#include "VmapDialect/IR/FactorizationOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::vmap;

/// Factors of f16 and bf16 pass from op to op as f32.
static Value widen(Lowering &b, Value tensor) {
  return b.convert(tensor, getComputeType(getElementTypeOrSelf(tensor)));
}

/// Builds a tensor whose elements `fn` computes from their leading indices, and
/// the others.
static Value
generate(Lowering &b, ArrayRef<OpFoldResult> sizes, int64_t numLeading,
         function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)> fn) {
  return b.generate(sizes, [&](ArrayRef<Scalar> at) {
    return Scalars{fn(at.take_front(numLeading), at.drop_front(numLeading))};
  })[0];
}

static Value getDiagonal(Lowering &b, Value square) {
  return generate(b, ArrayRef(getSizes(b, square)).drop_back(),
                  getRank(square) - 2,
                  [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
                    return b.extract(square, batch, {at[0], at[0]});
                  });
}

static Scalar getConstant(Lowering &b, double value, Type type) {
  return Number(b.constant(value, getRealType(type))).pack(type);
}

//===----------------------------------------------------------------------===//
// Linear systems
//===----------------------------------------------------------------------===//

// lu_solve %lu, %p, %b  =>  triangular_solve U, (triangular_solve L, %b[%p])
static Value lowerLuSolve(LuSolveOp op, Lowering &b) {
  Value lu = widen(b, op.getLu());
  int64_t numLeading = getRank(lu) - 2;
  Scalar lastRow = b.wrap(getSize(b, lu, numLeading)) - 1;
  Value x = generate(
      b, b.getResultSizes(), numLeading,
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
        Scalars source(at);
        source[0] = clamp(
            b.extract(op.getPermutation(), batch, at[0]).to(b.getIndexType()),
            0, lastRow);
        return b.extract(op.getB(), batch, source);
      });
  for (bool isLower : {true, false})
    x = TriangularSolveOp::create(b, lu, x, /*left_side=*/true, isLower,
                                  /*unit_diagonal=*/isLower);

  // Whatever is not finite in the matrix has reached the diagonal.
  Value isRegular =
      b.reduce(getDiagonal(b, lu), {-1}, /*keepAxes=*/true,
               b.constant(true, b.getI1Type()), [](Scalar all, Scalar element) {
                 Number pivot = Number::unpack(element);
                 return all & isFinite(pivot) & ~isZero(pivot);
               });
  if (getRank(x) == getRank(lu))
    isRegular = insertUnitAxes(b, isRegular, numLeading);
  return b.map({isRegular, x}, [](Scalar isValid, Scalar element) {
    return nanUnless(isValid, Number::unpack(element)).pack(element.getType());
  });
}

static Value solve(Lowering &b, Value a, Value sides) {
  auto factors = LuOp::create(b, widen(b, a));
  return LuSolveOp::create(b, factors.getLu(), factors.getPermutation(),
                           widen(b, sides));
}

static Value lowerSolve(SolveOp op, Lowering &b) {
  Value a = op.getA();
  if (op.getAdjoint())
    a = b.map(moveAxis(b, a, getRank(a) - 1, getRank(a) - 2), [](Scalar x) {
      return conj(Number::unpack(x)).pack(x.getType());
    });
  return solve(b, a, op.getB());
}

static Value lowerInverse(InverseOp op, Lowering &b) {
  Type type = getComputeType(getElementTypeOrSelf(op.getA()));
  Sizes sizes = getSizes(b, op.getA());
  std::fill(sizes.begin(), sizes.end() - 2, b.getIndexAttr(1));
  Value identity = generate(
      b, sizes, sizes.size() - 2, [&](ArrayRef<Scalar>, ArrayRef<Scalar> at) {
        return Number((at[0] == at[1]).to(getRealType(type))).pack(type);
      });
  return solve(b, op.getA(), identity);
}

//===----------------------------------------------------------------------===//
// Determinants
//===----------------------------------------------------------------------===//

/// Returns the numbers whose product is the determinant: the pivots, negated
/// where rows were swapped, and NaN where they are not finite.
static Value getDeterminantFactors(Lowering &b, Value a) {
  auto factors = LuOp::create(b, widen(b, a));
  return b.map({getDiagonal(b, factors.getLu()), factors.getPivots()},
               [&](Scalar element, Scalar row) {
                 Number pivot = Number::unpack(element);
                 Scalar stays =
                     row.to(b.getIndexType()) == b.index(getRank(a) - 2);
                 return nanUnless(isFinite(pivot), select(stays, pivot, -pivot))
                     .pack(element.getType());
               });
}

static Value multiplyAll(Lowering &b, Value factors) {
  Type type = getElementTypeOrSelf(factors);
  return b.reduce(
      factors, {-1}, /*keepAxes=*/false, getConstant(b, 1, type),
      [&](Scalar product, Scalar factor) {
        return (Number::unpack(product) * Number::unpack(factor)).pack(type);
      });
}

static Value lowerDet(DetOp op, Lowering &b) {
  Value factors = getDeterminantFactors(b, op.getA());
  Type type = getElementTypeOrSelf(factors);
  // A partial product of f32 is soon out of range, though the whole may not be.
  auto convert = [&](Value tensor, Type part) {
    return b.map(tensor, [&](Scalar element) {
      Number z = Number::unpack(element);
      return z.im ? Number(z.re.to(part), z.im->to(part))
                        .pack(ComplexType::get(part))
                  : z.re.to(part);
    });
  };
  return convert(multiplyAll(b, convert(factors, b.getF64Type())),
                 getRealType(type));
}

static Values lowerSlogdet(SlogdetOp op, Lowering &b) {
  Values polar = b.mapAll(
      getDeterminantFactors(b, op.getA()), [](ArrayRef<Scalar> elements) {
        Number pivot = Number::unpack(elements[0]);
        Scalar magnitude =
            pivot.im ? elements[0].apply<complex::AbsOp>() : abs(pivot.re);
        Number sign = select(magnitude == 0, Number(0), pivot / magnitude);
        return Scalars{sign.pack(elements[0].getType()), log(magnitude)};
      });
  return {multiplyAll(b, polar[0]), b.sum(polar[1], {-1})};
}

//===----------------------------------------------------------------------===//
// QR
//===----------------------------------------------------------------------===//

// qr %a  =>  householder_product and the upper triangle of householder_qr %a
static Values lowerQr(QrOp op, Lowering &b) {
  auto factors = HouseholderQrOp::create(b, widen(b, op.getA()));
  Value packed = factors.getPacked();
  int64_t numLeading = getRank(packed) - 2;
  Scalar zero = getConstant(b, 0, getElementTypeOrSelf(packed));
  Sizes qSizes = getFactorSizes(b, op->getOpResult(0));

  // Q may have fewer columns than `packed`, or more.
  Value reflectors = packed;
  Sizes sizes = getSizes(b, packed);
  if (qSizes != sizes) {
    Scalar width = b.wrap(sizes.back());
    reflectors = generate(
        b, qSizes, numLeading,
        [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
          return b.when(
              at[1] < width,
              [&] { return Scalars{b.extract(packed, batch, at)}; }, zero)[0];
        });
  }
  Value q = HouseholderProductOp::create(b, reflectors, factors.getTaus());
  Value r = generate(b, getFactorSizes(b, op->getOpResult(1)), numLeading,
                     [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
                       return select(at[0] <= at[1],
                                     b.extract(packed, batch, at), zero);
                     });
  return {q, r};
}

void vmap::populateCompositeLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerDet);
  addLowering(patterns, lowerInverse);
  addLowering(patterns, lowerLuSolve);
  addLowering(patterns, lowerQr);
  addLowering(patterns, lowerSlogdet);
  addLowering(patterns, lowerSolve);
}
