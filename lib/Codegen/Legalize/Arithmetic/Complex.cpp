//===- Complex.cpp - Complex arithmetic as real arithmetic ----------------===//
//
//   complex.neg %z  ->  complex.create (negf (re %z)), (negf (im %z))
//
// UPSTREAM(complex-inverses): folds cancel log with exp and add with sub, which
// ignores the branch cut, overflow and rounding.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Legalize/Arithmetic/Complex.h"

#include "IR/Scalar.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr double kInfinity = std::numeric_limits<double>::infinity();

namespace {
struct Number {
  Scalar re, im;
};

/// A number times 2^shift, whose parts can be squared.
struct Scaled {
  Number z;
  /// 2^(shift / 2)
  Scalar root;
};
} // namespace

static Scalar sin(Scalar x) { return x.apply<math::SinOp>(); }
static Scalar cos(Scalar x) { return x.apply<math::CosOp>(); }
static Scalar sinh(Scalar x) { return x.apply<math::SinhOp>(); }
static Scalar cosh(Scalar x) { return x.apply<math::CoshOp>(); }
static Scalar copySign(Scalar magnitude, Scalar sign) {
  return Scalar::apply<math::CopySignOp>(magnitude, sign);
}

static Scalar powerOfTwo(Scalar like, int exponent) {
  ImplicitLocOpBuilder &builder = like.getBuilder();
  auto type = cast<FloatType>(like.getType());
  APFloat power = scalbn(APFloat::getOne(type.getFloatSemantics()), exponent,
                         APFloat::rmNearestTiesToEven);
  return {builder, arith::ConstantFloatOp::create(builder, type, power)};
}

static int getMaxExponent(Scalar x) {
  return APFloat::semanticsMaxExponent(
      cast<FloatType>(x.getType()).getFloatSemantics());
}

