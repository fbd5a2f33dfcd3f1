//===- Scalar.cpp - Formulas that build scalar ops ------------------------===//

#include "IR/Scalar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

Type vmap::getComputeType(Type type) {
  return type.isF16() || type.isBF16() ? Float32Type::get(type.getContext())
                                       : type;
}

Value Scalar::materialize(ImplicitLocOpBuilder &builder, Type type) const {
  if (!isLiteral())
    return getValue();
  const auto *real = std::get_if<double>(&content);
  if (isa<FloatType>(type)) {
    double value =
        real ? *real : static_cast<double>(std::get<int64_t>(content));
    return arith::ConstantOp::create(builder,
                                     builder.getFloatAttr(type, value));
  }
  int64_t value =
      real ? static_cast<int64_t>(*real) : std::get<int64_t>(content);
  unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                  : type.getIntOrFloatBitWidth();
  return arith::ConstantOp::create(
      builder,
      builder.getIntegerAttr(
          type, APInt(64, value, /*isSigned=*/true).sextOrTrunc(width)));
}

Scalar Scalar::to(Type type) const {
  Type from = getType();
  if (from == type)
    return *this;
  if (type.isInteger(1))
    return *this != 0;
  // arith has no direct conversion for these pairs.
  if ((from.isIndex() || type.isIndex()) &&
      (isa<FloatType>(from) || isa<FloatType>(type) || from.isInteger(1)))
    return to(builder->getI64Type()).to(type);
  if (from.isIndex() || type.isIndex())
    return {*builder, arith::IndexCastOp::create(*builder, type, getValue())};
  if (isa<FloatType>(from) && isa<FloatType>(type) &&
      from.getIntOrFloatBitWidth() == type.getIntOrFloatBitWidth())
    return to(builder->getF32Type()).to(type);
  return {*builder,
          convertScalarToDtype(*builder, builder->getLoc(), getValue(), type,
                               /*isUnsignedCast=*/from.isInteger(1))};
}

static Scalar getTyped(const Scalar &lhs, const Scalar &rhs) {
  return lhs.isLiteral() ? rhs : lhs;
}

template <typename FloatOp, typename IntegerOp, typename BoolOp = IntegerOp>
static Scalar applyByType(const Scalar &lhs, const Scalar &rhs) {
  Scalar typed = getTyped(lhs, rhs);
  if (isFloat(typed))
    return Scalar::apply<FloatOp>(lhs, rhs);
  return typed.getType().isInteger(1) ? Scalar::apply<BoolOp>(lhs, rhs)
                                      : Scalar::apply<IntegerOp>(lhs, rhs);
}

Scalar vmap::operator-(Scalar x) {
  return isFloat(x) ? x.apply<arith::NegFOp>() : 0 - x;
}
Scalar vmap::operator+(Scalar lhs, Scalar rhs) {
  return applyByType<arith::AddFOp, arith::AddIOp>(lhs, rhs);
}
Scalar vmap::operator-(Scalar lhs, Scalar rhs) {
  return applyByType<arith::SubFOp, arith::SubIOp>(lhs, rhs);
}
Scalar vmap::operator*(Scalar lhs, Scalar rhs) {
  return applyByType<arith::MulFOp, arith::MulIOp>(lhs, rhs);
}
Scalar vmap::operator/(Scalar lhs, Scalar rhs) {
  return applyByType<arith::DivFOp, arith::DivSIOp>(lhs, rhs);
}
Scalar vmap::operator%(Scalar lhs, Scalar rhs) {
  return applyByType<arith::RemFOp, arith::RemSIOp>(lhs, rhs);
}

using FloatTest = arith::CmpFPredicate;
using IntegerTest = arith::CmpIPredicate;

