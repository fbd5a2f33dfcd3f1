//===- Arithmetic.cpp - Legal forms of arith, math, complex and index -----===//

#include "Codegen/Legalize/Arithmetic/Complex.h"
#include "Codegen/Legalize/Legalize.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr unsigned kIndexWidth = IndexType::kInternalStorageBitWidth;

static void replace(Operation *op, Value value) {
  op->getResult(0).replaceAllUsesWith(value);
  op->erase();
}

static Type withElement(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

static unsigned getWidth(Type type) {
  type = getElementTypeOrSelf(type);
  return type.isIndex() ? kIndexWidth : type.getIntOrFloatBitWidth();
}

/// Returns a float with the type and the extents of `like`.
static Value buildSplat(ImplicitLocOpBuilder &builder, Value like,
                        double number) {
  TypedAttr value = builder.getFloatAttr(getElementTypeOrSelf(like), number);
  auto shaped = dyn_cast<ShapedType>(like.getType());
  if (shaped && shaped.hasStaticShape())
    value = DenseElementsAttr::get(shaped, Attribute(value));
  Value constant = arith::ConstantOp::create(builder, value);
  if (constant.getType() == like.getType())
    return constant;
  return tensor::SplatOp::create(
      builder, constant,
      tensor::getMixedSizes(builder, builder.getLoc(), like));
}

//===----------------------------------------------------------------------===//
// index
//===----------------------------------------------------------------------===//

template <typename OpT>
static Value rebuildAs(ImplicitLocOpBuilder &builder, Operation *op) {
  return OpT::create(builder, op->getResultTypes(), op->getOperands());
}

/// index.add %a, %b  ->  arith.addi %a, %b : index
///
/// UPSTREAM(index-compares-difference): `a - b < 0` becomes `a < b`, which is
/// another question if the difference wraps or the comparison is unsigned.
static Value convertIndexOp(ImplicitLocOpBuilder &builder, Operation *op) {
  using namespace arith;
  // arith has no casts for signed and unsigned types.
  auto isSignless = [](Type type) { return type.isSignlessIntOrIndex(); };
  if (!llvm::all_of(op->getOperandTypes(), isSignless) ||
      !llvm::all_of(op->getResultTypes(), isSignless))
    return nullptr;
  if (isa<index::SizeOfOp>(op))
    return ConstantIndexOp::create(builder, kIndexWidth);
  if (isa<index::ConstantOp, index::BoolConstantOp>(op))
    return ConstantOp::create(builder, op->getAttrOfType<TypedAttr>("value"));
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return CmpIOp::create(
        builder, *symbolizeCmpIPredicate(stringifyEnum(compare.getPred())),
        compare.getLhs(), compare.getRhs());
  using Rebuild = Value (*)(ImplicitLocOpBuilder &, Operation *);
  Rebuild rebuild =
      llvm::TypeSwitch<Operation *, Rebuild>(op)
          .Case([](index::AddOp) { return rebuildAs<AddIOp>; })
          .Case([](index::AndOp) { return rebuildAs<AndIOp>; })
          .Case([](index::CastSOp) { return rebuildAs<IndexCastOp>; })
          .Case([](index::CastUOp) { return rebuildAs<IndexCastUIOp>; })
          .Case([](index::CeilDivSOp) { return rebuildAs<CeilDivSIOp>; })
          .Case([](index::CeilDivUOp) { return rebuildAs<CeilDivUIOp>; })
          .Case([](index::DivSOp) { return rebuildAs<DivSIOp>; })
          .Case([](index::DivUOp) { return rebuildAs<DivUIOp>; })
          .Case([](index::FloorDivSOp) { return rebuildAs<FloorDivSIOp>; })
          .Case([](index::MaxSOp) { return rebuildAs<MaxSIOp>; })
          .Case([](index::MaxUOp) { return rebuildAs<MaxUIOp>; })
          .Case([](index::MinSOp) { return rebuildAs<MinSIOp>; })
          .Case([](index::MinUOp) { return rebuildAs<MinUIOp>; })
          .Case([](index::MulOp) { return rebuildAs<MulIOp>; })
          .Case([](index::OrOp) { return rebuildAs<OrIOp>; })
          .Case([](index::RemSOp) { return rebuildAs<RemSIOp>; })
          .Case([](index::RemUOp) { return rebuildAs<RemUIOp>; })
          .Case([](index::ShlOp) { return rebuildAs<ShLIOp>; })
          .Case([](index::ShrSOp) { return rebuildAs<ShRSIOp>; })
          .Case([](index::ShrUOp) { return rebuildAs<ShRUIOp>; })
          .Case([](index::SubOp) { return rebuildAs<SubIOp>; })
          .Case([](index::XOrOp) { return rebuildAs<XOrIOp>; });
  return rebuild(builder, op);
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// index_cast %i : index to i8  ->  trunci (index_cast %i : index to i64)
///
/// UPSTREAM(index-cast-round-trip): a cast there and back folds away, even if
/// it drops bits.
static void splitNarrowingCast(ImplicitLocOpBuilder &builder, Operation *op) {
  Value source = op->getOperand(0), result = op->getResult(0);
  Type type = result.getType(), i64 = withElement(type, builder.getI64Type());
  if (isa<BaseMemRefType>(type) || getWidth(type) >= getWidth(source.getType()))
    return;
  if (getElementTypeOrSelf(type).isIndex())
    return op->setOperand(0, arith::TruncIOp::create(builder, i64, source));
  replace(op,
          arith::TruncIOp::create(
              builder, type, arith::IndexCastOp::create(builder, i64, source)));
}

/// addui_extended %a, %b : index  ->  %sum = addi %a, %b;  cmpi ult, %sum, %a
///
/// UPSTREAM(carry-of-index): its lowering leaves `index` in LLVM's ops.
static void expandCarry(ImplicitLocOpBuilder &builder,
                        arith::AddUIExtendedOp op) {
  if (!getElementTypeOrSelf(op.getSum()).isIndex())
    return;
  Value sum = arith::AddIOp::create(builder, op.getLhs(), op.getRhs());
  op.getOverflow().replaceAllUsesWith(arith::CmpIOp::create(
      builder, arith::CmpIPredicate::ult, sum, op.getLhs()));
  replace(op, sum);
}

/// mulsi_extended %a, %b : index  ->  the same on i64
///
/// UPSTREAM(high-product-of-index): a product with 1 becomes an extsi to
/// `index`, which is invalid.
static void multiplyAsI64(ImplicitLocOpBuilder &builder,
                          arith::MulSIExtendedOp op) {
  Type type = op.getLow().getType();
  if (!getElementTypeOrSelf(type).isIndex())
    return;
  Type i64 = withElement(type, builder.getI64Type());
  Value lhs = arith::IndexCastOp::create(builder, i64, op.getLhs());
  Value rhs = arith::IndexCastOp::create(builder, i64, op.getRhs());
  auto product = arith::MulSIExtendedOp::create(builder, lhs, rhs);
  op.getHigh().replaceAllUsesWith(
      arith::IndexCastOp::create(builder, type, product.getHigh()));
  replace(op, arith::IndexCastOp::create(builder, type, product.getLow()));
}

/// remsi %a, %b  ->  remsi %a, (absi %b)
///
/// UPSTREAM(least-remainder): the least integer modulo -1 is 0, but is
/// undefined for the LLVM op that this lowers to, and traps.
static void avoidMinusOne(ImplicitLocOpBuilder &builder, arith::RemSIOp op) {
  Value divisor = op.getRhs();
  APInt constant;
  // An i1 has no 1 to stand for -1, but all of its remainders are 0.
  if (getWidth(op.getType()) == 1)
    return replace(op, arith::RemUIOp::create(builder, op.getLhs(), divisor));
  if (matchPattern(divisor, m_ConstantInt(&constant))
          ? constant.isAllOnes()
          : !divisor.getDefiningOp<math::AbsIOp>())
    op.getRhsMutable().assign(math::AbsIOp::create(builder, divisor));
}

//===----------------------------------------------------------------------===//
// Floats
//===----------------------------------------------------------------------===//

/// truncf %x to f4E2M1FN  ->  truncf (maxnumf (minnumf %x, 6), -6)
///
/// UPSTREAM(infinite-quotient): an infinity folds to an infinity, even in a
/// type that has only finite numbers.
static void saturate(arith::TruncFOp op) {
  const llvm::fltSemantics &semantics =
      cast<FloatType>(getElementTypeOrSelf(op.getType())).getFloatSemantics();
  if (APFloat::semanticsHasNaN(semantics))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  double limit = APFloat::getLargest(semantics).convertToDouble();
  Value x = op.getIn();
  x = arith::MinNumFOp::create(builder, x, buildSplat(builder, x, limit));
  x = arith::MaxNumFOp::create(builder, x, buildSplat(builder, x, -limit));
  op.getInMutable().assign(x);
}

/// UPSTREAM(float-cast-round-trip): extf (truncf %x) folds to %x if both have
/// the flag `contract`.
///
/// UPSTREAM(truncf-of-sitofp): the two become one conversion, which rounds
/// another way, unless truncf names its mode.
static void pinRounding(arith::TruncFOp op) {
  saturate(op);
  op.removeFastmathAttr();
  if (!op.getRoundingmode())
    op.setRoundingmode(arith::RoundingMode::to_nearest_even);
}

static Value convertFloat(ImplicitLocOpBuilder &builder, Value value,
                          Type element, arith::RoundingModeAttr mode = {}) {
  Type type = withElement(value.getType(), element);
  if (type == value.getType())
    return value;
  if (getWidth(type) > getWidth(value.getType()))
    return arith::ExtFOp::create(builder, type, value);
  if (getWidth(type) == getWidth(value.getType()))
    value = convertFloat(builder, value, builder.getF32Type());
  auto cast =
      arith::TruncFOp::create(builder, type, value, mode, /*fastmath=*/nullptr);
  pinRounding(cast);
  return cast;
}

/// divf %a, %b : f4E2M1FN  ->  truncf (divf (extf %a), (extf %b) : f32)
///
/// UPSTREAM(infinite-quotient): so does a division by 0.
static void divideInF32(ImplicitLocOpBuilder &builder, arith::DivFOp op) {
  auto type = cast<FloatType>(getElementTypeOrSelf(op.getType()));
  if (APFloat::semanticsHasNaN(type.getFloatSemantics()))
    return;
  Value lhs = convertFloat(builder, op.getLhs(), builder.getF32Type());
  Value rhs = convertFloat(builder, op.getRhs(), builder.getF32Type());
  replace(op, convertFloat(builder, arith::DivFOp::create(builder, lhs, rhs),
                           type));
}

static Value convertScale(ImplicitLocOpBuilder &builder, Value scale,
                          Type element) {
  return convertFloat(
      builder,
      convertFloat(builder, scale, builder.getType<Float8E8M0FNUType>()),
      element);
}

/// scaling_extf %x, %scale  ->  mulf (extf %x), (extf %scale)
static void expandScaling(ImplicitLocOpBuilder &builder,
                          arith::ScalingExtFOp op) {
  Type element = getElementTypeOrSelf(op.getType());
  Value scale = convertScale(builder, op.getScale(), element);
  replace(op, arith::MulFOp::create(
                  builder, convertFloat(builder, op.getIn(), element), scale));
}

/// scaling_truncf %x, %scale  ->  truncf (divf %x, (extf %scale))
static void expandScaling(ImplicitLocOpBuilder &builder,
                          arith::ScalingTruncFOp op) {
  Value scale =
      convertScale(builder, op.getScale(), getElementTypeOrSelf(op.getIn()));
  replace(op, convertFloat(builder,
                           arith::DivFOp::create(builder, op.getIn(), scale),
                           getElementTypeOrSelf(op.getType()),
                           op.getRoundingmodeAttr()));
}

/// clampf %x to [%low, %high]  ->  maximumf (minimumf %x, %high), %low
///
/// UPSTREAM(clampf-bounds): its expansion has the bounds the other way round.
static void expandClamp(ImplicitLocOpBuilder &builder, math::ClampFOp op) {
  Value capped = arith::MinimumFOp::create(builder, op.getValue(), op.getMax(),
                                           op.getFastmath());
  replace(op, arith::MaximumFOp::create(builder, capped, op.getMin(),
                                        op.getFastmath()));
}

static bool isOne(Value value) {
  auto splat = value.getDefiningOp<tensor::SplatOp>();
  return matchPattern(splat ? splat.getInput() : value, m_OneFloat());
}

/// atan2 %y, %x  ->  atan2 %y, (both are 0 ? copysign 1, %x : %x)
///
/// UPSTREAM(atan2-of-zeros): two zeros fold to NaN.
static void avoidTwoZeros(ImplicitLocOpBuilder &builder, math::Atan2Op op) {
  Value y = op.getLhs(), x = op.getRhs();
  auto guard = x.getDefiningOp<arith::SelectOp>();
  auto copy =
      guard ? guard.getTrueValue().getDefiningOp<math::CopySignOp>() : nullptr;
  auto type = cast<FloatType>(getElementTypeOrSelf(x));
  if (!APFloat::semanticsHasZero(type.getFloatSemantics()) ||
      (copy && copy.getRhs() == guard.getFalseValue() && isOne(copy.getLhs())))
    return;
  Value zero = buildSplat(builder, x, 0);
  auto isZero = [&](Value value) -> Value {
    return arith::CmpFOp::create(builder, arith::CmpFPredicate::OEQ, value,
                                 zero);
  };
  Value isLevel = isZero(y);
  Value isOrigin = arith::AndIOp::create(builder, isLevel, isZero(x));
  Value unit = math::CopySignOp::create(builder, buildSplat(builder, x, 1), x);
  op.getRhsMutable().assign(
      arith::SelectOp::create(builder, isOrigin, unit, x));
}

static void legalize(Operation *op) {
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  llvm::TypeSwitch<Operation *>(op)
      .Case<arith::IndexCastOp, arith::IndexCastUIOp>(
          [&](Operation *) { splitNarrowingCast(builder, op); })
      .Case([&](arith::AddUIExtendedOp add) { expandCarry(builder, add); })
      .Case([&](arith::MulSIExtendedOp mul) { multiplyAsI64(builder, mul); })
      .Case([&](arith::DivFOp div) { divideInF32(builder, div); })
      .Case([&](arith::RemSIOp rem) { avoidMinusOne(builder, rem); })
      .Case<arith::TruncFOp>(pinRounding)
      .Case<arith::ScalingExtFOp, arith::ScalingTruncFOp>(
          [&](auto scaling) { expandScaling(builder, scaling); })
      .Case([&](math::ClampFOp clamp) { expandClamp(builder, clamp); })
      .Case([&](math::Atan2Op atan2) { avoidTwoZeros(builder, atan2); });
}

LogicalResult codegen::legalizeArithmetic(ModuleOp module) {
  // The verifier of a named op expects the body that it was built with.
  module.walk([](linalg::LinalgOp op) {
    IRRewriter rewriter(op);
    if (llvm::any_of(op.getBlock()->getArgumentTypes(),
                     llvm::IsaPred<ComplexType>))
      (void)linalg::generalizeNamedOp(rewriter, op);
  });
  module.walk([](Operation *op) {
    if (isa_and_present<complex::ComplexDialect>(op->getDialect())) {
      expandComplex(op);
    } else if (isa_and_present<index::IndexDialect>(op->getDialect())) {
      ImplicitLocOpBuilder builder(op->getLoc(), op);
      if (Value converted = convertIndexOp(builder, op))
        replace(op, converted);
    }
  });
  module.walk(legalize);
  return success();
}