static Number fromReal(Scalar x) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  return {x, {builder, Scalar(0).materialize(builder, x.getType())}};
}
static Number select(Scalar condition, Number a, Number b) {
  return {select(condition, a.re, b.re), select(condition, a.im, b.im)};
}
static Scalar isZero(Number z) { return (z.re == 0) & (z.im == 0); }
static Number operator+(Number a, Number b) {
  return {a.re + b.re, a.im + b.im};
}
static Number operator*(Number a, Number b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
static Number timesI(Number z) { return {-z.im, z.re}; }
static Number overI(Number z) { return {z.im, -z.re}; }
static Scalar norm(Number z) { return z.re * z.re + z.im * z.im; }
static Scalar angle(Number z) {
  return Scalar::apply<math::Atan2Op>(z.im, z.re);
}

/// A product in which a `factor` of 0 wins over one that has overflowed.
static Scalar multiplyLarge(Scalar factor, Scalar large) {
  return factor * select(factor == 0, copySign(1, large), large);
}

static Scaled scale(Number z) {
  Scalar size = max(abs(z.re), abs(z.im));
  int reach = getMaxExponent(size) * 3 / 8;
  Scalar high = powerOfTwo(size, reach), low = powerOfTwo(size, -reach);
  Scalar root = select(size > high, low, select(size < low, high, 1));
  Scalar factor = root * root;
  return {{z.re * factor, z.im * factor}, root};
}

/// Smith's method, on halves where its sums could overflow.
static Number operator/(Number a, Number b) {
  Scalar size = max(max(abs(a.re), abs(a.im)), max(abs(b.re), abs(b.im)));
  Scalar factor = select(size > powerOfTwo(size, getMaxExponent(size) - 1),
                         powerOfTwo(size, -1), 1);
  Scalar isSteep = abs(b.im) > abs(b.re);
  Number top = select(isSteep, overI(a), a),
         under = select(isSteep, overI(b), b);
  Scalar ratio = select(isZero(b), 0, under.im / under.re);
  top = {top.re * factor, top.im * factor};
  Scalar divisor = under.re * factor + under.im * factor * ratio;
  return {(top.re + top.im * ratio) / divisor,
          (top.im - top.re * ratio) / divisor};
}

static Scalar abs(Number z) {
  auto [scaled, root] = scale(z);
  Scalar isInfinite = (abs(z.re) == kInfinity) | (abs(z.im) == kInfinity);
  return select(isInfinite, kInfinity, sqrt(norm(scaled)) / (root * root));
}

static Number sign(Number z) {
  Number scaled = scale(z).z;
  Scalar size = sqrt(norm(scaled));
  return select(isZero(z), z, Number{scaled.re / size, scaled.im / size});
}

static Number sqrt(Number z) {
  auto [scaled, root] = scale(z);
  Scalar greater = sqrt((abs(scaled.re) + sqrt(norm(scaled))) * 0.5) / root;
  Scalar lesser = select(isZero(z), 0, abs(z.im) / (2 * greater));
  Number result = select(z.re < 0, Number{lesser, copySign(greater, z.im)},
                         Number{greater, copySign(lesser, z.im)});
  return select(abs(z.im) == kInfinity, Number{kInfinity, z.im}, result);
}

static Number exp(Number z) {
  // In two factors where the magnitude overflows, since a part may not.
  Scalar isLarge = z.re > getMaxExponent(z.re) * llvm::numbers::ln2;
  Scalar first = exp(select(isLarge, 0.5 * z.re, z.re));
  Scalar second = select(isLarge, first, 1);
  return {cos(z.im) * first * second,
          multiplyLarge(multiplyLarge(sin(z.im), first), second)};
}

static Number expm1(Number z) {
  Number power = exp(z);
  Scalar half = sin(0.5 * z.im);
  Scalar small = expm1(z.re) * cos(z.im) - 2 * half * half;
  return {select(abs(z.re) < 1, small, power.re - 1), power.im};
}

static Number log(Number z) {
  auto [scaled, root] = scale(z);
  Scalar far = 0.5 * log(norm(scaled)) - 2 * log(root);
  Scalar greater = max(abs(z.re), abs(z.im));
  Scalar lesser = min(abs(z.re), abs(z.im));
  Scalar near = 0.5 * log1p((greater - 1) * (greater + 1) + lesser * lesser);
  return {select((greater > 0.6) & (greater < 2), near, far), angle(z)};
}

static Number log1p(Number z) {
  Number far = log(Number{z.re + 1, z.im});
  Scalar near = 0.5 * log1p(2 * z.re + norm(z));
  return {select((z.re > -0.4) & (norm(z) < 4), near, far.re), far.im};
}

static Number pow(Number base, Number exponent) {
  Number result = exp(exponent * log(base));
  result = select(isZero(base) & (exponent.re > 0), Number{0, 0}, result);
  return select(isZero(exponent), Number{1, 0}, result);
}

static Number sin(Number z) {
  return {multiplyLarge(sin(z.re), cosh(z.im)), cos(z.re) * sinh(z.im)};
}

static Number cos(Number z) {
  return {cos(z.re) * cosh(z.im), -multiplyLarge(sin(z.re), sinh(z.im))};
}

static Number tanh(Number z) {
  Scalar s = sinh(z.re), c = cos(z.im), divisor = s * s + c * c;
  return {select(abs(z.re) > 50, copySign(1, z.re), s * cosh(z.re) / divisor),
          sin(z.im) * c / divisor};
}

static Number atan2(Number y, Number x) {
  return overI(log((x + timesI(y)) / sqrt(x * x + y * y)));
}

/// Returns the parts of the result of `op`, or the result if that is real.
static Scalars compute(Operation *op, Number a, Number b) {
  using namespace complex;
  auto parts = [](Number z) { return Scalars{z.re, z.im}; };
  return llvm::TypeSwitch<Operation *, Scalars>(op)
      .Case([&](AbsOp) { return Scalars{abs(a)}; })
      .Case([&](AddOp) { return parts(a + b); })
      .Case([&](AngleOp) { return Scalars{angle(a)}; })
      .Case([&](Atan2Op) { return parts(atan2(a, b)); })
      .Case([&](ConjOp) { return parts({a.re, -a.im}); })
      .Case([&](CosOp) { return parts(cos(a)); })
      .Case([&](DivOp) { return parts(a / b); })
      .Case([&](EqualOp) { return Scalars{(a.re == b.re) & (a.im == b.im)}; })
      .Case([&](ExpOp) { return parts(exp(a)); })
      .Case([&](Expm1Op) { return parts(expm1(a)); })
      .Case([&](LogOp) { return parts(log(a)); })
      .Case([&](Log1pOp) { return parts(log1p(a)); })
      .Case([&](MulOp) { return parts(a * b); })
      .Case([&](NegOp) { return parts({-a.re, -a.im}); })
      .Case(
          [&](NotEqualOp) { return Scalars{(a.re != b.re) | (a.im != b.im)}; })
      .Case<PowOp, PowiOp>([&](Operation *) { return parts(pow(a, b)); })
      .Case([&](RsqrtOp) {
        return parts(fromReal(powerOfTwo(a.re, 0)) / sqrt(a));
      })
      .Case([&](SignOp) { return parts(sign(a)); })
      .Case([&](SinOp) { return parts(sin(a)); })
      .Case([&](SqrtOp) { return parts(sqrt(a)); })
      .Case([&](SubOp) { return parts({a.re - b.re, a.im - b.im}); })
      .Case([&](TanOp) { return parts(overI(tanh(timesI(a)))); })
      .Case([&](TanhOp) { return parts(tanh(a)); });
}

/// Functions take several steps, so they compute in f64 and round once.
static Type getWorkingType(Operation *op, Type part) {
  using namespace complex;
  Builder builder(op);
  if (isa<AddOp, SubOp, NegOp, ConjOp, EqualOp, NotEqualOp>(op))
    return part;
  Type least = isa<MulOp>(op) ? builder.getF32Type() : builder.getF64Type();
  return part.getIntOrFloatBitWidth() < least.getIntOrFloatBitWidth() ? least
                                                                      : part;
}

static Value expandArithmetic(ImplicitLocOpBuilder &builder, Operation *op) {
  Type part = cast<ComplexType>(op->getOperand(0).getType()).getElementType();
  Type working = getWorkingType(op, part);
  Operation *before = op->getPrevNode();
  SmallVector<Number, 2> operands;
  for (Value operand : op->getOperands()) {
    if (isa<ComplexType>(operand.getType()))
      operands.push_back(
          {Scalar(builder, complex::ReOp::create(builder, operand)).to(working),
           Scalar(builder, complex::ImOp::create(builder, operand))
               .to(working)});
    else
      operands.push_back(fromReal(
          {builder, arith::SIToFPOp::create(builder, working, operand)}));
  }
  Scalars results = compute(op, operands.front(), operands.back());

  // Whether a product may fuse is the source's to say.
  if (isa<complex::AddOp, complex::SubOp, complex::MulOp>(op))
    for (Operation *built = op->getPrevNode(); built != before;
         built = built->getPrevNode())
      if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(built))
        built->setAttr(
            cast<arith::ArithFastMathInterface>(built).getFastMathAttrName(),
            cast<arith::ArithFastMathInterface>(op).getFastMathFlagsAttr());

  Type type = op->getResult(0).getType();
  if (results.size() == 1)
    return results[0].to(type).getValue();
  Value re = results[0].to(part).getValue();
  return complex::CreateOp::create(builder, type, re,
                                   results[1].to(part).getValue());
}

