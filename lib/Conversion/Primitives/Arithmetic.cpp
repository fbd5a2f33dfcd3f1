//===- Arithmetic.cpp - Lowering of the arithmetic primitives -------------===//

#include "Conversion/Primitives/Utils.h"
#include "VmapDialect/IR/ArithmeticOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

#include <numeric>

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Division
//===----------------------------------------------------------------------===//

/// Dividing an integer by 0, or the lowest by -1, traps. Both divide by 1 here.
static Scalar getSafeDivisor(Scalar x, Scalar y) {
  return select((y == 0) | ((y == -1) & (x == getLowest(x.getType()))), 1, y);
}

static Scalar truncateDiv(Scalar x, Scalar y) {
  if (isFloat(x))
    return (x / y).apply<math::TruncOp>();
  Scalar saturated = select(x > 0, getHighest(x.getType()),
                            select(x < 0, getLowest(x.getType()), x));
  return select(y == 0, saturated, x / getSafeDivisor(x, y));
}

/// Returns the remainder with the sign of `x`, and whether the quotient has to
/// step down to give it the sign of `y`.
static std::pair<Scalar, Scalar> getRemainder(Scalar x, Scalar y) {
  Scalar remainder = x % (isFloat(x) ? y : getSafeDivisor(x, y));
  return {remainder, (remainder != 0) & ((remainder < 0) != (y < 0))};
}

static Scalar floorMod(Scalar x, Scalar y) {
  auto [remainder, stepsDown] = getRemainder(x, y);
  Scalar result = select(stepsDown, remainder + y, remainder);
  return isFloat(x) ? Scalar::apply<math::CopySignOp>(result, y) : result;
}

static Scalar floorDiv(Scalar x, Scalar y) {
  auto [remainder, stepsDown] = getRemainder(x, y);
  Scalar step = stepsDown.to(x.getType());
  if (!isFloat(x))
    return truncateDiv(x, y) - step;
  // floor(x / y) is one too many where the division rounds up to an integer.
  Scalar ratio = x / y;
  Scalar whole = ((x - remainder) / y).apply<math::RoundEvenOp>() - step;
  return select(y == 0, ratio, Scalar::apply<math::CopySignOp>(whole, ratio));
}

//===----------------------------------------------------------------------===//
// Other formulas
//===----------------------------------------------------------------------===//

static Scalar castFormula(CastOp op, Scalar x) {
  Type type = op.getDtype();
  if (!isFloat(x) || !type.isInteger() || type.isInteger(1))
    return x.to(type);
  // Unlike the highest integer, this power of two is exact as a float.
  double limit = std::ldexp(1.0, type.getIntOrFloatBitWidth() - 1);
  Scalar inRange = select(abs(x) < limit, x, 0).to(type);
  return select(x >= limit, getHighest(type),
                select(x <= -limit, getLowest(type), inRange));
}

static Scalar roundFormula(RoundOp op, Scalar x) {
  if (!isFloat(x))
    return x;
  int64_t decimals = op.getDecimals();
  if (decimals == 0)
    return x.apply<math::RoundEvenOp>();
  double scale = std::pow(10.0, std::abs(decimals));
  if (decimals < 0)
    return (x / scale).apply<math::RoundEvenOp>() * scale;
  // A number whose scaling overflows has no digits left to round.
  Scalar scaled = x * scale;
  return select(abs(scaled) < INFINITY,
                scaled.apply<math::RoundEvenOp>() / scale, x);
}

static Scalar logitFormula(LogitOp op, Scalar x) {
  if (double eps = op.getEps(); eps >= 0)
    x = select(x < eps, eps, select(x > 1 - eps, 1 - eps, x));
  return log(x / (1 - x));
}

static Scalar logitGradFormula(LogitGradOp op, Scalar dy, Scalar x) {
  double margin = std::max(op.getEps(), 0.0);
  return select((x < margin) | (x > 1 - margin), op.getEps() < 0 ? NAN : 0,
                dy / (x * (1 - x)));
}

template <typename OpT>
static Scalar extremumGradGradFormula(OpT, Scalar x, Scalar y, Scalar ddx,
                                      Scalar ddy) {
  if (std::is_same_v<OpT, MinimumGradGradOp>)
    std::swap(x, y);
  Scalar half = ddx / 2;
  return select(x > y, ddx, select(x < y, ddy, half + ddy / 2));
}

static Scalar isCloseFormula(IsCloseOp op, Scalar x, Scalar y) {
  if (!isFloat(x)) {
    x = x.to(x.getBuilder().getF64Type());
    y = y.to(x.getType());
  }
  Scalar distance = abs(x - y);
  Scalar isNear = distance <= op.getAtol() + op.getRtol() * abs(y);
  Scalar isClose = (x == y) | (isNear & (distance < INFINITY));
  return op.getEqualNan() ? isClose | (isNaN(x) & isNaN(y)) : isClose;
}

static Scalar dimMapFormula(DataFormatDimMapOp op, Scalar x) {
  Scalar axis = x & 3;
  Scalar result = axis;
  for (auto [from, letter] : llvm::enumerate(op.getDstFormat()))
    if (size_t to = op.getSrcFormat().find(letter); to != from)
      result = select(axis == from, to, result);
  return result;
}

//===----------------------------------------------------------------------===//
// Whole tensors
//===----------------------------------------------------------------------===//

static Value lowerEps(EpsOp op, Lowering &b) {
  auto type = cast<FloatType>(getElementTypeOrSelf(op.getLike()));
  double eps = std::ldexp(2.0, -static_cast<int>(type.getFPMantissaWidth()));
  return createFilled(b, b.getResultSizes(), b.constant(eps, type).getValue());
}

