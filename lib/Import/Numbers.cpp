//===- Numbers.cpp - What the bits of an element stand for ----------------===//

#include "Import/Numbers.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;

Numbers::Numbers(Type type, bool forceUnsigned)
    : type(getElementTypeOrSelf(type)), lacksSign(forceUnsigned) {
  if (auto quantized = dyn_cast<quant::QuantizedType>(this->type);
      quantized && quantized.getStorageType()) {
    this->type = quantized.getStorageType();
    lacksSign |= !quantized.isSigned();
  }
  if (auto integer = dyn_cast<IntegerType>(this->type)) {
    this->type = IntegerType::get(type.getContext(), integer.getWidth());
    lacksSign |= integer.isUnsigned() || integer.getWidth() == 1;
  }
}

Scalar Numbers::convert(Scalar x, Type to) const {
  if (!lacksSign || to.isInteger(1))
    return x.to(to);
  ImplicitLocOpBuilder &builder = x.getBuilder();
  return {builder, convertScalarToDtype(builder, builder.getLoc(), x.getValue(),
                                        to, /*isUnsignedCast=*/true)};
}

static Scalar compare(arith::CmpIPredicate test, Scalar lhs, Scalar rhs) {
  return {lhs.getBuilder(),
          arith::CmpIOp::create(lhs.getBuilder(), test, lhs.getValue(),
                                rhs.getValue())};
}

Scalar Numbers::isGreater(Scalar lhs, Scalar rhs) const {
  return lacksSign ? compare(arith::CmpIPredicate::ugt, lhs, rhs) : lhs > rhs;
}

Scalar Numbers::isGreaterOrEqual(Scalar lhs, Scalar rhs) const {
  return lacksSign ? compare(arith::CmpIPredicate::uge, lhs, rhs) : lhs >= rhs;
}

Scalar Numbers::max(Scalar lhs, Scalar rhs, bool ignoreNaN) const {
  if (isFloat() && ignoreNaN)
    return Scalar::apply<arith::MaxNumFOp>(lhs, rhs);
  return lacksSign ? Scalar::apply<arith::MaxUIOp>(lhs, rhs)
                   : vmap::max(lhs, rhs);
}

Scalar Numbers::min(Scalar lhs, Scalar rhs, bool ignoreNaN) const {
  if (isFloat() && ignoreNaN)
    return Scalar::apply<arith::MinNumFOp>(lhs, rhs);
  return lacksSign ? Scalar::apply<arith::MinUIOp>(lhs, rhs)
                   : vmap::min(lhs, rhs);
}

static Scalar buildInteger(ImplicitLocOpBuilder &builder, Type type,
                           const APInt &value) {
  return {builder, arith::ConstantIntOp::create(builder, type, value)};
}

Scalar Numbers::getLowest(ImplicitLocOpBuilder &builder, bool ignoreNaN) const {
  if (isFloat())
    return ignoreNaN ? NAN : -INFINITY;
  unsigned width = type.getIntOrFloatBitWidth();
  return buildInteger(builder, type,
                      lacksSign ? APInt::getMinValue(width)
                                : APInt::getSignedMinValue(width));
}

Scalar Numbers::getHighest(ImplicitLocOpBuilder &builder,
                           bool ignoreNaN) const {
  if (isFloat())
    return ignoreNaN ? NAN : INFINITY;
  unsigned width = type.getIntOrFloatBitWidth();
  return buildInteger(builder, type,
                      lacksSign ? APInt::getMaxValue(width)
                                : APInt::getSignedMaxValue(width));
}

Scalar Numbers::saturate(Scalar x) const {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  Scalar lowest = getLowest(builder), highest = getHighest(builder);
  unsigned width = type.getIntOrFloatBitWidth();
  if (x.getType().isInteger()) {
    if (x.getType().getIntOrFloatBitWidth() <= width)
      return (lacksSign ? vmap::max(x, 0) : x).to(type);
    return clamp(x, convert(lowest, x.getType()), convert(highest, x.getType()))
        .to(type);
  }

  // A float may not hold the highest integer, but it holds the one after it.
  double end = std::ldexp(1.0, lacksSign ? width : width - 1);
  double begin = lacksSign ? 0 : -end;
  Scalar whole = x.apply<math::RoundEvenOp>();
  Scalar held = select((whole >= begin) & (whole < end), whole, 0);
  Scalar integer(builder,
                 convertScalarToDtype(builder, builder.getLoc(),
                                      held.getValue(), type, lacksSign));
  return select(whole >= end, highest, select(whole < begin, lowest, integer));
}
