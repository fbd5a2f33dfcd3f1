//===- Elementwise.cpp - TOSA's ops on single elements --------------------===//

#include "Import/Tosa/Tosa.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// The elements for which an op is defined. Its verifier takes any.
enum class Domain { Floats, Integers, All };
} // namespace

/// Applies `fn` to the elements of `operands`, which broadcast.
static Value mapOperands(Importer &b, ValueRange operands, Domain domain,
                         ScalarsFn fn) {
  if (domain != Domain::All &&
      Numbers(operands.front()).isFloat() != (domain == Domain::Floats))
    return b.refuse(domain == Domain::Floats
                        ? "it is defined for floats only"
                        : "it is defined for integers only");
  Values inputs = llvm::map_to_vector(
      operands, [&](Value operand) { return b.readNumbers(operand); });
  return b.mapAll(b.stretch(inputs), fn)[0];
}

/// Applies `fn(Scalar...)`, and rounds to the elements of `op`'s result.
template <typename Fn>
static Value mapElements(Importer &b, Operation *op, Domain domain, Fn fn) {
  ValueRange operands =
      op->getOperands().take_front(llvm::function_traits<Fn>::num_args);
  return mapOperands(b, operands, domain, [&](ArrayRef<Scalar> elements) {
    Scalar y = vmap::detail::spread(fn, elements)[0];
    return Scalars{y.to(Numbers(op->getResult(0)).getType())};
  });
}

/// Adds an op whose `formula` needs neither its attributes nor a sign.
//
// UPSTREAM(tosa-folds): the conversion first folds x * 0 to 0 and x + 0 to x,
// which is wrong for a NaN and for -0.
template <typename OpT, typename Fn>
static void addFormula(Conversions &conversions, Domain domain, Fn formula) {
  addConversion(conversions, [=](OpT op, Importer &b) {
    return mapElements(b, op, domain, formula);
  });
}

template <typename OpT, typename ScalarOp>
static void addUnary(Conversions &conversions, Domain domain) {
  addFormula<OpT>(conversions, domain,
                  [](Scalar x) { return x.apply<ScalarOp>(); });
}

template <typename OpT, typename ScalarOp>
static void addBinary(Conversions &conversions, Domain domain) {
  addFormula<OpT>(conversions, domain, [](Scalar x, Scalar y) {
    return Scalar::apply<ScalarOp>(x, y);
  });
}

/// Adds an op whose `formula` takes it, its elements' kind, and two elements.
template <typename Fn>
static void addSignedFormula(Conversions &conversions, Domain domain,
                             Fn formula) {
  using OpT = typename llvm::function_traits<Fn>::template arg_t<0>;
  addConversion(conversions, [=](OpT op, Importer &b) {
    return mapElements(b, op, domain, [&](Scalar x, Scalar y) {
      return formula(op, Numbers(op.getInput1()), x, y);
    });
  });
}

//===----------------------------------------------------------------------===//
// Fixed point
//===----------------------------------------------------------------------===//

static Scalar shiftLeft(Scalar x, Scalar count) {
  return Scalar::apply<arith::ShLIOp>(x, count);
}

static Scalar shiftRight(Scalar x, Scalar count) {
  return Scalar::apply<arith::ShRSIOp>(x, count);
}

Scalar vmap::applyScale(Scalar value, Scalar multiplier, Scalar shift,
                        bool doubleRound) {
  Type wide = value.getBuilder().getI64Type();
  shift = shift.to(wide) & 63;
  Scalar half = Scalar::apply<arith::ShRUIOp>(shiftLeft(1, shift), 1);
  if (doubleRound)
    half = select(shift > 31,
                  select(value >= 0, half + (1 << 30), half - (1 << 30)), half);
  return shiftRight(value.to(wide) * multiplier.to(wide) + half, shift);
}

static Scalar shiftArithmetically(tosa::ArithmeticRightShiftOp op,
                                  Numbers numbers, Scalar x, Scalar count) {
  auto shift = [&](Scalar by) {
    return numbers.isUnsigned() ? Scalar::apply<arith::ShRUIOp>(x, by)
                                : shiftRight(x, by);
  };
  if (!op.getRound())
    return shift(count);
  Scalar lastLost = shift(numbers.max(count, 1) - 1) & 1;
  return shift(count) + select(count == 0, 0, lastLost);
}

static Value convertMul(tosa::MulOp op, Importer &b) {
  Numbers numbers(op.getInput1());
  if (numbers.isFloat())
    return mapElements(b, op, Domain::Floats,
                       [](Scalar x, Scalar y) { return x * y; });
  Scalar shift = b.readScalar(op.getShift());
  bool isPlain = matchPattern(shift.getValue(), m_Zero());
  Type type = isPlain ? Numbers(op.getType()).getType() : b.getI64Type();
  return mapElements(b, op, Domain::Integers, [&](Scalar x, Scalar y) {
    Scalar lhs = numbers.convert(x, type), rhs = numbers.convert(y, type);
    return isPlain ? lhs * rhs : applyScale(lhs, rhs, shift);
  });
}