static Scalar compare(const Scalar &lhs, const Scalar &rhs, FloatTest onFloats,
                      IntegerTest onIntegers, IntegerTest onBools) {
  Scalar typed = getTyped(lhs, rhs);
  ImplicitLocOpBuilder &builder = typed.getBuilder();
  Value left = lhs.materialize(builder, typed.getType());
  Value right = rhs.materialize(builder, typed.getType());
  if (isFloat(typed))
    return {builder, arith::CmpFOp::create(builder, onFloats, left, right)};
  IntegerTest test = typed.getType().isInteger(1) ? onBools : onIntegers;
  return {builder, arith::CmpIOp::create(builder, test, left, right)};
}

Scalar vmap::operator==(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::OEQ, IntegerTest::eq, IntegerTest::eq);
}
Scalar vmap::operator!=(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::UNE, IntegerTest::ne, IntegerTest::ne);
}
Scalar vmap::operator<(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::OLT, IntegerTest::slt, IntegerTest::ult);
}
Scalar vmap::operator<=(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::OLE, IntegerTest::sle, IntegerTest::ule);
}
Scalar vmap::operator>(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::OGT, IntegerTest::sgt, IntegerTest::ugt);
}
Scalar vmap::operator>=(Scalar lhs, Scalar rhs) {
  return compare(lhs, rhs, FloatTest::OGE, IntegerTest::sge, IntegerTest::uge);
}

Scalar vmap::operator&(Scalar lhs, Scalar rhs) {
  return Scalar::apply<arith::AndIOp>(lhs, rhs);
}
Scalar vmap::operator|(Scalar lhs, Scalar rhs) {
  return Scalar::apply<arith::OrIOp>(lhs, rhs);
}
Scalar vmap::operator^(Scalar lhs, Scalar rhs) {
  return Scalar::apply<arith::XOrIOp>(lhs, rhs);
}
Scalar vmap::operator~(Scalar x) { return x ^ -1; }

Scalar vmap::select(Scalar condition, Scalar ifTrue, Scalar ifFalse) {
  ImplicitLocOpBuilder &builder = condition.getBuilder();
  Type type = getTyped(ifTrue, ifFalse).getType();
  Value onTrue = ifTrue.materialize(builder, type);
  Value onFalse = ifFalse.materialize(builder, type);
  return {builder, arith::SelectOp::create(builder, condition.getValue(),
                                           onTrue, onFalse)};
}

Scalar vmap::max(Scalar lhs, Scalar rhs) {
  return applyByType<arith::MaximumFOp, arith::MaxSIOp, arith::OrIOp>(lhs, rhs);
}
Scalar vmap::min(Scalar lhs, Scalar rhs) {
  return applyByType<arith::MinimumFOp, arith::MinSIOp, arith::AndIOp>(lhs,
                                                                       rhs);
}
Scalar vmap::clamp(Scalar x, Scalar low, Scalar high) {
  return min(max(x, low), high);
}
Scalar vmap::sign(Scalar x) { return select(x > 0, 1, select(x < 0, -1, x)); }

Scalar vmap::abs(Scalar x) {
  return isFloat(x) ? x.apply<math::AbsFOp>() : max(x, -x);
}
Scalar vmap::isNaN(Scalar x) {
  return compare(x, x, FloatTest::UNO, IntegerTest::ne, IntegerTest::ne);
}
Scalar vmap::floor(Scalar x) { return x.apply<math::FloorOp>(); }
Scalar vmap::exp(Scalar x) { return x.apply<math::ExpOp>(); }
Scalar vmap::expm1(Scalar x) { return x.apply<math::ExpM1Op>(); }
Scalar vmap::log(Scalar x) { return x.apply<math::LogOp>(); }
Scalar vmap::log1p(Scalar x) { return x.apply<math::Log1pOp>(); }
Scalar vmap::sqrt(Scalar x) { return x.apply<math::SqrtOp>(); }
Scalar vmap::rsqrt(Scalar x) { return x.apply<math::RsqrtOp>(); }
Scalar vmap::tanh(Scalar x) { return x.apply<math::TanhOp>(); }
Scalar vmap::sigmoid(Scalar x) { return 1 / (1 + exp(-x)); }
Scalar vmap::pow(Scalar base, Scalar exponent) {
  return Scalar::apply<math::PowFOp>(base, exponent);
}
