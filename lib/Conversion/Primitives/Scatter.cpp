//===- Scatter.cpp - Lowering of the scatter primitives -------------------===//

#include "Conversion/Primitives/Indexing.h"
#include "VmapDialect/IR/ScatterOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace mlir::vmap;

/// Divides without the two cases that trap on integers.
static Scalar divide(const Scalar &x, const Scalar &divisor) {
  if (isFloat(x))
    return x / divisor;
  Scalar negates = divisor == -1;
  Scalar quotient = x / select(negates | (divisor == 0), 1, divisor);
  return select(negates, -x, quotient);
}

static Scalar combine(StringRef reduction, const Scalar &x,
                      const Scalar &update) {
  if (reduction == "add" || reduction == "sum")
    return x + update;
  if (reduction == "sub")
    return x - update;
  if (reduction == "mul" || reduction == "prod")
    return x * update;
  if (reduction == "div")
    return divide(x, update);
  if (reduction == "max")
    return max(x, update);
  return reduction == "min" ? min(x, update) : update;
}

template <typename OpT>
static Value lowerWithLayout(OpT op, Lowering &b, const IndexLayout &layout) {
  return createScatter(
      b, layout, op.getBatchRank(),
      b.broadcast(op.getInput(), b.getResultSizes()), op.getIndices(),
      op.getUpdates(),
      [&](Scalar x, Scalar update) {
        return combine(op.getReduction(), x, update);
      },
      /*accumulates=*/
      !llvm::is_contained({"none", "max", "min"}, op.getReduction()));
}

static Value lowerScatter(ScatterOp op, Lowering &b) {
  return lowerWithLayout(
      op, b,
      IndexLayout::slicesAlongAxis(getRank(op.getInput()) - op.getBatchRank(),
                                   getRank(op.getIndices()) - op.getBatchRank(),
                                   op.getAxis()));
}

static Value lowerScatterNd(ScatterNdOp op, Lowering &b) {
  return lowerWithLayout(
      op, b,
      IndexLayout::slicesAtTuples(
          op.getIndices().getType().getShape().drop_front(op.getBatchRank())));
}

static Value lowerScatterElements(ScatterElementsOp op, Lowering &b) {
  return lowerWithLayout(
      op, b,
      IndexLayout::elementsAlongAxis(getRank(op.getInput()) - op.getBatchRank(),
                                     op.getAxis()));
}

/// Returns the lowest or the highest finite value of `type`, as a literal.
static Scalar getFiniteLimit(Type type, bool isLowest) {
  if (auto real = dyn_cast<FloatType>(type))
    return FloatAttr::getValueAsDouble(
        APFloat::getLargest(real.getFloatSemantics(), isLowest));
  unsigned width = type.getIntOrFloatBitWidth();
  return isLowest ? llvm::minIntN(width) : llvm::maxIntN(width);
}

static Value lowerSegmentReduce(SegmentReduceOp op, Lowering &b) {
  StringRef reduction = op.getReduction();
  Type type = op.getType().getElementType();
  Scalar initial = reduction == "prod" ? 1 : 0;
  if (reduction == "max" || reduction == "min")
    initial = getFiniteLimit(type, /*isLowest=*/reduction == "max");

  int64_t batchRank = op.getBatchRank();
  auto layout = IndexLayout::slicesAlongAxis(
      getRank(op) - batchRank, getRank(op.getSegmentIds()) - batchRank,
      /*axis=*/0);
  layout.wraps = false;
  return createScatter(
      b, layout, batchRank,
      createFilled(b, b.getResultSizes(), initial, getComputeType(type)),
      op.getSegmentIds(), op.getInput(),
      [&](Scalar total, Scalar x) { return combine(reduction, total, x); });
}

// Each n-gram of the sequence that starts as the next one would bans its last
// token.
static Value lowerNoRepeatNgram(NoRepeatNgramOp op, Lowering &b) {
  Value tokens = op.getTokens();
  int64_t prefixSize = op.getNgramSize() - 1;
  Sizes sizes = getSizes(b, tokens);
  Scalar numNgrams = max(b.wrap(sizes.back()) - prefixSize, 0);
  std::optional<int64_t> length = getConstantIntValue(sizes.back());
  sizes.back() = numNgrams.getValue();
  if (length)
    sizes.back() = b.getIndexAttr(std::max<int64_t>(*length - prefixSize, 0));

  Type i64 = b.getI64Type();
  auto findBanned = [&](ArrayRef<Scalar> beam, ArrayRef<Scalar> start) {
    auto read = [&](Scalar position) {
      return b.extract(tokens, beam, position).to(i64);
    };
    Scalar token = read(start[0] + prefixSize);
    Scalar isBanned =
        b.loop(0, prefixSize, token >= 0,
               [&](Scalar i, ArrayRef<Scalar> all) -> Scalars {
                 Scalar earlier = read(start[0] + i);
                 return {all[0] & (earlier == read(numNgrams + i))};
               })[0];
    return select(isBanned, token, kOutOfRange);
  };
  int64_t numLeading = sizes.size() - 1;
  Value banned = generateBatched(b, sizes, i64, numLeading, findBanned);

  Type type = op.getType().getElementType();
  Value lowest = createFilled(b, Sizes(numLeading, b.getIndexAttr(1)),
                              getFiniteLimit(type, /*isLowest=*/true), type);
  return ScatterOp::create(b, op.getLogProbs(), banned, lowest, /*axis=*/0,
                           "none", /*batch_rank=*/numLeading);
}

void vmap::populateScatterLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerScatter);
  addLowering(patterns, lowerScatterNd);
  addLowering(patterns, lowerScatterElements);
  addLowering(patterns, lowerSegmentReduce);
  addLowering(patterns, lowerNoRepeatNgram);
}
