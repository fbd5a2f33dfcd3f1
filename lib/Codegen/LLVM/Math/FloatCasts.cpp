//===- FloatCasts.cpp - Conversions that round once, in any mode ----------===//
//
// Integer ops do what LLVM does not. It has no floats below 16 bits. It rounds
// to bf16 by a call for each lane, or by an instruction that drops subnormals.
//
// UPSTREAM(truncf-rounding-mode): the mode becomes a promise to LLVM about the
// processor's state, and so the result is rounded to the nearest.
//
//===----------------------------------------------------------------------===//

#include "Codegen/LLVM/Math/FloatCasts.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using arith::RoundingMode;

bool codegen::isNarrowFloat(Type type) {
  auto element = dyn_cast<FloatType>(getElementTypeOrSelf(type));
  return element && element.getWidth() < 32;
}

namespace {
/// The bits of a type's special values.
struct Encoding : Format {
  explicit Encoding(Type type) : Format(type) {}

  bool hasSign = APFloat::semanticsHasSignedRepr(semantics);
  bool hasZero = APFloat::semanticsHasZero(semantics);
  bool hasInfinity = APFloat::semanticsHasInf(semantics);
  bool hasNaN = APFloat::semanticsHasNaN(semantics);
  APInt largest = APFloat::getLargest(semantics).bitcastToAPInt();
  APInt nan = hasNaN ? APFloat::getQNaN(semantics).bitcastToAPInt() : largest;
  /// What stands for a number beyond the largest.
  APInt overflow = hasInfinity ? largest + 1 : nan;
  /// Some types spend those bits on NaN.
  bool hasNegativeZero = hasSign && !nan.isSignMask();
};
} // namespace

/// Returns the f32 that a narrow float is equal to.
static Scalar decode(Scalar x) {
  Type f32 = x.getBuilder().getF32Type();
  if (x.getType().isF16())
    return x.to(f32);
  Encoding from(x.getType());
  Format to(f32);
  Scalar bits = resize(toBits(x), to.width);
  int64_t shift = to.fractionBits - from.fractionBits;
  if (from.minExponent == to.minExponent)
    return fromBits(bits << shift, f32);

  int64_t signBit = from.width - from.hasSign;
  Scalar code = bits & ((1 << signBit) - 1);
  int64_t rebias = from.minExponent - from.hasZero + to.maxExponent;
  Scalar normal = fromBits((code << shift) + (rebias << to.fractionBits), f32);
  Scalar steps = (from.hasZero ? code : code + 1).to(f32);
  Scalar small = steps * std::ldexp(1, from.minExponent - from.fractionBits);
  Scalar result = select(code < (1 << from.fractionBits), small, normal);
  if (from.hasNaN) {
    Scalar isSpecial = from.nan.isSignMask()
                           ? bits == constantLike(bits, from.nan)
                           : code > constantLike(code, from.largest);
    result = select(isSpecial, kNaN, result);
  }
  if (from.hasInfinity)
    result =
        select(code == constantLike(code, from.overflow), kInfinity, result);
  return select((bits >> signBit) != 0, -result, result);
}

/// Returns whether `mode` takes a number with this sign toward zero.
static Scalar truncates(RoundingMode mode, Scalar isNegative) {
  if (mode == RoundingMode::upward)
    return isNegative;
  if (mode == RoundingMode::downward)
    return ~isNegative;
  return constantLike(isNegative, int(mode == RoundingMode::toward_zero));
}

/// Drops the last `count` bits of `magnitude`, which are at least one.
static Scalar shiftAndRound(Scalar magnitude, Scalar count, RoundingMode mode,
                            Scalar isTruncated) {
  Scalar all = (constantLike(magnitude, 1) << count) - 1;
  Scalar belowHalf = all >> 1;
  Scalar increment = mode == RoundingMode::to_nearest_even
                         ? belowHalf + ((magnitude >> count) & 1)
                     : mode == RoundingMode::to_nearest_away
                         ? belowHalf + 1
                         : select(isTruncated, 0, all);
  return (magnitude + increment) >> count;
}

