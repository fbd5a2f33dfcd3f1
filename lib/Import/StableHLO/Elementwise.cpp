//===- Elementwise.cpp - StableHLO's and CHLO's elementwise ops -----------===//
//
// Where the specification leaves a result to the implementation, it is XLA's.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Functions.h"
#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/SpecialOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

#include <cfloat>
#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;
using on_complex::im;
using on_complex::re;

namespace {
/// One element of each operand. Those that an op lacks repeat its first.
struct Elements {
  bool isComplex() const { return isa<ComplexType>(x.getType()); }
  unsigned getWidth() const { return x.getType().getIntOrFloatBitWidth(); }

  Importer &b;
  Numbers numbers;
  Scalar x, y, z;
};

/// The element type of a result, given that of the operands.
enum class Gives : uint8_t { Same, Bool, Real, Complex };

using Formula = Scalar (*)(Elements);
} // namespace

/// arith does not compute in floats of less than 16 bits.
static Scalar widenTiny(Scalar x) {
  return isFloat(x) && x.getType().getIntOrFloatBitWidth() < 16
             ? x.to(x.getBuilder().getF32Type())
             : x;
}

/// For a formula of several steps, which should round once.
static Scalar widen(Scalar x) { return x.to(getComputeType(x.getType())); }

static Type getResultElement(Type operand, Gives gives) {
  auto complex = dyn_cast<ComplexType>(operand);
  if (gives == Gives::Bool)
    return IntegerType::get(operand.getContext(), 1);
  if (gives == Gives::Complex)
    return ComplexType::get(operand);
  return gives == Gives::Real && complex ? complex.getElementType() : operand;
}

/// Checks that the operands are alike, and applies `fn` to their elements.
static Value convertWith(HloOp op, unsigned kinds, Gives gives,
                         function_ref<Scalar(Elements)> fn) {
  Importer &b = op.getBuilder();
  if (!op.checkKind(op[0], kinds) || !op.checkSameElements(op.getOperands()) ||
      !op.checkSameShapes(op.getOperands()) ||
      (gives == Gives::Same &&
       !op.checkSameElements({op[0], op->getResult(0)})) ||
      (gives == Gives::Real && !op.checkSigns(op[0].getType())))
    return {};
  Numbers numbers(op[0]);
  Type type = getResultElement(numbers.getType(), gives);
  Values inputs =
      llvm::map_to_vector(op.getOperands(), [&](Value x) { return b.read(x); });
  return mapElements(b, inputs, type, [&](ArrayRef<Scalar> all) {
    auto get = [&](size_t i) { return all[i < all.size() ? i : 0]; };
    return Scalars{fn({b, numbers, get(0), get(1), get(2)}).to(type)};
  })[0];
}

/// Returns whether `result_accuracy` asks for more than our functions of f32
/// promise.
static bool needsDoubles(HloOp op) {
  constexpr StringLiteral name = "result_accuracy";
  constexpr double promisedUlps = 4;
  if (!op.getAttr(name))
    return false;
  std::string text = op.getText(name);
  auto [bounds, mode] = StringRef(text).split("mode=");
  mode = mode.rsplit('<').second;
  op.checkAttr(llvm::is_contained({"DEFAULT", "HIGHEST", "TOLERANCE"}, mode),
               name);
  llvm::StringMap<double> allowed;
  for (StringRef entry : llvm::split(bounds, ',')) {
    auto [key, number] = entry.split('=');
    if (key.empty())
      continue;
    op.checkAttr(llvm::is_contained({"atol", "rtol", "ulps"}, key) &&
                     !number.getAsDouble(allowed[key]) && allowed[key] >= 0,
                 name);
    op.check(mode == "TOLERANCE" || allowed[key] == 0,
             "only an accuracy of the mode TOLERANCE has tolerances");
  }
  // These are within 1 ULP already, and JAX's normal distribution asks for
  // them.
  if (mode == "HIGHEST" && op.getType().getElementType().isF32() &&
      llvm::is_contained({"stablehlo.exponential", "stablehlo.log"},
                         op->getName().getStringRef()))
    return false;
  return mode != "DEFAULT" && allowed["ulps"] < promisedUlps &&
         allowed["rtol"] < promisedUlps * FLT_EPSILON;
}

