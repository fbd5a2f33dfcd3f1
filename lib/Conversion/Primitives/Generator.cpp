//===- Generator.cpp - The counter-based random generator -----------------===//

#include "Conversion/Primitives/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

static Scalar shiftLeft(Scalar x, int64_t count) {
  return Scalar::apply<arith::ShLIOp>(x, count);
}

static Scalar shiftRight(Scalar x, int64_t count) {
  return Scalar::apply<arith::ShRUIOp>(x, count);
}

Key Key::derive(Scalar counter) const {
  constexpr int64_t parity = 0x1BD11BDA;
  constexpr int rotations[2][4] = {{13, 15, 26, 6}, {17, 29, 16, 24}};
  const Scalar schedule[3] = {high, low, high ^ low ^ parity};

  Scalar x = shiftRight(counter, 32).to(high.getType()) + high;
  Scalar y = counter.to(high.getType()) + low;
  for (int group = 1; group <= 5; ++group) {
    for (int rotation : rotations[(group - 1) % 2]) {
      x = x + y;
      y = (shiftLeft(y, rotation) | shiftRight(y, 32 - rotation)) ^ x;
    }
    x = x + schedule[group % 3];
    y = y + schedule[(group + 1) % 3] + group;
  }
  return {x, y};
}

static Scalar concatenate(const Key &words) {
  Type i64 = words.high.getBuilder().getI64Type();
  return shiftLeft(words.high.to(i64), 32) | (words.low.to(i64) & UINT32_MAX);
}

Scalar Key::drawUniform(Scalar counter, Type type) const {
  Key words = derive(counter);
  Scalar bits = type.isF64() ? concatenate(words) : words.high ^ words.low;
  int digits = static_cast<int>(cast<FloatType>(type).getFPMantissaWidth()) - 1;
  Scalar top =
      shiftRight(bits, bits.getType().getIntOrFloatBitWidth() - digits);
  return top.to(getComputeType(type)) * std::ldexp(1.0, -digits);
}

// Reads random bits as a fraction, and takes the integer part of its product
// with the bound.
Scalar Key::drawBelow(Scalar counter, Scalar bound, bool isWide) const {
  ImplicitLocOpBuilder &builder = high.getBuilder();
  auto multiply = [&](const Key &words) {
    return arith::MulUIExtendedOp::create(
        builder, concatenate(words).getValue(),
        bound.materialize(builder, builder.getI64Type()));
  };
  if (!isWide)
    return {builder, multiply(derive(counter)).getHigh()};

  arith::MulUIExtendedOp leading = multiply(derive(2 * counter));
  arith::MulUIExtendedOp trailing = multiply(derive(2 * counter + 1));
  Scalar sum =
      Scalar(builder, leading.getLow()) + Scalar(builder, trailing.getHigh());
  Scalar carry(builder,
               arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                     sum.getValue(), leading.getLow()));
  return Scalar(builder, leading.getHigh()) + carry.to(builder.getI64Type());
}

/// Returns one of the two words of each key.
static Value getWords(Lowering &b, Value keys, int64_t word) {
  Sizes sizes = getSizes(b, keys);
  Sizes offsets(sizes.size(), b.getIndexAttr(0));
  offsets.back() = b.getIndexAttr(word);
  sizes.back() = b.getIndexAttr(1);
  Value slice = tensor::ExtractSliceOp::create(
      b, keys, offsets, sizes, Sizes(sizes.size(), b.getIndexAttr(1)));
  return dropUnitAxes(b, slice, getRank(keys) - 1);
}

Value vmap::draw(Lowering &b, Value keys, ArrayRef<OpFoldResult> sizes,
                 ValueRange parameters, DrawFn fn) {
  int64_t batchRank = getRank(keys) - 1;
  int64_t rank = static_cast<int64_t>(sizes.size());
  Values inputs = {getWords(b, keys, 0), getWords(b, keys, 1)};
  llvm::append_range(inputs, parameters);
  for (Value &input : inputs)
    input = alignExamples(b, input, batchRank, batchRank + rank);
  inputs.push_back(b.generate(sizes, [&](ArrayRef<Scalar>) {
    return Scalars{getPosition(b, llvm::to_vector(llvm::seq(rank)), sizes)};
  })[0]);

  return b.mapAll(inputs, [&](ArrayRef<Scalar> elements) {
    return Scalars{fn({elements[0], elements[1]}, elements.back(),
                      elements.drop_front(2).drop_back())};
  })[0];
}
