//===- Linear.cpp - Lowering of the linear primitives ---------------------===//

#include "Conversion/Primitives/Alignment.h"
#include "IR/DataFormat.h"
#include "VmapDialect/IR/LinearOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;

static Value add(Lowering &b, Value lhs, Value rhs) {
  return b.map({lhs, rhs}, [](Scalar x, Scalar y) { return x + y; });
}

static Value createZeros(Lowering &b, ArrayRef<OpFoldResult> sizes,
                         Value operand) {
  Type type = getComputeType(getTensorType(operand).getElementType());
  return createFilled(b, sizes, b.constant(0, type).getValue());
}

//===----------------------------------------------------------------------===//
// Matrix products
//===----------------------------------------------------------------------===//

namespace {
/// An operand of a contraction, and the loop that runs along each of its axes.
struct Factor {
  Value tensor;
  SmallVector<int64_t> loops;
};
} // namespace

/// Sums the product of `factors` over the loop `rank`; the loops before it are
/// the axes of the result. A factor loses the axes along which it stretches, so
/// a shared matrix takes part in one large product and is never copied.
static Value contract(Lowering &b, ArrayRef<Factor> factors, int64_t rank) {
  OpFoldResult one = b.getIndexAttr(1);
  Sizes sizes(rank, one);
  for (const Factor &factor : factors)
    for (auto [axis, loop] : llvm::enumerate(factor.loops))
      if (loop < rank && getTensorType(factor.tensor).getDimSize(axis) != 1 &&
          (sizes[loop] == one || isa<Value>(sizes[loop])))
        sizes[loop] = getSize(b, factor.tensor, axis);

  Values inputs;
  SmallVector<AffineMap> maps;
  for (const Factor &factor : factors) {
    SmallVector<int64_t> stretched;
    SmallVector<AffineExpr> indices;
    for (auto [axis, loop] : llvm::enumerate(factor.loops)) {
      if (loop < rank && getTensorType(factor.tensor).getDimSize(axis) == 1 &&
          sizes[loop] != one)
        stretched.push_back(axis);
      else
        indices.push_back(b.getAffineDimExpr(loop));
    }
    inputs.push_back(dropUnitAxes(b, factor.tensor, stretched));
    maps.push_back(AffineMap::get(rank + 1, 0, indices, b.getContext()));
  }
  maps.push_back(b.getMultiDimIdentityMap(rank + 1).dropResult(rank));

  Value zeros = createZeros(b, sizes, inputs.front());
  return linalg::ContractOp::create(b, zeros.getType(), inputs, zeros,
                                    b.getAffineMapArrayAttr(maps))
      .getResult(0);
}

/// NumPy's matmul, after `batchRank` batch axes.
static Value multiply(Lowering &b, int64_t batchRank, Value lhs, Value rhs,
                      bool transposeLhs, bool transposeRhs) {
  auto isMatrix = [&](Value operand) {
    return getRank(operand) > batchRank + 1;
  };
  auto countStackAxes = [&](Value operand) {
    return std::max<int64_t>(getRank(operand) - batchRank - 2, 0);
  };
  int64_t stackEnd =
      batchRank + std::max(countStackAxes(lhs), countStackAxes(rhs));
  int64_t rank = stackEnd + isMatrix(lhs) + isMatrix(rhs);

  auto describe = [&](Value operand, int64_t freeLoop, bool sumsOverLast) {
    SmallVector<int64_t> loops = getAxisRange(0, batchRank);
    loops.append(getAxisRange(stackEnd - countStackAxes(operand), stackEnd));
    loops.push_back(rank);
    if (isMatrix(operand))
      loops.insert(loops.end() - sumsOverLast, freeLoop);
    return Factor{operand, loops};
  };
  return contract(b,
                  {describe(lhs, stackEnd, !transposeLhs),
                   describe(rhs, rank - 1, transposeRhs)},
                  rank);
}

static Value lowerMatmul(MatmulOp op, Lowering &b) {
  return multiply(b, op.getBatchRank(), op.getA(), op.getB(),
                  op.getTransposeA(), op.getTransposeB());
}

static Value lowerDense(DenseOp op, Lowering &b) {
  Value product = multiply(b, op.getBatchRank(), op.getInput(), op.getWeight(),
                           /*transposeLhs=*/false, /*transposeRhs=*/true);
  if (!op.getBias())
    return product;
  return add(
      b, product,
      alignExamples(b, op.getBias(), op.getBatchRank(), getRank(product)));
}

//===----------------------------------------------------------------------===//
// Biases
//===----------------------------------------------------------------------===//

/// Returns the axes of one example of `tensor` that do not hold its channels.
template <typename OpT>
static SmallVector<int64_t> getOtherAxes(OpT op, Value tensor) {
  int64_t rank = getRank(tensor), batchRank = op.getBatchRank();
  return getAxisRange(batchRank, rank,
                      getChannelAxis(op.getDataFormat(), rank, batchRank));
}

static Value lowerBiasAdd(BiasAddOp op, Lowering &b) {
  return add(b, op.getInput(),
             insertUnitAxes(b, op.getBias(), getOtherAxes(op, op.getInput())));
}

static Value lowerBiasAddGrad(BiasAddGradOp op, Lowering &b) {
  return b.sum(op.getGrad(), getOtherAxes(op, op.getGrad()));
}

//===----------------------------------------------------------------------===//
// Pairwise distances
//===----------------------------------------------------------------------===//