static Value convertNegate(tosa::NegateOp op, Importer &b) {
  Numbers numbers(op.getInput1());
  if (numbers.isFloat())
    return mapElements(b, op, Domain::Floats, [](Scalar x) { return -x; });
  Type wide = b.getIntegerType(
      numbers.getType().getIntOrFloatBitWidth() <= 16 ? 32 : 64);
  Scalar zeroPoints = numbers.convert(b.readScalar(op.getInput1Zp()), wide) +
                      numbers.convert(b.readScalar(op.getOutputZp()), wide);
  return mapElements(b, op, Domain::Integers, [&](Scalar x) {
    return numbers.saturate(zeroPoints - numbers.convert(x, wide));
  });
}

static Value convertRescale(tosa::RescaleOp op, Importer &b) {
  Numbers from(op.getInput(), op.getInputUnsigned());
  Numbers to(op.getType(), op.getOutputUnsigned());
  if (from.isFloat() || to.isFloat())
    return b.refuse("it is defined for integers only");
  Type wide = b.getI64Type();
  Scalar inputZp = from.convert(b.readScalar(op.getInputZp()), wide);
  Scalar outputZp = to.convert(b.readScalar(op.getOutputZp()), wide);
  // INEXACT_ROUND allows what SINGLE_ROUND gives.
  bool doubleRound = op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND;
  auto rescale = [&](Scalar x, Scalar multiplier, Scalar shift) {
    Scalar centered = from.convert(x, wide) - inputZp;
    return to.saturate(applyScale(centered, multiplier, shift, doubleRound) +
                       outputZp);
  };

  Value input = b.read(op.getInput());
  if (!op.getPerChannel()) {
    Scalar multiplier = b.readScalar(op.getMultiplier());
    Scalar shift = b.readScalar(op.getShift());
    return b.map(input,
                 [&](Scalar x) { return rescale(x, multiplier, shift); });
  }
  for (Value perChannel : {op.getMultiplier(), op.getShift()})
    b.requireEqual({input, getRank(input) - 1}, {perChannel, 0},
                   "there is not one scale for each channel");
  return b.map({input, op.getMultiplier(), op.getShift()}, rescale);
}

static Value convertApplyScale(tosa::ApplyScaleOp op, Importer &b) {
  if (isa<VectorType>(op.getType()))
    return b.refuse("it is on vectors");
  auto scale = [&](Scalar value, Scalar multiplier, Scalar shift) {
    bool doubleRound = op.getRoundingMode() == tosa::RoundingMode::DOUBLE_ROUND;
    Type wide = b.getI64Type();
    return applyScale(Numbers(op.getValue()).convert(value, wide),
                      Numbers(op.getMultiplier()).convert(multiplier, wide),
                      shift, doubleRound)
        .to(Numbers(op.getType()).getType());
  };
  Values inputs = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return b.read(operand); });
  if (isa<TensorType>(op.getType()))
    return b.map(inputs, scale);
  return scale(b.wrap(inputs[0]), b.wrap(inputs[1]), b.wrap(inputs[2]))
      .getValue();
}

// An i8 picks one of 256 entries. An i16 lies between two of 513, and the
// result has 7 bits of fraction.
static Value convertTable(tosa::TableOp op, Importer &b) {
  Numbers numbers(op.getInput1()), entries(op.getTable());
  bool isByte = numbers.getType().isInteger(8);
  if (!(isByte || numbers.getType().isInteger(16)) || entries.isFloat())
    return b.refuse("it is defined for integers of 8 and 16 bits only");
  Value table = b.read(op.getTable());
  int64_t length = isByte ? 256 : 513;
  b.require(b.size(table, 0) == length,
            "the table does not have " + Twine(length) + " entries");

  Type wide = b.getI32Type();
  auto lookUp = [&](Scalar position) {
    return entries.convert(b.extract(table, position.to(b.getIndexType())),
                           wide);
  };
  return mapElements(b, op, Domain::Integers, [&](Scalar x) {
    Scalar position =
        numbers.convert(x, wide) - numbers.convert(numbers.getLowest(b), wide);
    if (isByte)
      return lookUp(position);
    Scalar base = lookUp(shiftRight(position, 7));
    Scalar next = lookUp(shiftRight(position, 7) + 1);
    return base * 128 + (next - base) * (position & 127);
  });
}

//===----------------------------------------------------------------------===//
// Ranges and types
//===----------------------------------------------------------------------===//

static Value convertClamp(tosa::ClampOp op, Importer &b) {
  Numbers numbers(op.getInput());
  return mapElements(b, op, Domain::All, [&](Scalar x) {
    auto getBound = [&](Attribute bound) -> Scalar {
      if (auto real = dyn_cast<FloatAttr>(bound))
        return real.getValueAsDouble();
      return numbers.convert(b.wrap(b.readConstant(bound)), x.getType());
    };
    Scalar raised = numbers.max(x, getBound(op.getMinVal()), ignoresNaN(op));
    return numbers.min(raised, getBound(op.getMaxVal()), ignoresNaN(op));
  });
}

