//===- Scaling.cpp - Squares that stay in range ---------------------------===//

#include "Conversion/Factorization/Scaling.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::vmap;

double vmap::getEpsilon(Type type) {
  return std::ldexp(
      1, 1 - int(cast<FloatType>(getRealType(type)).getFPMantissaWidth()));
}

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

Scalar vmap::getColumnNorm(Routine &r, Variable a, Index first, Index j) {
  Type real = getRealType(a.getType());
  Element largest = r.declare(real, Scalar(0));
  r.forEach(first, a.getExtent(0), [&](Index i) {
    largest = keepLarger(largest.re(), largerPart(a(i, j)));
  });
  Scalar scale = getScale(largest.re());
  Scalar shrink = 1 / scale;
  Element sum = r.declare(real, Scalar(0));
  r.forEach(first, a.getExtent(0),
            [&](Index i) { sum += squaredMagnitude(a(i, j) * shrink); });
  return sqrt(sum.re()) * scale;
}

std::pair<Scalar, Scalar> vmap::normalize(Routine &r, Variable a) {
  Element largest = r.declare(getRealType(a.getType()), Scalar(0));
  Element isValid = r.declare(r.getBuilder().getI1Type(), Scalar(true));
  r.forEachElement(a, [&](Index i, Index j) {
    Scalar size = largerPart(a(i, j));
    largest = keepLarger(largest.re(), size);
    isValid = isValid.re() & isFinite(size);
  });
  Scalar scale = getScale(largest.re());
  Scalar shrink = 1 / scale;
  r.forEachElement(a, [&](Index i, Index j) { a(i, j) = a(i, j) * shrink; });
  return {scale, isValid.re()};
}

void vmap::finish(Routine &r, Variable values, Scalar scale,
                  ArrayRef<Variable> matrices, Scalar isValid) {
  r.forEach(0, values.getExtent(0), [&](Index i) {
    values(i) = nanUnless(isValid, values(i) * scale);
  });
  for (const Variable &a : matrices)
    r.forEachElement(
        a, [&](Index i, Index j) { a(i, j) = nanUnless(isValid, a(i, j)); });
}
