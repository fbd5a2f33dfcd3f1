//===- Counter.cpp - The rounds of a counted loop -------------------------===//

#include "Transforms/Maps/Counter.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;

static Value buildConstant(ImplicitLocOpBuilder &builder, Type type,
                           int64_t value) {
  return arith::ConstantOp::create(builder,
                                   builder.getIntegerAttr(type, value));
}

static unsigned getWidth(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

/// Converts an unsigned number to or from `index`. It goes through `i64`, where
/// no fold of a pair of casts can lose a truncation.
static Value convert(ImplicitLocOpBuilder &builder, Value value, Type type) {
  if (value.getType() == type)
    return value;
  Type i64 = builder.getI64Type();
  if (value.getType().isIndex())
    value = builder.createOrFold<arith::IndexCastOp>(i64, value);
  Type integer = type.isIndex() ? i64 : type;
  if (getWidth(value.getType()) < getWidth(integer))
    value = builder.createOrFold<arith::ExtUIOp>(integer, value);
  else if (getWidth(value.getType()) > getWidth(integer))
    value = builder.createOrFold<arith::TruncIOp>(integer, value);
  return type.isIndex() ? builder.createOrFold<arith::IndexCastOp>(type, value)
                        : value;
}

static Value buildLess(ImplicitLocOpBuilder &builder, Value lhs, Value rhs,
                       bool isUnsigned) {
  return builder.createOrFold<arith::CmpIOp>(
      isUnsigned ? arith::CmpIPredicate::ult : arith::CmpIPredicate::slt, lhs,
      rhs);
}

Value Counter::buildRuns(ImplicitLocOpBuilder &builder) const {
  return buildLess(builder, from, to, isUnsigned);
}

Value Counter::buildAdvances(ImplicitLocOpBuilder &builder) const {
  return buildLess(builder, buildConstant(builder, step.getType(), 0), step,
                   isUnsigned);
}

Value Counter::buildCount(ImplicitLocOpBuilder &builder, Value runs) const {
  Type type = from.getType(), index = builder.getIndexType();
  Value one = arith::ConstantOp::create(builder, builder.getOneAttr(type));
  Value divisor = step;
  if (!matchPattern(step, m_NonZero()))
    divisor = builder.createOrFold<arith::SelectOp>(runs, step, one);

  // The distance to the last round cannot overflow, read as unsigned.
  Value last = builder.createOrFold<arith::DivUIOp>(
      builder.createOrFold<arith::SubIOp>(
          builder.createOrFold<arith::SubIOp>(to, from), one),
      divisor);
  if (getWidth(type) >= getWidth(index))
    last = builder.createOrFold<arith::MinUIOp>(
        last,
        buildConstant(builder, type, std::numeric_limits<int64_t>::max() - 1));
  Value count = builder.createOrFold<arith::AddIOp>(
      convert(builder, last, index), buildConstant(builder, index, 1));
  return builder.createOrFold<arith::SelectOp>(
      runs, count, buildConstant(builder, index, 0));
}

Value Counter::buildValue(ImplicitLocOpBuilder &builder, Value round) const {
  // The product may wrap, and the sum then wraps back.
  return builder.createOrFold<arith::AddIOp>(
      builder.createOrFold<arith::MulIOp>(
          convert(builder, round, from.getType()), step),
      from);
}