/// Rounds an f32, f64 or f128 to a type with less precision and no more range.
static Scalar encode(Scalar x, Type type, RoundingMode mode) {
  Encoding from(x.getType()), to(type);
  Scalar bits = toBits(x), isNegative = bits < 0, magnitude = bits << 1 >> 1;
  Scalar isTruncated = truncates(mode, isNegative);
  auto getCode = [&](const APInt &code) { return constantLike(bits, code); };

  // With the exponent counted from the least of `type`, a carry out of the
  // fraction lands in it, and a subnormal result only loses more bits.
  Scalar code = magnitude, count = from.fractionBits - to.fractionBits;
  int64_t rebias = to.minExponent - from.minExponent;
  if (rebias != 0) {
    Scalar exponent = max(magnitude >> from.fractionBits, 1) - 1;
    Scalar removed = min(exponent, rebias);
    code = magnitude - (removed << from.fractionBits);
    count = min(count + (rebias - removed), from.fractionBits + 2);
  }
  // With no fraction, the digit that a tie makes even is the hidden 1.
  if (to.fractionBits == 0 && mode == RoundingMode::to_nearest_even)
    mode = RoundingMode::to_nearest_away;
  code = shiftAndRound(code, count, mode, isTruncated);
  if (!to.hasZero)
    code = max(code, 1) - 1;

  Scalar largest = getCode(to.largest), infinity = getCode(from.overflow);
  Scalar saturates = isTruncated & (magnitude < infinity);
  Scalar beyond = select(saturates, largest, getCode(to.overflow));
  code = select(code > largest, beyond, code);
  Scalar isInvalid = magnitude > infinity;
  if (to.hasSign) {
    if (!to.hasNegativeZero)
      isNegative = isNegative & (code != 0);
    code =
        select(isNegative, code | getCode(APInt::getSignMask(to.width)), code);
  } else {
    isInvalid = isInvalid | (x < 0);
  }
  code = select(isInvalid, getCode(to.nan), code);
  return fromBits(resize(code, to.width), type);
}

/// What `encode` does for the most common case, in a third of the ops.
static Scalar roundToBFloat16(Scalar x) {
  Scalar bits = toBits(x), high = bits >> 16;
  Scalar rounded = (bits + ((high & 1) + 0x7fff)) >> 16, quiet = high | 0x40;
  return fromBits(resize(select(isNaN(x), quiet, rounded), 16),
                  x.getBuilder().getBF16Type());
}

Scalar codegen::convertFloat(Scalar x, Type type, RoundingMode mode) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  if (isNarrowFloat(x.getType()))
    x = decode(x);
  Format from(x.getType()), to(type);
  bool isNearest = mode == RoundingMode::to_nearest_even;
  if (to.width >= from.width || (isNearest && !isNarrowFloat(type)))
    return x.to(type);
  if (isNearest && x.getType().isF32() && type.isF16())
    return x.to(type);
  if (isNearest && x.getType().isF32() && type.isBF16())
    return roundToBFloat16(x);
  // f80 spells out its hidden bit.
  if (x.getType().isF80())
    x = x.to(builder.getF128Type());
  else if (to.minExponent < from.minExponent)
    x = x.to(builder.getF64Type());
  return encode(x, type, mode);
}

// Below, a value is first rounded to odd: its last bit is set if any after that
// was. The second rounding then sees a tie only where there is one.

Scalar codegen::convertInteger(Scalar x, bool isSigned, Type type) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  Type f32 = builder.getF32Type();
  int64_t width = x.getType().getIntOrFloatBitWidth();
  int64_t excess = width - (Format(f32).fractionBits + 1);
  Scalar magnitude = isSigned ? x.apply<math::AbsIOp>() : x;
  if (excess > 0) {
    Scalar count =
        max(excess - magnitude.apply<math::CountLeadingZerosOp>(), 0);
    Scalar lost = (constantLike(x, 1) << count) - 1;
    magnitude = magnitude | ((magnitude & lost) + lost);
    magnitude = magnitude & ~lost;
  }
  Scalar result(builder,
                arith::UIToFPOp::create(builder, f32, magnitude.getValue()));
  if (isSigned) {
    Scalar isNegative = (x >> (width - 1)) != 0;
    result = select(isNegative, -result, result);
  }
  return convertFloat(result, type);
}

Scalar codegen::buildNarrowFma(Scalar a, Scalar b, Scalar c) {
  Type f64 = a.getBuilder().getF64Type();
  Scalar product = convertFloat(a, f64);
  product = product * convertFloat(b, f64);
  Pair sum = addExactly(product, convertFloat(c, f64));
  Scalar bits = toBits(sum.high);
  Scalar odd = (bits - ((bits ^ toBits(sum.low)) >> 63)) | 1;
  return convertFloat(fromBits(select(abs(sum.low) > 0, odd, bits), f64),
                      a.getType());
}