/// Returns the two rows of each of the `numPairs` pairs of `numRows` rows.
static Values listPairs(Lowering &b, Scalar numRows, OpFoldResult numPairs) {
  Scalar lastPair = b.wrap(numPairs) - 1;
  return b.generate(numPairs, [&](ArrayRef<Scalar> pair) {
    // Counted from the end, the pairs with one first row form runs of 1, 2, 3,
    // ... In f64 the root is exact enough for any result that fits in memory.
    Scalar fromEnd = lastPair - pair[0];
    Scalar root = sqrt((8 * fromEnd + 1).to(b.getF64Type()));
    Scalar run = (root.to(b.getIndexType()) - 1) / 2;
    Scalar inRun = fromEnd - run * (run + 1) / 2;
    return Scalars{numRows - 2 - run, numRows - 1 - inRun};
  });
}

/// Adds the difference `d` to what the p-norm has gathered so far.
static Scalar accumulateNorm(Scalar total, Scalar d, double p) {
  if (p == 0)
    return total + sign(abs(d));
  if (p == 1)
    return total + abs(d);
  if (p == 2)
    return total + d * d;
  return std::isinf(p) ? max(total, abs(d)) : total + pow(abs(d), p);
}

/// Turns what accumulateNorm has gathered into the norms.
static Value finishNorms(Lowering &b, Value totals, double p) {
  if (p == 0 || p == 1 || std::isinf(p))
    return totals;
  return b.map(totals,
               [&](Scalar t) { return p == 2 ? sqrt(t) : pow(t, 1 / p); });
}

static Value lowerPdist(PdistOp op, Lowering &b) {
  Value input = op.getInput();
  int64_t pairLoop = op.getBatchRank();
  double p = op.getP();
  Sizes sizes = b.getResultSizes();
  Values inputs =
      listPairs(b, b.wrap(getSize(b, input, pairLoop)), sizes.back());
  inputs.push_back(createIndices(b, getSize(b, input, pairLoop + 1)));

  AffineMap loops = b.getMultiDimIdentityMap(pairLoop + 2);
  AffineMap pairs = loops.getSliceMap(pairLoop, 1);
  Value totals = b.structured(
      inputs, createZeros(b, sizes, input),
      {pairs, pairs, loops.getMinorSubMap(1), loops.dropResult(pairLoop + 1)},
      [&](ArrayRef<Scalar> scalars) {
        Scalar column = scalars[2], total = scalars[3];
        Scalars batch;
        for (int64_t loop : llvm::seq(pairLoop))
          batch.push_back(b.index(loop));
        Scalar x = b.extract(input, batch, {scalars[0], column});
        Scalar y = b.extract(input, batch, {scalars[1], column});
        return Scalars{accumulateNorm(total, x - y, p)};
      })[0];
  return finishNorms(b, totals, p);
}

/// Returns `x` as [..., P, 1, M] and `y` as [..., 1, R, M].
template <typename OpT>
static Values pairRows(OpT op, Lowering &b) {
  int64_t rank = getRank(op);
  auto align = [&](Value rows, int64_t axis) {
    return insertUnitAxes(b, alignExamples(b, rows, op.getBatchRank(), rank),
                          axis);
  };
  return {align(op.getX(), rank - 1), align(op.getY(), rank - 2)};
}

static Value measureDistances(Lowering &b, ValueRange rows, double p,
                              bool keepAxes) {
  Value totals =
      b.reduce(rows, -1, keepAxes, 0, [&](Scalar total, Scalar x, Scalar y) {
        return accumulateNorm(total, x - y, p);
      });
  return finishNorms(b, totals, p);
}

static Value lowerCdist(CdistOp op, Lowering &b) {
  return measureDistances(b, pairRows(op, b), op.getP(), /*keepAxes=*/false);
}

/// Returns the derivative of the `p`-`norm` by one of its differences.
static Scalar differentiateNorm(Scalar d, Scalar norm, double p) {
  if (p == 1)
    return sign(d);
  if (std::isinf(p))
    return select(abs(d) < norm, 0, sign(d));
  Scalar ratio = d / norm;
  if (p != 2)
    ratio = sign(d) * pow(abs(d) / norm, p - 1);
  Scalar isFlat = d == 0;
  return select(isFlat | (norm == 0), 0, ratio);
}

// The distances are measured again: once rounded to f16, none would equal its
// largest difference.
static Value lowerCdistGrad(CdistGradOp op, Lowering &b) {
  double p = op.getP();
  if (p == 0)
    return createZeros(b, b.getResultSizes(), op.getX());
  Values inputs = pairRows(op, b);
  inputs.push_back(measureDistances(b, inputs, p, /*keepAxes=*/true));
  inputs.push_back(insertUnitAxes(b, op.getGrad(), getRank(op)));
  return b.sum(inputs, -2, /*keepAxes=*/false,
               [&](Scalar x, Scalar y, Scalar norm, Scalar grad) {
                 return grad * differentiateNorm(x - y, norm, p);
               });
}

void vmap::populateLinearLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerMatmul);
  addLowering(patterns, lowerDense);
  addLowering(patterns, lowerBiasAdd);
  addLowering(patterns, lowerBiasAddGrad);
  addLowering(patterns, lowerPdist);
  addLowering(patterns, lowerCdist);
  addLowering(patterns, lowerCdistGrad);
}
