//===- WideCasts.cpp - Between floats and integers of over 64 bits --------===//

#include "Codegen/GPU/WideCasts.h"

#include "IR/Scalar.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace mlir::vmap;

/// Of an f64.
static constexpr int64_t kFractionBits = 52, kBias = 1023;

template <typename OpT>
static Scalar castWith(Scalar x, Type type) {
  return {x.getBuilder(), OpT::create(x.getBuilder(), type, x.getValue())};
}

// The significand is shifted to where the exponent says.
static Scalar toInteger(Scalar x, Type type) {
  Type i64 = x.getBuilder().getI64Type();
  x = x.to(x.getBuilder().getF64Type());
  Scalar bits = castWith<arith::BitcastOp>(abs(x), i64);
  constexpr int64_t hidden = int64_t(1) << kFractionBits;
  Scalar significand = (bits & (hidden - 1)) | hidden;
  Scalar shift = Scalar::apply<arith::ShRUIOp>(bits, kFractionBits) -
                 (kBias + kFractionBits);
  Scalar whole =
      Scalar::apply<arith::ShRUIOp>(significand, clamp(-shift, 0, 63));
  Scalar magnitude =
      Scalar::apply<arith::ShLIOp>(whole.to(type), max(shift, 0).to(type));
  return select(x < 0, -magnitude, magnitude);
}

// The leading 64 bits are converted and scaled. Their last is set if any after
// it is, so they round as the whole would.
static Scalar toFloat(Scalar x, bool isSigned, Type type) {
  ImplicitLocOpBuilder &builder = x.getBuilder();
  Type i64 = builder.getI64Type(), f64 = builder.getF64Type();
  int64_t excess = x.getType().getIntOrFloatBitWidth() - 64;
  Scalar magnitude = isSigned ? abs(x) : x;
  Scalar shift = max(excess - magnitude.apply<math::CountLeadingZerosOp>(), 0);
  Scalar leading = Scalar::apply<arith::ShRUIOp>(magnitude, shift);
  Scalar isInexact = Scalar::apply<arith::ShLIOp>(leading, shift) != magnitude;
  Scalar rounded =
      castWith<arith::UIToFPOp>(leading.to(i64) | isInexact.to(i64), type);
  Scalar exponent = min(shift.to(i64), kBias) + kBias;
  Scalar scale = castWith<arith::BitcastOp>(
      Scalar::apply<arith::ShLIOp>(exponent, kFractionBits), f64);
  Scalar result = (rounded.to(f64) * scale).to(type);
  return isSigned ? select(x < 0, -result, result) : result;
}

static bool isWide(Type type) {
  return type.isInteger() && type.getIntOrFloatBitWidth() > 64;
}

void codegen::expandWideCasts(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<arith::FPToSIOp, arith::FPToUIOp, arith::SIToFPOp,
             arith::UIToFPOp>(op))
      return;
    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Scalar x(builder, op->getOperand(0));
    Type type = op->getResult(0).getType();
    if (!isWide(x.getType()) && !isWide(type))
      return;
    Scalar y = isWide(type) ? toInteger(x, type)
                            : toFloat(x, isa<arith::SIToFPOp>(op), type);
    op->getResult(0).replaceAllUsesWith(y.getValue());
    op->erase();
  });
}