static unsigned getWidth(Type type) {
  auto number = dyn_cast<ComplexType>(type);
  return number ? 2 * getWidth(number.getElementType())
                : type.getIntOrFloatBitWidth();
}

/// The real part has the low bits, as it has in memory.
static Value expandBitcast(ImplicitLocOpBuilder &builder,
                           complex::BitcastOp op) {
  unsigned width = getWidth(op.getType());
  Type whole = builder.getIntegerType(width);
  Type half = builder.getIntegerType(width / 2);
  auto reinterpret = [&](Value value, Type type) {
    return builder.createOrFold<arith::BitcastOp>(type, value);
  };
  Value shift = arith::ConstantIntOp::create(builder, whole, width / 2);
  Value bits = op.getOperand();
  if (isa<ComplexType>(bits.getType())) {
    auto extend = [&](Value part) -> Value {
      return arith::ExtUIOp::create(builder, whole, reinterpret(part, half));
    };
    Value low = extend(complex::ReOp::create(builder, bits));
    Value high = extend(complex::ImOp::create(builder, bits));
    bits = arith::OrIOp::create(builder, low,
                                arith::ShLIOp::create(builder, high, shift));
  }
  auto type = dyn_cast<ComplexType>(op.getType());
  if (!type)
    return reinterpret(bits, op.getType());
  bits = reinterpret(bits, whole);
  auto truncate = [&](Value value) {
    return reinterpret(arith::TruncIOp::create(builder, half, value),
                       type.getElementType());
  };
  Value re = truncate(bits);
  return complex::CreateOp::create(
      builder, type, re,
      truncate(arith::ShRUIOp::create(builder, bits, shift)));
}

void codegen::expandComplex(Operation *op) {
  using namespace complex;
  if (isa<ConstantOp, CreateOp, ReOp, ImOp>(op))
    return;
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  auto bitcast = dyn_cast<BitcastOp>(op);
  op->getResult(0).replaceAllUsesWith(bitcast ? expandBitcast(builder, bitcast)
                                              : expandArithmetic(builder, op));
  op->erase();
}