static Value convertCast(tosa::CastOp op, Importer &b) {
  Numbers from(op.getInput()), to(op.getType());
  if (from.getType() == to.getType())
    return b.read(op.getInput());
  return mapElements(b, op, Domain::All, [&](Scalar x) {
    if (from.isFloat() && !to.isFloat() && !to.getType().isInteger(1))
      return to.saturate(x);
    return from.convert(x, to.getType());
  });
}

void vmap::populateTosaElementwise(Conversions &conversions) {
  constexpr Domain floats = Domain::Floats, integers = Domain::Integers,
                   all = Domain::All;
  addUnary<tosa::CeilOp, math::CeilOp>(conversions, floats);
  addUnary<tosa::ClzOp, math::CountLeadingZerosOp>(conversions, integers);
  addUnary<tosa::CosOp, math::CosOp>(conversions, floats);
  addUnary<tosa::ErfOp, math::ErfOp>(conversions, floats);
  addUnary<tosa::ExpOp, math::ExpOp>(conversions, floats);
  addUnary<tosa::FloorOp, math::FloorOp>(conversions, floats);
  addUnary<tosa::LogOp, math::LogOp>(conversions, floats);
  addUnary<tosa::RsqrtOp, math::RsqrtOp>(conversions, floats);
  addUnary<tosa::SinOp, math::SinOp>(conversions, floats);
  addUnary<tosa::TanhOp, math::TanhOp>(conversions, floats);

  addBinary<tosa::BitwiseAndOp, arith::AndIOp>(conversions, integers);
  addBinary<tosa::BitwiseOrOp, arith::OrIOp>(conversions, integers);
  addBinary<tosa::BitwiseXorOp, arith::XOrIOp>(conversions, integers);
  addBinary<tosa::IntDivOp, arith::DivSIOp>(conversions, integers);
  addBinary<tosa::LogicalAndOp, arith::AndIOp>(conversions, integers);
  addBinary<tosa::LogicalLeftShiftOp, arith::ShLIOp>(conversions, integers);
  addBinary<tosa::LogicalOrOp, arith::OrIOp>(conversions, integers);
  addBinary<tosa::LogicalRightShiftOp, arith::ShRUIOp>(conversions, integers);
  addBinary<tosa::LogicalXorOp, arith::XOrIOp>(conversions, integers);
  addBinary<tosa::PowOp, math::PowFOp>(conversions, floats);

  auto invert = [](Scalar x) { return ~x; };
  addFormula<tosa::BitwiseNotOp>(conversions, integers, invert);
  addFormula<tosa::LogicalNotOp>(conversions, integers, invert);
  addFormula<tosa::ReciprocalOp>(conversions, floats,
                                 [](Scalar x) { return 1 / x; });
  addFormula<tosa::SigmoidOp>(conversions, floats,
                              [](Scalar x) { return sigmoid(x); });
  addFormula<tosa::AddOp>(conversions, all,
                          [](Scalar x, Scalar y) { return x + y; });
  addFormula<tosa::SubOp>(conversions, all,
                          [](Scalar x, Scalar y) { return x - y; });
  addFormula<tosa::EqualOp>(conversions, all,
                            [](Scalar x, Scalar y) { return x == y; });
  addFormula<tosa::SelectOp>(
      conversions, all,
      [](Scalar isX, Scalar x, Scalar y) { return select(isX, x, y); });

  addSignedFormula(conversions, integers, shiftArithmetically);
  addSignedFormula(conversions, all,
                   [](tosa::GreaterOp, Numbers numbers, Scalar x, Scalar y) {
                     return numbers.isGreater(x, y);
                   });
  addSignedFormula(conversions, all,
                   [](tosa::GreaterEqualOp, Numbers numbers, Scalar x,
                      Scalar y) { return numbers.isGreaterOrEqual(x, y); });
  addSignedFormula(conversions, all,
                   [](tosa::MaximumOp op, Numbers numbers, Scalar x, Scalar y) {
                     return numbers.max(x, y, ignoresNaN(op));
                   });
  addSignedFormula(conversions, all,
                   [](tosa::MinimumOp op, Numbers numbers, Scalar x, Scalar y) {
                     return numbers.min(x, y, ignoresNaN(op));
                   });

  addConversion(conversions, [](tosa::AbsOp op, Importer &b) {
    return mapElements(b, op, Domain::All, [&](Scalar x) {
      return Numbers(op.getInput1()).isUnsigned() ? x : abs(x);
    });
  });
  addConversion(conversions, convertApplyScale);
  addConversion(conversions, convertCast);
  addConversion(conversions, convertClamp);
  addConversion(conversions, convertMul);
  addConversion(conversions, convertNegate);
  addConversion(conversions, convertRescale);
  addConversion(conversions, convertTable);
}
