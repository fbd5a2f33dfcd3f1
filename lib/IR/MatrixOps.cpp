//===- MatrixOps.cpp - Diagonals and bands of matrices --------------------===//

#include "VmapDialect/IR/MatrixOps.h"

#include "IR/Band.h"
#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/MatrixOps.cpp.inc"

void vmap::registerMatrixOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/MatrixOps.cpp.inc"
      >();
}

LogicalResult DiagOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput();
  Shape shape = input.shape;
  shape.append(input.shape);
  return infer.addResult(shape, input.elementType);
}

LogicalResult BandPartOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 2, "the input")) ||
      failed(infer.requireRank(op.getLower(), 0, "lower")) ||
      failed(infer.requireRank(op.getUpper(), 0, "upper")))
    return failure();
  return infer.addResult(op.getInput());
}

//===----------------------------------------------------------------------===//
// Packed diagonals
//===----------------------------------------------------------------------===//

/// Takes the batch axes off the operands of `op`, and returns its band.
template <typename Shapes>
static FailureOr<Band> inferBand(ShapeInference &infer, Shapes &op) {
  constexpr int64_t limit = int64_t(1) << 60;
  Band band = Band::get(op);
  if (op.getK() &&
      (op.getK()->empty() || op.getK()->size() > 2 || band.low > band.high))
    return infer.emitError()
           << "k must be one diagonal, or the lowest and the highest";
  if (band.low < -limit || band.high > limit)
    return infer.emitError() << "k must lie between -2^60 and 2^60";
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return band;
}

/// Even an empty matrix has a main diagonal.
static LogicalResult requireInside(ShapeInference &infer, const Band &band,
                                   Extent rows, Extent columns) {
  auto reaches = [&](Extent extent, int64_t distance) {
    return distance <= 0 ||
           succeeded(infer.requireAtLeast(
               extent, infer.getConstant(distance + 1),
               "the matrix must have each of the diagonals k"));
  };
  return success(reaches(rows, -band.low) && reaches(columns, band.high));
}

static bool areConstant(Extent lhs, Extent rhs) {
  return isa<AffineConstantExpr>(lhs) && isa<AffineConstantExpr>(rhs);
}

/// Returns the length of the longest diagonal.
static Extent inferLength(ShapeInference &infer, const Band &band, Extent rows,
                          Extent columns) {
  rows = rows - band.getSkippedRows();
  columns = columns - band.getSkippedColumns();
  if (!areConstant(rows, columns))
    return infer.getUnknown();
  return getStaticExtent(rows) < getStaticExtent(columns) ? rows : columns;
}

static LogicalResult requireLength(ShapeInference &infer, const Band &band,
                                   Extent rows, Extent columns, Extent length) {
  StringRef rule = "the diagonals must be as long as the matrix's longest";
  if (failed(requireInside(infer, band, rows, columns)))
    return failure();
  if (areConstant(rows, columns))
    return infer.requireEqual(length, inferLength(infer, band, rows, columns),
                              rule);
  // A minimum is not affine: neither is less, and one is equal.
  rows = rows - band.getSkippedRows();
  columns = columns - band.getSkippedColumns();
  return success(
      succeeded(infer.requireAtLeast(rows, length, rule)) &&
      succeeded(infer.requireAtLeast(columns, length, rule)) &&
      succeeded(infer.requireEqual((rows - length) * (columns - length),
                                   infer.getConstant(0), rule)));
}

static Shape getPackedShape(ShapeInference &infer, const Band &band,
                            ArrayRef<Extent> stack, Extent length) {
  Shape shape(stack);
  if (band.getPackedRank() == 2)
    shape.push_back(infer.getConstant(band.high - band.low + 1));
  shape.push_back(length);
  return shape;
}

static LogicalResult requirePadding(ShapeInference &infer,
                                    const SymbolicTensor &padding) {
  return padding ? infer.requireRank(padding, 0, "the padding") : success();
}

/// Requires that `diagonals` packs `band` of each of `matrices`.
static LogicalResult requirePacked(ShapeInference &infer, const Band &band,
                                   const SymbolicTensor &matrices,
                                   const SymbolicTensor &diagonals) {
  ArrayRef<Extent> stack = ArrayRef(matrices.shape).drop_back(2);
  if (failed(infer.requireShape(
          diagonals, getPackedShape(infer, band, stack, diagonals[-1]),
          "the diagonals")))
    return failure();
  return requireLength(infer, band, matrices[-2], matrices[-1], diagonals[-1]);
}

LogicalResult MatrixDiagPartOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Band> band = inferBand(infer, op);
  SymbolicTensor input = op.getInput();
  if (failed(band) || failed(infer.requireMinRank(input, 2, "the input")) ||
      failed(requirePadding(infer, op.getPadding())) ||
      failed(requireInside(infer, *band, input[-2], input[-1])))
    return failure();
  return infer.addResult(
      getPackedShape(infer, *band, ArrayRef(input.shape).drop_back(2),
                     inferLength(infer, *band, input[-2], input[-1])),
      input.elementType);
}

LogicalResult MatrixSetDiagOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Band> band = inferBand(infer, op);
  if (failed(band) ||
      failed(infer.requireMinRank(op.getInput(), 2, "the input")) ||
      failed(infer.requireMinRank(op.getDiagonals(), 1, "the diagonals")) ||
      failed(requirePacked(infer, *band, op.getInput(), op.getDiagonals())))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult MatrixDiagOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Band> band = inferBand(infer, op);
  SymbolicTensor diagonals = op.getDiagonals();
  if (failed(band) ||
      failed(infer.requireMinRank(diagonals, band->getPackedRank(),
                                  "the diagonals")) ||
      failed(requirePadding(infer, op.getPadding())))
    return failure();
  if (op.getNumRows().value_or(0) < 0 || op.getNumCols().value_or(0) < 0)
    return infer.emitError() << "num_rows and num_cols must not be negative";

  bool isSquare = !op.getNumRows() && !op.getNumCols();
  auto getExtent = [&](std::optional<int64_t> given, int64_t skipped) {
    if (isSquare)
      skipped = band->getSkippedRows() + band->getSkippedColumns();
    return given ? infer.getConstant(*given) : diagonals[-1] + skipped;
  };
  SymbolicTensor matrices = diagonals;
  matrices.shape.pop_back_n(band->getPackedRank());
  matrices.shape.push_back(getExtent(op.getNumRows(), band->getSkippedRows()));
  matrices.shape.push_back(
      getExtent(op.getNumCols(), band->getSkippedColumns()));
  if (failed(requirePacked(infer, *band, matrices, diagonals)))
    return failure();
  return infer.addResult(matrices);
}
