//===- Number.cpp - Formulas on real or complex numbers -------------------===//

#include "IR/Number.h"

#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;
using namespace mlir::vmap;

Type vmap::getRealType(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return complex ? complex.getElementType() : type;
}

Number Number::unpack(Scalar x) {
  if (!isa<ComplexType>(x.getType()))
    return x;
  return {x.apply<complex::ReOp>(), x.apply<complex::ImOp>()};
}

Scalar Number::pack(Type type) const {
  if (!isa<ComplexType>(type))
    return re;
  ImplicitLocOpBuilder &builder = re.getBuilder();
  Scalars parts = getParts(2);
  return {builder, complex::CreateOp::create(builder, type, parts[0].getValue(),
                                             parts[1].getValue())};
}

Number Number::fromParts(ArrayRef<Scalar> parts) {
  return parts.size() == 1 ? Number(parts[0]) : Number(parts[0], parts[1]);
}

Scalars Number::getParts(size_t count) const {
  if (count == 1)
    return {re};
  ImplicitLocOpBuilder &builder = re.getBuilder();
  return {re,
          im ? *im
             : Scalar(builder, Scalar(0).materialize(builder, re.getType()))};
}

Number vmap::operator-(Number z) {
  return z.im ? Number(-z.re, -*z.im) : Number(-z.re);
}

Number vmap::conj(Number z) { return z.im ? Number(z.re, -*z.im) : z; }

Number vmap::operator+(Number lhs, Number rhs) {
  Scalar re = lhs.re + rhs.re;
  if (lhs.im && rhs.im)
    return {re, *lhs.im + *rhs.im};
  return {re, lhs.im ? lhs.im : rhs.im};
}

Number vmap::operator-(Number lhs, Number rhs) {
  Scalar re = lhs.re - rhs.re;
  if (!rhs.im)
    return {re, lhs.im};
  return {re, lhs.im ? *lhs.im - *rhs.im : -*rhs.im};
}

Number vmap::operator*(Number lhs, Number rhs) {
  if (!lhs.im)
    std::swap(lhs, rhs);
  Scalar re = lhs.re * rhs.re;
  if (!lhs.im)
    return re;
  Scalar im = *lhs.im * rhs.re;
  if (!rhs.im)
    return {re, im};
  return {re - *lhs.im * *rhs.im, im + lhs.re * *rhs.im};
}

Number vmap::operator/(Number lhs, Number rhs) {
  if (!rhs.im)
    return lhs.im ? Number{lhs.re / rhs.re, *lhs.im / rhs.re}
                  : Number(lhs.re / rhs.re);
  // The square of the divisor itself could overflow.
  Scalar scale = largerPart(rhs);
  Number scaled = rhs / scale;
  return lhs * (conj(scaled) / squaredMagnitude(scaled)) / scale;
}

Number vmap::select(Scalar condition, Number ifTrue, Number ifFalse) {
  Scalar re = select(condition, ifTrue.re, ifFalse.re);
  if (!ifTrue.im && !ifFalse.im)
    return re;
  return {re, select(condition, ifTrue.im.value_or(0), ifFalse.im.value_or(0))};
}

Scalar vmap::squaredMagnitude(Number z) {
  Scalar square = z.re * z.re;
  return z.im ? square + *z.im * *z.im : square;
}

Scalar vmap::largerPart(Number z) {
  Scalar re = abs(z.re);
  return z.im ? max(re, abs(*z.im)) : re;
}

Scalar vmap::isZero(Number z) { return largerPart(z) == 0; }

Scalar vmap::isFinite(Number z) {
  return largerPart(z) < std::numeric_limits<double>::infinity();
}

Number vmap::nanUnless(Scalar isValid, Number z) {
  Scalar nan = std::numeric_limits<double>::quiet_NaN();
  return select(isValid, z, z.im ? Number(nan, nan) : Number(nan));
}

Values vmap::splitParts(FormulaBuilder &b, Value tensor) {
  Type element = getElementTypeOrSelf(tensor);
  if (!isa<ComplexType>(element))
    return {b.convert(tensor, getComputeType(element))};
  return b.mapAll(tensor, [](ArrayRef<Scalar> elements) {
    return Number::unpack(elements.front()).getParts(2);
  });
}

Value vmap::joinParts(FormulaBuilder &b, ValueRange parts) {
  if (parts.size() == 1)
    return parts.front();
  return b.map(parts, [](Scalar re, Scalar im) {
    return Number(re, im).pack(ComplexType::get(re.getType()));
  });
}
