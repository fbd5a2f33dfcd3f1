//===- Matrix.cpp - Lowering diagonals and bands of matrices --------------===//

#include "Conversion/Primitives/Indexing.h"
#include "Conversion/Primitives/Utils.h"
#include "IR/Band.h"
#include "VmapDialect/IR/MatrixOps.h"

using namespace mlir;
using namespace mlir::vmap;

static Value lowerDiag(DiagOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank(), rank = getRank(op.getInput());
  Value rows = insertUnitAxes(b, op.getInput(),
                              llvm::to_vector(llvm::seq(rank, getRank(op))));
  return b.map(b.broadcast(rows, b.getResultSizes()), [&](Scalar x) {
    for (int64_t axis : llvm::seq(batchRank, rank)) {
      Scalar row = b.index(axis);
      x = select(row == b.index(axis + rank - batchRank), x, 0);
    }
    return x;
  });
}

/// Returns the diagonal of the current element, in an op on matrices of `rank`.
static Scalar getDiagonal(Lowering &b, int64_t rank) {
  Scalar column = b.index(rank - 1);
  return column - b.index(rank - 2);
}

static Value lowerBandPart(BandPartOp op, Lowering &b) {
  int64_t rank = getRank(op);
  auto align = [&](Value x) {
    return alignExamples(b, x, op.getBatchRank(), rank);
  };
  return b.map({op.getInput(), align(op.getLower()), align(op.getUpper())},
               [&](Scalar x, Scalar lower, Scalar upper) {
                 Scalar diagonal = getDiagonal(b, rank);
                 Scalar limit = select(diagonal < 0, lower.to(b.getIndexType()),
                                       upper.to(b.getIndexType()));
                 Scalar isInside = abs(diagonal) <= limit;
                 return select(isInside | (limit < 0), x, 0);
               });
}

//===----------------------------------------------------------------------===//
// Packed diagonals
//===----------------------------------------------------------------------===//

namespace {
/// Where the diagonals of a band lie once they are packed.
class Packing {
public:
  /// The last two of `sizes` are those of a matrix.
  Packing(Lowering &b, const Band &band, ArrayRef<OpFoldResult> sizes)
      : band(band), rows(b.wrap(sizes.drop_back().back())),
        columns(b.wrap(sizes.back())),
        longest(getLeast(band.getSkippedRows(), band.getSkippedColumns())) {}

  Scalar getLongest() const { return longest; }
  Scalar getLength(Scalar diagonal) const {
    Scalar skippedRows = max(-diagonal, 0);
    return getLeast(skippedRows, max(diagonal, 0));
  }
  /// Returns the amount of padding in front of `diagonal`.
  Scalar getStart(Scalar diagonal) const {
    Scalar spare = longest - getLength(diagonal);
    return select(diagonal > 0, spare * band.alignsUpperRight,
                  spare * band.alignsLowerRight);
  }

private:
  Scalar getLeast(Scalar skippedRows, Scalar skippedColumns) const {
    Scalar height = rows - skippedRows;
    return min(height, columns - skippedColumns);
  }

  Band band;
  Scalar rows, columns, longest;
};
} // namespace

static Value lowerDiagPart(MatrixDiagPartOp op, Lowering &b) {
  Band band = Band::get(op);
  Packing packing(b, band, getSizes(b, op.getInput()));
  Sizes sizes = b.getResultSizes();
  if (!sizes.back())
    sizes.back() = packing.getLongest().getValue();
  // Every diagonal of the band has a first element.
  auto read = [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
    Scalar diagonal = b.constant(band.high, b.getIndexType());
    if (band.getPackedRank() == 2)
      diagonal = diagonal - at.drop_back().back();
    Scalar step = at.back() - packing.getStart(diagonal);
    Scalar isInside = step < packing.getLength(diagonal);
    isInside = isInside & (step >= 0);
    step = select(isInside, step, 0);
    Scalars element(at.drop_back(band.getPackedRank()));
    element.append({step + max(-diagonal, 0), step + max(diagonal, 0)});
    Scalar x = b.extract(op.getInput(), batch, element);
    return select(isInside, x,
                  op.getPadding() ? b.extract(op.getPadding(), batch, {}) : 0);
  };
  return generateBatched(b, sizes, op.getType().getElementType(),
                         op.getBatchRank(), read);
}

/// Returns `background`, which broadcasts to the result, with the op's
/// diagonals in their places.
template <typename OpT>
static Value unpack(OpT op, Lowering &b, Value background) {
  Band band = Band::get(op);
  Sizes sizes = b.getResultSizes();
  Packing packing(b, band, sizes);
  return b.map(b.broadcast(background, sizes), [&](Scalar x) {
    Scalars at;
    for (size_t loop : llvm::seq(sizes.size()))
      at.push_back(b.index(loop));
    Scalar column = at.pop_back_val(), row = at.pop_back_val();
    Scalar diagonal = clamp(column - row, band.low, band.high);
    Scalar isInside = diagonal == column - row;
    if (band.getPackedRank() == 2)
      at.push_back(band.high - diagonal);
    Scalar start = packing.getStart(diagonal);
    at.push_back(select(isInside, start + min(row, column), 0));
    Scalar given =
        b.extract(op.getDiagonals(), ArrayRef(at).take_front(op.getBatchRank()),
                  ArrayRef(at).drop_front(op.getBatchRank()));
    return select(isInside, given, x);
  });
}

static Value lowerSetDiag(MatrixSetDiagOp op, Lowering &b) {
  return unpack(op, b, op.getInput());
}

static Value lowerMatrixDiag(MatrixDiagOp op, Lowering &b) {
  return unpack(op, b,
                op.getPadding() ? alignExamples(b, op.getPadding(),
                                                op.getBatchRank(), getRank(op))
                                : createFilled(b, b.getResultSizes(), 0,
                                               op.getType().getElementType()));
}

void vmap::populateMatrixLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerDiag);
  addLowering(patterns, lowerBandPart);
  addLowering(patterns, lowerDiagPart);
  addLowering(patterns, lowerSetDiag);
  addLowering(patterns, lowerMatrixDiag);
}
