//===- Counting.cpp - Products of sizes that may overflow -----------------===//

#include "Codegen/Checks/Counting.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using arith::CmpIPredicate;

Value codegen::buildIsCountable(ImplicitLocOpBuilder &builder,
                                ArrayRef<OpFoldResult> factors) {
  auto getIndex = [&](int64_t n) -> Value {
    return arith::ConstantIndexOp::create(builder, n);
  };
  auto getFlag = [&](bool holds) -> Value {
    return arith::ConstantIntOp::create(builder, holds, /*width=*/1);
  };
  // A negative number is large without its sign.
  auto isAtMost = [&](Value value, int64_t limit) -> Value {
    return arith::CmpIOp::create(builder, CmpIPredicate::ule, value,
                                 getIndex(limit));
  };

  uint64_t known = 1;
  SmallVector<Value> unknown;
  for (OpFoldResult factor : factors) {
    std::optional<int64_t> constant = getConstantIntValue(factor);
    if (!constant)
      unknown.push_back(cast<Value>(factor));
    else if (*constant < 0 || *constant > kMaxCount)
      return getFlag(false);
    else
      known = llvm::SaturatingMultiply<uint64_t>(known, *constant);
  }
  if (unknown.empty())
    return getFlag(known <= kMaxCount);

  // The product saturates, so that only a factor of 0 brings it back.
  Value product = unknown.front();
  for (Value factor : llvm::drop_begin(unknown)) {
    auto wide = arith::MulUIExtendedOp::create(builder, product, factor);
    Value isExact = isAtMost(wide.getHigh(), 0);
    product =
        arith::SelectOp::create(builder, isExact, wide.getLow(), getIndex(-1));
  }
  Value holds = known ? isAtMost(product, kMaxCount / known) : getFlag(true);
  if (unknown.size() > 1 || known == 0)
    for (Value factor : unknown)
      holds = builder.createOrFold<arith::AndIOp>(isAtMost(factor, kMaxCount),
                                                  holds);
  return holds;
}
