//===- FactorizationOps.cpp - Matrix factorizations -----------------------===//

#include "VmapDialect/IR/FactorizationOps.h"

#include "IR/Groups.h"
#include "IR/Number.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/FactorizationOps.cpp.inc"

void vmap::registerFactorizationOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/FactorizationOps.cpp.inc"
      >();
}

/// Takes the leading axes of the first operand, a matrix, off all operands.
static LogicalResult peelMatrix(ShapeInference &infer) {
  const SymbolicTensor &a = infer.getOperands().front();
  return failure(failed(infer.requireMinRank(a, 2, "the matrix")) ||
                 failed(infer.peelBatchAxes(a.getRank() - 2)));
}

static LogicalResult peelSquareMatrix(ShapeInference &infer) {
  const SymbolicTensor &a = infer.getOperands().front();
  return failure(
      failed(peelMatrix(infer)) ||
      failed(infer.requireEqual(a[0], a[1], "the matrix must be square")));
}

/// Returns the length of the diagonal.
static Extent getShortSide(ShapeInference &infer, const SymbolicTensor &a) {
  int64_t rows = getStaticExtent(a[0]), columns = getStaticExtent(a[1]);
  if (ShapedType::isDynamic(rows) || ShapedType::isDynamic(columns))
    return infer.getUnknown();
  return rows < columns ? a[0] : a[1];
}

/// Adds the solution of a system whose matrix has `order` rows.
static LogicalResult addSolution(ShapeInference &infer, Extent order,
                                 const SymbolicTensor &b, bool isLeft = true) {
  if (b.getRank() != 1 && b.getRank() != 2)
    return infer.emitError() << "b must be a vector or a matrix, with as many "
                                "leading axes as the matrix has";
  if (failed(infer.requireEqual(b[isLeft ? 0 : -1], order,
                                "b must fit the order of the matrix")))
    return failure();
  return infer.addResult(b);
}

LogicalResult LuOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  SymbolicTensor a = op.getA();
  Type position = IntegerType::get(infer.getContext(), 32);
  (void)infer.addResult(a);
  (void)infer.addResult(getShortSide(infer, a), position);
  return infer.addResult(a[0], position);
}

LogicalResult LuSolveOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)) ||
      failed(infer.requireShape(op.getPermutation(), op.getLu()[0],
                                "the permutation")))
    return failure();
  return addSolution(infer, op.getLu()[0], op.getB());
}

LogicalResult SolveOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return addSolution(infer, op.getA()[0], op.getB());
}

LogicalResult TriangularSolveOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return addSolution(infer, op.getA()[0], op.getB(), op.getLeftSide());
}

LogicalResult InverseOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return infer.addResult(op.getA());
}

LogicalResult CholeskyOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return infer.addResult(op.getA());
}

LogicalResult DetOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return infer.addResult({}, op.getA().elementType);
}

LogicalResult SlogdetOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  (void)infer.addResult({}, op.getA().elementType);
  return infer.addResult({}, getRealType(op.getA().elementType));
}

LogicalResult HouseholderQrOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  (void)infer.addResult(op.getA());
  return infer.addResult(getShortSide(infer, op.getA()), op.getA().elementType);
}

LogicalResult HouseholderProductOp::inferShapes(ShapeInference &infer,
                                                Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  SymbolicTensor packed = op.getPacked();
  if (failed(infer.requireRank(op.getTaus(), 1, "for each matrix, taus")) ||
      failed(infer.requireAtLeast(packed[0], packed[1],
                                  "the matrix must not be wider than tall")) ||
      failed(infer.requireAtLeast(packed[1], op.getTaus()[0],
                                  "each of the taus needs a column")))
    return failure();
  return infer.addResult(packed);
}

LogicalResult QrOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  SymbolicTensor a = op.getA();
  Extent inner = op.getFullMatrices() ? a[0] : getShortSide(infer, a);
  (void)infer.addResult({a[0], inner}, a.elementType);
  return infer.addResult({inner, a[1]}, a.elementType);
}

LogicalResult PivotedQrOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  SymbolicTensor a = op.getA();
  (void)infer.addResult(a);
  (void)infer.addResult(getShortSide(infer, a), a.elementType);
  return infer.addResult(a[1], IntegerType::get(infer.getContext(), 32));
}

/// For an op that has one reflector fewer than rows.
static LogicalResult peelNonEmptyMatrix(ShapeInference &infer) {
  return failure(failed(peelSquareMatrix(infer)) ||
                 failed(infer.requireAtLeast(infer.getOperands().front()[0],
                                             infer.getConstant(1),
                                             "the matrix must not be empty")));
}

LogicalResult HessenbergOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelNonEmptyMatrix(infer)))
    return failure();
  (void)infer.addResult(op.getA());
  return infer.addResult(op.getA()[0] - 1, op.getA().elementType);
}

LogicalResult TridiagonalOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelNonEmptyMatrix(infer)))
    return failure();
  SymbolicTensor a = op.getA();
  (void)infer.addResult(a);
  (void)infer.addResult(a[0], getRealType(a.elementType));
  (void)infer.addResult(a[0] - 1, getRealType(a.elementType));
  return infer.addResult(a[0] - 1, a.elementType);
}

/// Adds complex eigenvalues, and then `numMatrices` matrices.
static LogicalResult addSpectrum(ShapeInference &infer, int numMatrices,
                                 bool areComplex) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  SymbolicTensor a = infer.getOperands().front();
  Type complex = ComplexType::get(getComputeType(getRealType(a.elementType)));
  (void)infer.addResult(a[0], complex);
  for (int matrix = 0; matrix < numMatrices; ++matrix)
    (void)infer.addResult(a.shape, areComplex ? complex : a.elementType);
  return success();
}

LogicalResult SchurOp::inferShapes(ShapeInference &infer, Shapes) {
  return addSpectrum(infer, 2, /*areComplex=*/false);
}

LogicalResult EigOp::inferShapes(ShapeInference &infer, Shapes) {
  return addSpectrum(infer, 2, /*areComplex=*/true);
}

LogicalResult EigvalsOp::inferShapes(ShapeInference &infer, Shapes) {
  return addSpectrum(infer, 0, /*areComplex=*/true);
}

LogicalResult EighOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  (void)infer.addResult(op.getA()[0], getRealType(op.getA().elementType));
  return infer.addResult(op.getA());
}

LogicalResult EigvalshOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelSquareMatrix(infer)))
    return failure();
  return infer.addResult(op.getA()[0], getRealType(op.getA().elementType));
}

LogicalResult SvdOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  SymbolicTensor a = op.getA();
  Extent count = getShortSide(infer, a);
  bool isFull = op.getFullMatrices();
  (void)infer.addResult(count, getRealType(a.elementType));
  (void)infer.addResult({a[0], isFull ? a[0] : count}, a.elementType);
  return infer.addResult({isFull ? a[1] : count, a[1]}, a.elementType);
}

LogicalResult SvdvalsOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(peelMatrix(infer)))
    return failure();
  return infer.addResult(getShortSide(infer, op.getA()),
                         getRealType(op.getA().elementType));
}