static Value lowerAddN(AddNOp op, Lowering &b) {
  return b.mapAll(op.getInputs(), [](ArrayRef<Scalar> terms) {
    return Scalars{
        std::accumulate(terms.begin() + 1, terms.end(), terms.front())};
  })[0];
}

template <typename OpT>
static Values lowerExtremumGrad(OpT op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  int64_t rank = std::max(
      {getRank(op.getX()), getRank(op.getY()), getRank(op.getGradient())});
  Values inputs = llvm::map_to_vector(op->getOperands(), [&](Value operand) {
    return alignExamples(b, operand, batchRank, rank);
  });

  auto getGradient = [&](unsigned own) {
    auto getShare = [&](Scalar x, Scalar y, Scalar gradient) {
      if (std::is_same_v<OpT, MaximumGradOp> == (own == 1))
        std::swap(x, y);
      return select(x > y, gradient, select(x < y, 0, gradient / 2));
    };
    SmallVector<int64_t> stretched =
        llvm::filter_to_vector(llvm::seq(batchRank, rank), [&](int64_t axis) {
          return getTensorType(inputs[own]).getDimSize(axis) == 1;
        });
    if (stretched.empty())
      return b.map(inputs, getShare);
    Value total = b.sum(inputs, stretched, /*keepAxes=*/true, getShare);
    int64_t numAdded = rank - getRank(op->getOperand(own));
    return dropUnitAxes(b, total, ArrayRef(stretched).take_front(numAdded));
  };
  return {getGradient(0), getGradient(1)};
}

/// The variable is the destination, so that bufferization can work in place.
template <typename OpT>
static void addAssignment(RewritePatternSet &patterns,
                          Scalar (*update)(Scalar variable, Scalar value)) {
  addLowering(patterns, [update](OpT op, Lowering &b) {
    Value variable = op.getVariable();
    AffineMap identity = b.getMultiDimIdentityMap(getRank(variable));
    return b.structured(b.broadcast(op.getValue(), getSizes(b, variable)),
                        variable, {identity, identity},
                        [&](ArrayRef<Scalar> elements) {
                          return Scalars{update(elements[1], elements[0])};
                        });
  });
}

void vmap::populateArithmeticLowerings(RewritePatternSet &patterns) {
  addFormula(patterns, castFormula);
  addFormula(patterns, [](SignOp, Scalar x) { return sign(x); });
  addFormula(patterns, roundFormula);
  addFormula(patterns, logitFormula);
  addLowering(patterns, lowerEps);
  addFormula(patterns, dimMapFormula);

  addFormula(patterns, [](TruncateDivOp, Scalar x, Scalar y) {
    return truncateDiv(x, y);
  });
  addFormula(patterns,
             [](FloorDivOp, Scalar x, Scalar y) { return floorDiv(x, y); });
  addFormula(patterns,
             [](FloorModOp, Scalar x, Scalar y) { return floorMod(x, y); });
  addFormula(patterns, [](XdivyOp, Scalar x, Scalar y) {
    return select(x == 0, 0, x / y);
  });
  addFormula(patterns, [](XlogyOp, Scalar x, Scalar y) {
    return select(x == 0, 0, x * log(y));
  });
  addFormula(patterns, isCloseFormula, Fusing::Forbidden);
  addFormula(patterns, [](ApproximateEqualOp op, Scalar x, Scalar y) {
    return abs(x - y) < op.getTolerance();
  });
  addLowering(patterns, lowerAddN);
  addFormula(patterns, [](AddcmulOp, Scalar input, Scalar x, Scalar y,
                          Scalar scale) { return input + scale * x * y; });
  addFormula(
      patterns, [](AddcdivOp, Scalar input, Scalar x, Scalar y, Scalar scale) {
        return input + (isFloat(x) ? scale * x / y : truncateDiv(scale * x, y));
      });
  // Measuring from the nearer end makes both ends exact.
  addFormula(patterns, [](LerpOp, Scalar start, Scalar end, Scalar weight) {
    Scalar span = end - start;
    return select(weight < 0.5, start + weight * span,
                  end - (1 - weight) * span);
  });
  addFormula(patterns, [](MaskedFillOp, Scalar x, Scalar mask, Scalar value) {
    return select(mask, value, x);
  });

  addFormula(patterns, [](AbsGradOp, Scalar x, Scalar dy) {
    return select(x > 0, dy, select(x < 0, -dy, 0));
  });
  addFormula(patterns,
             [](SqrtGradOp, Scalar y, Scalar dy) { return dy / (2 * y); });
  addFormula(patterns, [](RsqrtGradOp, Scalar y, Scalar dy) {
    return -0.5 * dy * y * y * y;
  });
  addFormula(patterns,
             [](ReciprocalGradOp, Scalar y, Scalar dy) { return -dy * y * y; });
  addFormula(patterns, logitGradFormula);
  addLowering(patterns, lowerExtremumGrad<MaximumGradOp>);
  addLowering(patterns, lowerExtremumGrad<MinimumGradOp>);
  addFormula(patterns, extremumGradGradFormula<MaximumGradGradOp>);
  addFormula(patterns, extremumGradGradFormula<MinimumGradGradOp>);

  addAssignment<AssignOp>(patterns, [](Scalar, Scalar value) { return value; });
  addAssignment<AssignAddOp>(patterns, vmap::operator+);
  addAssignment<AssignSubOp>(patterns, vmap::operator-);
}