static void addFormula(Catalog &catalog, StringRef name, int numOperands,
                       unsigned kinds, Formula formula,
                       Gives gives = Gives::Same) {
  catalog.add(name, {numOperands}, [=](HloOp op, Importer &b) {
    bool inDoubles = needsDoubles(op) && kinds == kInexact &&
                     numOperands == 1 && gives == Gives::Same;
    return convertWith(op, kinds, gives, [&](Elements e) {
      if (!inDoubles)
        return formula(
            {b, e.numbers, widenTiny(e.x), widenTiny(e.y), widenTiny(e.z)});
      Type own = e.x.getType(), wide = b.getF64Type();
      if (e.isComplex())
        wide = ComplexType::get(wide);
      Scalar x = convertElement(b, e.x, own, wide);
      return convertElement(b, formula({b, e.numbers, x, x, x}), wide, own);
    });
  });
}

template <typename OpT>
static Scalar applyOp(Scalar x) {
  return x.apply<OpT>();
}

template <typename RealOp, Scalar (*OnComplex)(Scalar) = nullptr>
static Scalar unary(Elements e) {
  return e.isComplex() ? OnComplex(e.x) : e.x.apply<RealOp>();
}

template <typename RealOp, typename ComplexOp>
static Scalar unaryOps(Elements e) {
  return unary<RealOp, applyOp<ComplexOp>>(e);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// XLA fuses a multiply into an add, and so may we.
template <typename FloatOp, typename ComplexOp, typename IntegerOp,
          typename BoolOp = IntegerOp>
static Scalar arithmetic(Elements e) {
  auto fusing = [&](auto op) {
    op.setFastmath(arith::FastMathFlags::contract);
    return e.b.wrap(op.getResult());
  };
  Value x = e.x.getValue(), y = e.y.getValue();
  if (e.isComplex())
    return fusing(ComplexOp::create(e.b, x, y));
  if (isFloat(e.x))
    return fusing(FloatOp::create(e.b, x, y));
  return e.getWidth() == 1 ? Scalar::apply<BoolOp>(e.x, e.y)
                           : Scalar::apply<IntegerOp>(e.x, e.y);
}

static constexpr Formula kAdd =
    arithmetic<arith::AddFOp, complex::AddOp, arith::AddIOp, arith::OrIOp>;
static constexpr Formula kMultiply =
    arithmetic<arith::MulFOp, complex::MulOp, arith::MulIOp, arith::AndIOp>;

/// Returns 1 where the division would trap. For the lowest integer over -1,
/// that gives the right quotient and remainder.
static Scalar getSafeDivisor(Elements e) {
  Scalar traps = e.y == 0;
  if (!e.numbers.isUnsigned())
    traps = traps | ((e.y == -1) & (e.x == e.numbers.getLowest(e.b)));
  return select(traps, 1, e.y);
}

static Scalar divide(Elements e) {
  if (e.isComplex())
    return Scalar::apply<complex::DivOp>(e.x, e.y);
  if (isFloat(e.x))
    return e.x / e.y;
  Scalar y = getSafeDivisor(e);
  return select(e.y == 0, -1,
                e.numbers.isUnsigned() ? Scalar::apply<arith::DivUIOp>(e.x, y)
                                       : e.x / y);
}

static Scalar getRemainder(Elements e) {
  if (isFloat(e.x))
    return e.x % e.y;
  Scalar y = getSafeDivisor(e);
  return select(e.y == 0, e.x,
                e.numbers.isUnsigned() ? Scalar::apply<arith::RemUIOp>(e.x, y)
                                       : e.x % y);
}

static Scalar power(Elements e) {
  if (e.isComplex())
    return Scalar::apply<complex::PowOp>(e.x, e.y);
  if (isFloat(e.x))
    return pow(e.x, e.y);
  // The exponent's top bit changes nothing for the bases that survive it.
  Scalar survives =
      e.numbers.isUnsigned() ? (e.x & 1) == 1 : (e.x == 1) | (e.x == -1);
  Scalar result =
      Scalar::apply<math::IPowIOp>(e.x, e.y & llvm::maxIntN(e.getWidth()));
  return select((e.y >= 0) | survives, result, 0);
}

static Scalar multiplyAdd(Elements e) {
  if (!isFloat(e.x))
    return kAdd({e.b, e.numbers, kMultiply(e), e.z, e.z});
  return e.b.wrap(
      math::FmaOp::create(e.b, e.x.getValue(), e.y.getValue(), e.z.getValue())
          .getResult());
}

static Scalar multiplyHigh(Elements e) {
  Value x = e.x.getValue(), y = e.y.getValue();
  return e.b.wrap(e.numbers.isUnsigned()
                      ? arith::MulUIExtendedOp::create(e.b, x, y).getHigh()
                      : arith::MulSIExtendedOp::create(e.b, x, y).getHigh());
}

/// A shift by the width or more, or by a negative amount, loses every bit.
template <typename OpT>
static Scalar shift(Elements e) {
  Scalar amount = Scalar::apply<arith::MinUIOp>(e.y, e.getWidth() - 1);
  Scalar shifted = Scalar::apply<OpT>(e.x, e.b.simplify(amount));
  if (std::is_same_v<OpT, arith::ShRSIOp>)
    return shifted;
  return select(e.b.simplify(amount == e.y), shifted, 0);
}

//===----------------------------------------------------------------------===//
// Order
//===----------------------------------------------------------------------===//

/// Complex numbers are ordered by their real parts, and then the imaginary.
static Scalar isGreater(Numbers numbers, Scalar x, Scalar y, bool orEqual) {
  if (isa<ComplexType>(x.getType()))
    return (re(x) > re(y)) |
           ((re(x) == re(y)) & (orEqual ? im(x) >= im(y) : im(x) > im(y)));
  return orEqual ? numbers.isGreaterOrEqual(x, y) : numbers.isGreater(x, y);
}

static Scalar maximum(Numbers numbers, Scalar x, Scalar y) {
  return isa<ComplexType>(x.getType())
             ? select(isGreater(numbers, x, y, /*orEqual=*/true), x, y)
             : numbers.max(x, y);
}

static Scalar minimum(Numbers numbers, Scalar x, Scalar y) {
  return isa<ComplexType>(x.getType())
             ? select(isGreater(numbers, y, x, /*orEqual=*/true), x, y)
             : numbers.min(x, y);
}

static Value convertCompare(HloOp op, Importer &b) {
  StringRef direction =
      op.getEnum("comparison_direction", {"EQ", "NE", "GE", "GT", "LE", "LT"});
  StringRef order = op.getEnum(
      "compare_type", {"NOTYPE", "FLOAT", "TOTALORDER", "SIGNED", "UNSIGNED"},
      /*isOptional=*/true);
  unsigned kinds = StringSwitch<unsigned>(order)
                       .Case("FLOAT", kInexact)
                       .Case("TOTALORDER", kFloat)
                       .Case("SIGNED", kSigned)
                       .Case("UNSIGNED", kUnsigned | kBool)
                       .Default(kAny);
  return convertWith(op, kinds, Gives::Bool, [&](Elements e) {
    auto prepare = [&](Scalar x) {
      return order == "TOTALORDER" ? toOrderedBits(b, x) : widenTiny(x);
    };
    Scalar x = prepare(e.x), y = prepare(e.y);
    if (direction == "EQ")
      return e.isComplex() ? (re(x) == re(y)) & (im(x) == im(y)) : x == y;
    if (direction == "NE")
      return e.isComplex() ? (re(x) != re(y)) | (im(x) != im(y)) : x != y;
    if (direction.starts_with("L"))
      std::swap(x, y);
    return isGreater(e.numbers, x, y, /*orEqual=*/direction.ends_with("E"));
  });
}

/// Checks operands that may each be a scalar, or have the shape of `full`.
static bool checkBroadcast(HloOp op, Value full, ValueRange others) {
  for (Value other : others)
    if (getRank(other) > 0)
      op.checkSameShapes({full, other});
  return !op.failed();
}

static Value convertClamp(HloOp op, Importer &b) {
  if (!op.checkKind(op[1], kAny) ||
      !op.checkSameElements({op[0], op[1], op[2], op->getResult(0)}) ||
      !checkBroadcast(op, op[1], {op[0], op[2]}))
    return {};
  Numbers numbers(op[1]);
  return mapElements(
      b, {op.read(0), op.read(1), op.read(2)}, numbers.getType(),
      [&](ArrayRef<Scalar> x) {
        Scalar raised = maximum(numbers, widenTiny(x[1]), widenTiny(x[0]));
        return Scalars{
            minimum(numbers, raised, widenTiny(x[2])).to(numbers.getType())};
      })[0];
}

static Value convertSelect(HloOp op, Importer &b) {
  if (!op.checkKind(op[0], kBool) ||
      !op.checkSameElements({op[1], op[2], op->getResult(0)}) ||
      !op.checkSameShapes({op[1], op[2]}) || !checkBroadcast(op, op[1], op[0]))
    return {};
  if (Value condition = matchSplat(b, op[0]))
    if (std::optional<int64_t> known = getConstantIntValue(condition))
      return op.read(*known ? 1 : 2);
  return mapElements(
      b, {op[0], op.read(1), op.read(2)}, Numbers(op[1]).getType(),
      [](ArrayRef<Scalar> x) { return Scalars{select(x[0], x[1], x[2])}; })[0];
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

static Value convertConvert(HloOp op, Importer &b) {
  if (!op.checkKind(op[0], kAny) || !op.checkKind(op->getResult(0), kAny))
    return {};
  return convertElements(b, op[0], op.getType());
}

// The narrower type has an axis more, whose first element has the low bits.
static Value convertBitcast(HloOp op, Importer &b) {
  Value input = op.read(0);
  Type from = Numbers(input).getType(), to = Numbers(op.getType()).getType();
  if (from == to)
    return input;
  unsigned kinds = isKind(from, kComplex) ? kComplex : kBits | kFloat;
  if (!op.checkKind(input, kinds) ||
      !op.check(isKind(to, kinds) && kinds != kComplex,
                "it cannot change the width of complex numbers, or make them "
                "real"))
    return {};
  int64_t fromWidth = from.getIntOrFloatBitWidth();
  int64_t toWidth = to.getIntOrFloatBitWidth();
  if (fromWidth == toWidth)
    return mapElements(b, input, to,
                       [&](Scalar x) { return bitcast(b, x, to); });

  int64_t narrow = std::min(fromWidth, toWidth);
  int64_t wide = std::max(fromWidth, toWidth);
  int64_t numParts = wide / narrow;
  Sizes sizes = traceSizes(b, input);
  if (!op.check(wide % narrow == 0 &&
                    (fromWidth == wide ||
                     (!sizes.empty() &&
                      isConstantIntValue(sizes.pop_back_val(), numParts))),
                "a wide element must span the last axis of the narrow ones"))
    return {};
  Type fromBits = b.getIntegerType(fromWidth);
  Type toBits = b.getIntegerType(toWidth);
  input = mapElements(b, input, fromBits,
                      [&](Scalar x) { return bitcast(b, x, fromBits); });
  if (fromWidth == wide)
    sizes.push_back(b.getIndexAttr(numParts));
  return b.generate(sizes, [&](ArrayRef<Scalar> position) {
    if (fromWidth == wide) {
      Scalar part = Scalar::apply<arith::ShRUIOp>(
          b.extract(input, position.drop_back()),
          (position.back() * narrow).to(fromBits));
      Value low = arith::TruncIOp::create(b, toBits, part.getValue());
      return Scalars{bitcast(b, b.wrap(low), to)};
    }
    Scalar whole = b.constant(0, toBits);
    for (int64_t part : llvm::seq(numParts)) {
      Scalar x = b.extract(input, inserting(position, position.size(), part));
      x = Numbers(fromBits, /*forceUnsigned=*/true).convert(x, toBits);
      whole = whole | Scalar::apply<arith::ShLIOp>(x, part * narrow);
    }
    return Scalars{bitcast(b, whole, to)};
  })[0];
}

static Value convertReducePrecision(HloOp op, Importer &b) {
  int64_t exponent = op.getInt("exponent_bits");
  int64_t mantissa = op.getInt("mantissa_bits");
  op.check(exponent >= 1 && mantissa >= 0,
           "it must keep a bit of exponent, and no less than none of mantissa");
  return convertWith(op, kFloat, Gives::Same, [&](Elements e) {
    return reducePrecision(b, widenTiny(e.x), std::min<int64_t>(exponent, 64),
                           std::min<int64_t>(mantissa, 64));
  });
}

template <typename OpT>
static Values convertToPrimitive(HloOp op, Importer &) {
  op.checkKind(op[0], kFloat);
  return buildPrimitive<OpT>(op, op[0]);
}

//===----------------------------------------------------------------------===//
// The table
//===----------------------------------------------------------------------===//

static void addArithmetic(Catalog &c) {
  addFormula(c, "stablehlo.add", 2, kAny, kAdd);
  addFormula(c, "stablehlo.subtract", 2, kNumber,
             arithmetic<arith::SubFOp, complex::SubOp, arith::SubIOp>);
  addFormula(c, "stablehlo.multiply", 2, kAny, kMultiply);
  addFormula(c, "stablehlo.divide", 2, kNumber, divide);
  addFormula(c, "stablehlo.remainder", 2, kInteger | kFloat, getRemainder);
  addFormula(c, "stablehlo.power", 2, kNumber, power);
  addFormula(c, "stablehlo.fma", 3, kNumber, multiplyAdd);
  addFormula(c, "chlo.mulhi", 2, kInteger, multiplyHigh);
  addFormula(c, "chlo.square", 1, kNumber, kMultiply);
  addFormula(c, "stablehlo.negate", 1, kNumber, [](Elements e) {
    return e.isComplex() ? e.x.apply<complex::NegOp>() : -e.x;
  });
  addFormula(
      c, "stablehlo.abs", 1, kSigned | kInexact,
      [](Elements e) {
        return e.isComplex() ? e.x.apply<complex::AbsOp>() : abs(e.x);
      },
      Gives::Real);
  addFormula(c, "stablehlo.sign", 1, kSigned | kInexact, [](Elements e) {
    return e.isComplex() ? e.x.apply<complex::SignOp>() : sign(e.x);
  });
  addFormula(c, "stablehlo.maximum", 2, kAny,
             [](Elements e) { return maximum(e.numbers, e.x, e.y); });
  addFormula(c, "stablehlo.minimum", 2, kAny,
             [](Elements e) { return minimum(e.numbers, e.x, e.y); });
  addFormula(c, "stablehlo.ceil", 1, kFloat, unary<math::CeilOp>);
  addFormula(c, "stablehlo.floor", 1, kFloat, unary<math::FloorOp>);
  addFormula(c, "stablehlo.round_nearest_afz", 1, kFloat, unary<math::RoundOp>);
  addFormula(c, "stablehlo.round_nearest_even", 1, kFloat,
             unary<math::RoundEvenOp>);
}

static void addBits(Catalog &c) {
  addFormula(c, "stablehlo.and", 2, kBits,
             [](Elements e) { return e.x & e.y; });
  addFormula(c, "stablehlo.or", 2, kBits, [](Elements e) { return e.x | e.y; });
  addFormula(c, "stablehlo.xor", 2, kBits,
             [](Elements e) { return e.x ^ e.y; });
  addFormula(c, "stablehlo.not", 1, kBits, [](Elements e) { return ~e.x; });
  addFormula(c, "stablehlo.shift_left", 2, kInteger, shift<arith::ShLIOp>);
  addFormula(c, "stablehlo.shift_right_arithmetic", 2, kInteger,
             shift<arith::ShRSIOp>);
  addFormula(c, "stablehlo.shift_right_logical", 2, kInteger,
             shift<arith::ShRUIOp>);
  addFormula(c, "stablehlo.count_leading_zeros", 1, kInteger,
             unary<math::CountLeadingZerosOp>);
  addFormula(c, "stablehlo.popcnt", 1, kInteger, unary<math::CtPopOp>);
}

static void addFunctions(Catalog &c) {
  using namespace math;
  auto add = [&](StringRef name, Formula formula) {
    addFormula(c, name, 1, kInexact, formula);
  };
  add("stablehlo.cbrt", unary<CbrtOp, on_complex::cbrt>);
  add("stablehlo.cosine", unaryOps<CosOp, complex::CosOp>);
  add("stablehlo.exp2", unary<Exp2Op, on_complex::exp2>);
  add("stablehlo.exponential", unaryOps<ExpOp, complex::ExpOp>);
  add("stablehlo.exponential_minus_one", unaryOps<ExpM1Op, complex::Expm1Op>);
  add("stablehlo.log", unaryOps<LogOp, complex::LogOp>);
  add("stablehlo.log2", unary<Log2Op, on_complex::log2>);
  add("stablehlo.log_plus_one", unaryOps<Log1pOp, complex::Log1pOp>);
  add("stablehlo.logistic", [](Elements e) {
    return e.isComplex() ? on_complex::logistic(e.x) : sigmoid(widen(e.x));
  });
  add("stablehlo.rsqrt", unaryOps<RsqrtOp, complex::RsqrtOp>);
  add("stablehlo.sine", unaryOps<SinOp, complex::SinOp>);
  add("stablehlo.sqrt", unaryOps<SqrtOp, complex::SqrtOp>);
  add("stablehlo.tan", unaryOps<TanOp, complex::TanOp>);
  add("stablehlo.tanh", unaryOps<TanhOp, complex::TanhOp>);
  add("chlo.acos", unary<AcosOp, on_complex::acos>);
  add("chlo.acosh", unary<AcoshOp, on_complex::acosh>);
  add("chlo.asin", unary<AsinOp, on_complex::asin>);
  add("chlo.asinh", unary<AsinhOp, on_complex::asinh>);
  add("chlo.atan", unary<AtanOp, on_complex::atan>);
  add("chlo.atanh", unary<AtanhOp, on_complex::atanh>);
  add("chlo.cosh", unary<CoshOp, on_complex::cosh>);
  add("chlo.sinh", unary<SinhOp, on_complex::sinh>);
  add("chlo.tan", unaryOps<TanOp, complex::TanOp>);
  addFormula(c, "chlo._asin_acos_kernel", 1, kComplex,
             [](Elements e) { return on_complex::asinKernel(e.x); });
  add("chlo.conj", [](Elements e) {
    return e.isComplex() ? e.x.apply<complex::ConjOp>() : e.x;
  });
  addFormula(c, "stablehlo.atan2", 2, kInexact, [](Elements e) {
    return e.isComplex() ? Scalar::apply<complex::Atan2Op>(e.x, e.y)
                         : Scalar::apply<Atan2Op>(e.x, e.y);
  });

  addFormula(c, "chlo.erf", 1, kFloat, unary<ErfOp>);
  addFormula(c, "chlo.erfc", 1, kFloat, unary<ErfcOp>);
  Formula logGamma = [](Elements e) { return hlo::lgamma(e.x); };
  addFormula(c, "chlo.lgamma", 1, kFloat, logGamma);
  addFormula(c, "@cpu_lgamma_ffi", 1, kFloat, logGamma);
  addFormula(c, "@cu_lgamma_ffi", 1, kFloat, logGamma);
  Formula psi = [](Elements e) { return digamma(e.x); };
  addFormula(c, "chlo.digamma", 1, kFloat, psi);
  addFormula(c, "@cpu_digamma_ffi", 1, kFloat, psi);
  addFormula(c, "@cu_digamma_ffi", 1, kFloat, psi);
  addFormula(c, "chlo.polygamma", 2, kFloat,
             [](Elements e) { return polygamma(e.x, e.y); });
  addFormula(c, "chlo.zeta", 2, kFloat,
             [](Elements e) { return zeta(e.x, e.y); });
  c.add("chlo.erf_inv", {}, convertToPrimitive<ErfinvOp>);
  c.add("chlo.bessel_i1e", {}, convertToPrimitive<BesselI1eOp>);
  c.add("chlo.next_after", {2}, [](HloOp op, Importer &b) {
    return convertWith(op, kFloat, Gives::Same,
                       [&](Elements e) { return nextAfter(b, e.x, e.y); });
  });
}

static void addParts(Catalog &c) {
  auto addTest = [&](StringRef name, Formula formula) {
    addFormula(c, name, 1, kFloat, formula, Gives::Bool);
  };
  addTest("stablehlo.is_finite",
          [](Elements e) { return abs(e.x) < INFINITY; });
  addTest("chlo.is_inf", [](Elements e) { return abs(e.x) == INFINITY; });
  addTest("chlo.is_neg_inf", [](Elements e) { return e.x == -INFINITY; });
  addTest("chlo.is_pos_inf", [](Elements e) { return e.x == INFINITY; });

  auto addPart = [&](StringRef name, Formula formula) {
    addFormula(c, name, 1, kInexact, formula, Gives::Real);
  };
  addPart("stablehlo.real",
          [](Elements e) { return e.isComplex() ? re(e.x) : e.x; });
  addPart("stablehlo.imag", [](Elements e) {
    return e.isComplex() ? im(e.x) : e.b.constant(0, e.x.getType());
  });
  c.add("stablehlo.complex", {2}, [](HloOp op, Importer &) {
    bool isWide = isa<Float32Type, Float64Type>(getElementTypeOrSelf(op[0]));
    return convertWith(op, isWide ? kFloat : 0, Gives::Complex,
                       [](Elements e) { return on_complex::make(e.x, e.y); });
  });
}

void hlo::addElementwise(Catalog &catalog) {
  addArithmetic(catalog);
  addBits(catalog);
  addFunctions(catalog);
  addParts(catalog);
  catalog.add("stablehlo.bitcast_convert", {}, convertBitcast);
  catalog.add("stablehlo.clamp", {3}, convertClamp);
  catalog.add("stablehlo.compare", {2}, convertCompare);
  catalog.add("stablehlo.convert", {}, convertConvert);
  catalog.add("stablehlo.reduce_precision", {}, convertReducePrecision);
  catalog.add("stablehlo.select", {3}, convertSelect);
}
