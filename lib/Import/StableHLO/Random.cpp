//===- Random.cpp - StableHLO's random bits -------------------------------===//
//
// The generators are Threefry-2x32-20 and Philox-4x32-10 (Salmon et al., 2011).
// Which counter and which word an element gets is not specified, and is as in
// XLA, so that jax.random gives the same bits.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Draws.h"
#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// Returns the low and the high word of an i64.
static Scalars split(Scalar x) {
  Type word = x.getBuilder().getI32Type();
  return {x.to(word), Scalar::apply<arith::ShRUIOp>(x, 32).to(word)};
}

static Scalar extend(Scalar word) {
  return Numbers(word.getType(), /*forceUnsigned=*/true)
      .convert(word, word.getBuilder().getI64Type());
}

static Scalar join(Scalar low, Scalar high) {
  return extend(low) | Scalar::apply<arith::ShLIOp>(extend(high), 32);
}

static Scalars threefry(Scalars keys, Scalars x) {
  static constexpr int rotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
  keys.push_back(keys[0] ^ keys[1] ^ 0x1BD11BDA);
  x = {x[0] + keys[0], x[1] + keys[1]};
  for (int round = 1; round <= 20; ++round) {
    int by = rotations[(round - 1) % 8], injection = round / 4;
    x[0] = x[0] + x[1];
    x[1] = x[0] ^ (Scalar::apply<arith::ShLIOp>(x[1], by) |
                   Scalar::apply<arith::ShRUIOp>(x[1], 32 - by));
    if (round % 4 == 0)
      x = {x[0] + keys[injection % 3],
           x[1] + keys[(injection + 1) % 3] + injection};
  }
  return x;
}

static Scalars philox(Scalar key, ArrayRef<Scalar> counter) {
  Scalars keys = split(key), x = split(counter[0]);
  x.append(split(counter[1]));
  for (int round = 0; round < 10; ++round) {
    Scalars first = split(extend(x[0]) * 0xD2511F53);
    Scalars second = split(extend(x[2]) * 0xCD9E8D57);
    x = {second[1] ^ x[1] ^ keys[0], second[0], first[1] ^ x[3] ^ keys[1],
         first[0]};
    keys = {keys[0] + 0x9E3779B9, keys[1] + 0xBB67AE85};
  }
  return x;
}

/// Adds an index to a counter of two i64s.
static Scalars advance(ArrayRef<Scalar> counter, Scalar steps) {
  Type type = counter[0].getType();
  Scalar low = counter[0] + steps.to(type);
  Scalar carry =
      Numbers(type, /*forceUnsigned=*/true).isGreater(counter[0], low);
  return {low, counter[1] + carry.to(type)};
}

namespace {
/// A tensor of words, of which each counter gives a few that are neighbours on
/// one axis.
struct Draw {
  /// Returns the words, and how many counters they take.
  std::pair<Value, Scalar> build(Importer &b,
                                 function_ref<Scalars(Scalar)> generate) const;

  Sizes sizes;
  int64_t axis;
  int64_t perCounter;
};
} // namespace

std::pair<Value, Scalar>
Draw::build(Importer &b, function_ref<Scalars(Scalar)> generate) const {
  Sizes counters = sizes;
  counters[axis] =
      b.fold((b.wrap(sizes[axis]) + (perCounter - 1)) / perCounter);
  Scalar count = b.constant(1, b.getIndexType());
  for (OpFoldResult size : counters)
    count = count * b.wrap(size);
  Values words = b.generate(counters, [&](ArrayRef<Scalar> position) {
    Scalar offset = b.constant(0, b.getIndexType());
    for (auto [index, size] : llvm::zip_equal(position, counters))
      offset = offset * b.wrap(size) + index;
    return generate(offset);
  });
  if (perCounter == 1)
    return {words[0], count};
  for (Value &word : words)
    word = insertUnitAxes(b, word, axis + 1);
  Value all = mergeAxes(b, tensor::ConcatOp::create(b, axis + 1, words), axis);
  return {takeFront(b, all, axis, sizes[axis]), count};
}

/// Returns the first axis of even extent, or else the first of the longest.
static int64_t chooseHalvedAxis(HloOp op, ArrayRef<OpFoldResult> sizes) {
  Ints extents;
  for (OpFoldResult size : sizes) {
    std::optional<int64_t> extent = getConstantIntValue(size);
    op.check(extent || sizes.size() == 1,
             "the order of Threefry's words needs a static shape");
    if (extent.value_or(0) % 2 == 0)
      return extents.size();
    extents.push_back(*extent);
  }
  return llvm::max_element(extents) - extents.begin();
}

