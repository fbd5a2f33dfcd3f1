//===- Trigonometric.cpp - sin, cos and their inverses --------------------===//

#include "Codegen/LLVM/Math/Coefficients.h"
#include "Codegen/LLVM/Math/Functions.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using llvm::numbers::pi;

/// Returns three floats whose sum is pi / 2.
static ArrayRef<double> getRightAngle(Scalar x) {
  static constexpr double f32[] = {0x1.921fb6p+0, -0x1.777a5cp-25,
                                   -0x1.ee59dap-50};
  static constexpr double f64[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                   -0x1.f1976b7ed8fbcp-110};
  return byType(x, f32, f64);
}

/// From 2 to the power of this on, those three are too short.
static int64_t getHugeExponent(Scalar x) { return byType<int64_t>(x, 17, 40); }

/// x + x^3 P(x^2)
static Scalar buildOdd(Scalar x, Scalar squared,
                       ArrayRef<double> coefficients) {
  return mulAdd(x, squared * polynomial(squared, coefficients), x);
}

/// Returns three words of the bits of 2 / pi, with `leadingZeros` in front of
/// them, from bit number `offset` on. Selects pick them, since that is cheaper
/// than a gather and needs no memory on a device.
static Scalars selectWindow(Scalar offset, int64_t leadingZeros,
                            int64_t greatestOffset) {
  unsigned width = offset.getType().getIntOrFloatBitWidth();
  APInt table(4 * strlen(kTwoOverPi), kTwoOverPi, /*radix=*/16);
  table.lshrInPlace(leadingZeros);
  unsigned numStarts = llvm::NextPowerOf2(greatestOffset / width);
  Scalars words;
  for (unsigned i : llvm::seq(numStarts + 3))
    words.push_back(constantLike(
        offset,
        table.extractBits(width, table.getBitWidth() - (i + 1) * width)));
  for (unsigned step = numStarts / 2; step > 0; step /= 2) {
    Scalar skips = (offset & (step * width)) != 0;
    for (size_t i : llvm::seq(words.size() - step))
      words[i] = select(skips, words[i + step], words[i]);
    words.pop_back_n(step);
  }
  Scalar shift = offset & (width - 1), rest = (width - 1) - shift;
  for (size_t i : llvm::seq(3)) {
    Scalar upper = words[i] << shift;
    words[i] = upper | (words[i + 1] >> 1 >> rest);
  }
  words.pop_back();
  return words;
}

static Pair multiplyWords(Scalar a, Scalar b) {
  ImplicitLocOpBuilder &builder = a.getBuilder();
  auto product =
      arith::MulUIExtendedOp::create(builder, a.getValue(), b.getValue());
  return {{builder, product.getHigh()}, {builder, product.getLow()}};
}

/// Returns r and n such that a = n pi / 2 + r, up to whole turns, for a huge
/// `a`. This is Payne and Hanek's method: of 2 / pi, the bits before a window
/// give whole turns, and those after it too little to matter.
static Scalars reduceHugeAngle(Scalar a) {
  Type type = a.getType();
  Format format(type);
  int64_t width = format.width, first = getHugeExponent(a);
  int64_t unit = int64_t(1) << format.fractionBits;
  Scalar bits = toBits(a), mantissa = (bits & (unit - 1)) | unit;
  Scalars window =
      selectWindow((bits >> format.fractionBits) - (format.maxExponent + first),
                   format.fractionBits + 2 - first, format.maxExponent - first);

  // Two words of a fraction of a turn.
  Pair middle = multiplyWords(mantissa, window[1]);
  Scalar low = middle.low + multiplyWords(mantissa, window[2]).high;
  Scalar carries = Scalar::apply<arith::MinUIOp>(low, middle.low) != middle.low;
  Scalar high = mantissa * window[0] + middle.high;
  high = high + resize(carries, width);
  Scalar n = (high + (int64_t(1) << (width - 3))) >> (width - 2);

  // Two signed words of a fraction of a right angle.
  high = high << 2;
  high = high | (low >> (width - 2));
  low = low << 2;
  high = high + (low >> (width - 1));

  Scalar end = high & ((int64_t(1) << (width - format.fractionBits)) - 1);
  Scalar start = (high - end).to(type);
  Pair sum = addExactly(start, end.to(type));
  double word = std::ldexp(1, -width);
  ArrayRef<double> angle = getRightAngle(a);
  Scalar rest = mulAdd(low.to(type), word, sum.low) * angle[0];
  rest = mulAdd(sum.high, angle[1], rest);
  return {mulAddExactly(sum.high, angle[0], rest) * word, n};
}