// The state is a key and a counter. Philox's counter has a high half too, which
// is the key if the state has no room for it.
static Values buildBits(HloOp op, ArrayRef<OpFoldResult> sizes) {
  Importer &b = op.getBuilder();
  bool isThreefry = op.getEnum("rng_algorithm", {"DEFAULT", "PHILOX",
                                                 "THREE_FRY"}) == "THREE_FRY";
  RankedTensorType stateType = getTensorType(op[0]);
  op.checkKind(op->getResult(1), kInteger | kFloat);
  op.checkKind(op[0], kUnsigned);
  op.checkSigns(stateType);
  if (!op.check(
          stateType.getRank() == 1 &&
              stateType.getElementType().isInteger(64) &&
              (stateType.getDimSize(0) == 2 ||
               (stateType.getDimSize(0) == 3 && !isThreefry)),
          "its state must be two integers of 64 bits, or for Philox three"))
    return {};
  Scalars state = readElements(b, op.read(0));
  Scalars counter = {state[1], state[2 % state.size()]};
  Type drawn = Numbers(op.getType(1)).getType();
  Type type = b.getIntegerType(drawn.getIntOrFloatBitWidth());
  bool isWide = type.isInteger(64);

  Scalar total = b.constant(1, b.getIndexType());
  for (OpFoldResult size : sizes)
    total = total * b.wrap(size);
  Draw draw = {{op.getExtent(total)}, 0, (isThreefry ? 2 : 4) >> isWide};
  if (isThreefry && !isWide && !sizes.empty())
    draw = {Sizes(sizes), chooseHalvedAxis(op, sizes), 2};
  if (op.failed())
    return {};
  auto [words, count] = draw.build(b, [&](Scalar offset) {
    Scalars now = advance(counter, offset), elements;
    Scalars x = isThreefry ? threefry(split(state[0]), split(now[0]))
                           : philox(state[0], now);
    for (size_t i = 0; i < x.size(); i += 1 + isWide)
      elements.push_back(
          bitcast(b, isWide ? join(x[i], x[i + 1]) : x[i].to(type), drawn));
    return elements;
  });

  llvm::copy(ArrayRef(advance(counter, count)).take_front(state.size() - 1),
             state.begin() + 1);
  return {tensor::FromElementsOp::create(b, getValues(state)),
          reshape(b, words, sizes)};
}

// The operands are the two words of the keys, and the two of the counters.
static Values convertThreefryCall(HloOp op, Importer &b) {
  op.checkSameElements(op.getOperands());
  if (!op.checkKind(op[0],
                    getElementTypeOrSelf(op[0]).isInteger(32) ? kInteger : 0) ||
      !op.checkSameShapes(op.getOperands()))
    return {};
  Type word = b.getI32Type();
  return mapElements(
      b, {op.read(0), op.read(1), op.read(2), op.read(3)}, {word, word},
      [](ArrayRef<Scalar> x) { return threefry({x[0], x[1]}, {x[2], x[3]}); });
}

/// Returns a multiple of the epsilon of `type`, f32 or f64, in [0, 1).
static Scalar toUnitInterval(Scalar bits, FloatType type) {
  int precision = static_cast<int>(type.getFPMantissaWidth());
  return Scalar::apply<arith::ShRUIOp>(bits, 64 - precision).to(type) *
         std::ldexp(1.0, -precision);
}

/// The low bound plus the high half of the bits times the width of the range.
static Scalar drawInteger(Importer &b, Numbers numbers, Scalar bits, Scalar low,
                          Scalar high) {
  Scalar start = numbers.convert(low, bits.getType());
  Scalar width = numbers.convert(high, bits.getType()) - start;
  Value step =
      arith::MulUIExtendedOp::create(b, bits.getValue(), width.getValue())
          .getHigh();
  return (start + b.wrap(step)).to(low.getType());
}

// The operands after the shape count the trips of loops, as Draws.h describes.
static Value convertRng(HloOp op, Importer &b) {
  bool isNormal =
      op.getEnum("rng_distribution", {"UNIFORM", "NORMAL"}) == "NORMAL";
  op.checkKind(op[0], isNormal ? kFloat : kBits | kFloat);
  op.checkSameElements({op[0], op[1], op->getResult(0)});
  op.checkRank(op[0], 0);
  op.checkRank(op[1], 0);
  Sizes sizes = op.readSizes(op[2]);
  Type i64 = b.getI64Type();
  Scalars key = split(b.constant(op.getInt(kDrawNumber), i64));
  for (Value trip : op.getOperands().drop_front(3))
    key = threefry(key, split(op.readIndices(trip, {})[0].to(i64)));
  Scalar total = b.constant(1, b.getIndexType());
  for (OpFoldResult size : sizes)
    total = total * b.wrap(size);
  OpFoldResult count = op.getExtent(total);
  if (op.failed())
    return {};

  Numbers numbers(op[0]);
  Type type = numbers.getType();
  FloatType wide = type.isF64() ? b.getF64Type() : b.getF32Type();
  Scalar first = readOnly(b, op.read(0)), second = readOnly(b, op.read(1));
  auto drawBits = [&](Scalar counter) {
    Scalars words = threefry(key, split(counter.to(i64)));
    return join(words[0], words[1]);
  };
  Value flat = b.generate(count, [&](ArrayRef<Scalar> position) -> Scalars {
    Scalar bits = drawBits(position[0]);
    if (!numbers.isFloat())
      return {drawInteger(b, numbers, bits, first, second)};
    Scalar u = toUnitInterval(bits, wide), x = first.to(wide),
           y = second.to(wide);
    if (isNormal) {
      Scalar turn = toUnitInterval(drawBits(~position[0]), wide);
      Scalar cosine = (2 * llvm::numbers::pi * turn).apply<math::CosOp>();
      return {(x + y * sqrt(-2 * log(1 - u)) * cosine).to(type)};
    }
    // The width of the range may overflow, and rounding may leave it.
    Scalar drawn = (x * (1 - u) + y * u).to(type), rounded = drawn.to(wide);
    return {select((rounded >= x) & (rounded < y), drawn, first)};
  })[0];
  return reshape(b, flat, sizes);
}

void hlo::addRandom(Catalog &catalog) {
  catalog.add("@cu_threefry2x32_ffi", {4, 2}, convertThreefryCall);
  catalog.add("stablehlo.rng_bit_generator", {1, 2}, [](HloOp op, Importer &) {
    return buildBits(op, op.getStaticSizes(1));
  });
  catalog.add("@stablehlo.dynamic_rng_bit_generator", {2, 2},
              [](HloOp op, Importer &) {
                return buildBits(op, op.readSizes(op[1], 1));
              });
  catalog.add("stablehlo.rng", {Arity::atLeast(3)}, convertRng);
}