/// The same for any `a` that is not negative.
static Scalars reduceAngle(Scalar a) {
  Whole k = roundProduct(a, 2 / pi);
  Scalar r = a;
  for (double part : getRightAngle(a))
    r = mulAddExactly(k.real, -part, r);

  FormulaBuilder &builder = FormulaBuilder::of(a);
  Scalar isHuge = a >= std::ldexp(1, getHugeExponent(a));
  isHuge = isHuge & (a < kInfinity);
  auto yield = [&](Scalar rest, Scalar n) {
    scf::YieldOp::create(builder, ValueRange{rest.getValue(), n.getValue()});
  };
  auto branch = scf::IfOp::create(
      builder, isHuge.getValue(),
      [&](OpBuilder &, Location) {
        Scalars exact = builder.call(
            "reduce_huge_angle", a,
            [](ArrayRef<Scalar> x) { return reduceHugeAngle(x[0]); },
            /*isRare=*/true);
        Scalar rest = select(isHuge, exact[0], r);
        yield(rest, select(isHuge, exact[1], k.integer));
      },
      [&](OpBuilder &, Location) { yield(r, k.integer); });
  return {{builder, branch.getResult(0)}, {builder, branch.getResult(1)}};
}

Scalars codegen::buildSinCos(Scalar x) {
  Type type = x.getType();
  int64_t signBit = Format(type).width - 1;
  Scalars reduced = reduceAngle(abs(x));
  Scalar r = reduced[0], n = reduced[1], z = square(r);
  Scalar sine = buildOdd(r, z, byType(x, kSinF32, kSinF64));
  Scalar cosine =
      mulAdd(z, mulAdd(z, polynomial(z, byType(x, kCosF32, kCosF64)), -0.5), 1);

  auto negateByTopBit = [&](Scalar value, Scalar bits) {
    Scalar sign = bits >> signBit << signBit;
    return fromBits(toBits(value) ^ sign, type);
  };
  Scalar isOdd = (n & 1) != 0, turns = n << (signBit - 1);
  Scalar sineSign = turns ^ toBits(x);
  Scalar cosineSign = turns + (int64_t(1) << (signBit - 1));
  return {negateByTopBit(select(isOdd, cosine, sine), sineSign),
          negateByTopBit(select(isOdd, sine, cosine), cosineSign)};
}

/// Returns asin(a) where `isSmall`, and elsewhere acos(a) / 2.
static Scalar buildReducedAsin(Scalar a, Scalar isSmall) {
  Scalar z = mulAdd(a, -0.5, 0.5), root = select(isSmall, a, sqrt(z));
  return buildOdd(root, select(isSmall, square(a), z),
                  byType(a, kAsinF32, kAsinF64));
}

/// Returns `count` right angles less `angle`.
static Scalar subtractFromRightAngles(int count, Scalar angle) {
  ArrayRef<double> parts = getRightAngle(angle);
  return (count * parts[0] - angle) + count * parts[1];
}

Scalar codegen::buildAsin(Scalar x) {
  Scalar a = abs(x), isSmall = a <= 0.5, angle = buildReducedAsin(a, isSmall);
  return copySign(select(isSmall, angle, subtractFromRightAngles(1, 2 * angle)),
                  x);
}

Scalar codegen::buildAcos(Scalar x) {
  Scalar a = abs(x), isSmall = a <= 0.5, angle = buildReducedAsin(a, isSmall);
  Scalar twice = 2 * angle, obtuse = pi - twice;
  Scalar large = select(x < 0, obtuse, twice);
  return select(isSmall, pi / 2 - copySign(angle, x), large);
}

Scalar codegen::buildAtan2(Scalar y, Scalar x) {
  Scalar rise = abs(y), run = abs(x), isSteep = rise > run;
  Scalar lesser = select(isSteep, run, rise);
  Scalar slope = lesser / select(isSteep, rise, run);
  Scalar angle = buildOdd(slope, square(slope), byType(x, kAtanF32, kAtanF64));
  angle = select(isSteep, subtractFromRightAngles(1, angle), angle);
  // Two zeros or two infinities have no quotient.
  Scalar diagonal = select(rise == 0, rise, pi / 4);
  angle = select(rise == run, diagonal, angle);
  Scalar obtuse = pi - angle;
  return copySign(select(toBits(x) < 0, obtuse, angle), y);
}
