//===- LinearOps.cpp - Linear primitives ----------------------------------===//

#include "VmapDialect/IR/LinearOps.h"

#include "IR/DataFormat.h"
#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/LinearOps.cpp.inc"

void vmap::registerLinearOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/LinearOps.cpp.inc"
      >();
}

LogicalResult MatmulOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor a = op.getA(), b = op.getB();
  auto requireRank = [&](const SymbolicTensor &operand, bool isTransposed) {
    return isTransposed
               ? infer.requireMinRank(operand, 2, "a transposed operand")
               : infer.requireMinRank(operand, 1, "each operand");
  };
  if (failed(requireRank(a, op.getTransposeA())) ||
      failed(requireRank(b, op.getTransposeB())))
    return failure();

  // Takes the matrix off `operand`, and returns the extent that is summed over.
  Shape matrix;
  auto peelMatrix = [&](SymbolicTensor &operand, bool sumsOverLast) {
    Extent last = operand.shape.pop_back_val();
    if (operand.shape.empty())
      return last;
    Extent first = operand.shape.pop_back_val();
    matrix.push_back(sumsOverLast ? first : last);
    return sumsOverLast ? last : first;
  };
  Extent columns = peelMatrix(a, !op.getTransposeA());
  Extent rows = peelMatrix(b, op.getTransposeB());
  if (failed(infer.requireEqual(columns, rows,
                                "the first operand must have as many columns "
                                "as the second has rows")))
    return failure();
  FailureOr<Shape> shape = infer.broadcast({a, b});
  if (failed(shape))
    return failure();
  llvm::append_range(*shape, matrix);
  return infer.addResult(*shape, a.elementType);
}

LogicalResult DenseOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), weight = op.getWeight();
  if (weight.getRank() != 1 && weight.getRank() != 2)
    return infer.emitError()
           << "the weight must have rank 1 or 2, but has rank "
           << weight.getRank();
  ArrayRef<Extent> outputs = ArrayRef(weight.shape).drop_back();
  if (failed(infer.requireMinRank(input, 1, "the input")) ||
      failed(infer.requireEqual(
          weight[-1], input[-1],
          "the last axes of the weight and the input must agree")) ||
      (op.getBias() &&
       failed(infer.requireBroadcastsTo(op.getBias(), outputs, "the bias"))))
    return failure();
  input.shape.pop_back();
  llvm::append_range(input.shape, outputs);
  return infer.addResult(input);
}

LogicalResult BiasAddOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  FailureOr<Extent> channels =
      getChannels(infer, op.getInput(), op.getDataFormat(), "the input");
  if (failed(channels) ||
      failed(infer.requireShape(op.getBias(), *channels, "the bias")))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult BiasAddGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  FailureOr<Extent> channels =
      getChannels(infer, op.getGrad(), op.getDataFormat(), "the gradient");
  if (failed(channels))
    return failure();
  return infer.addResult(*channels, op.getGrad().elementType);
}

/// Checks the order of a distance, and peels the batch axes.
template <typename Shapes>
static LogicalResult prepareDistance(ShapeInference &infer, Shapes &op) {
  if (!(op.getP() >= 0))
    return infer.emitError() << "p must not be negative";
  return infer.peelBatchAxes(op.getBatchRank());
}

LogicalResult PdistOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(prepareDistance(infer, op)) ||
      failed(infer.requireRank(op.getInput(), 2, "the input")))
    return failure();
  Extent rows = op.getInput()[0];
  return infer.addResult((rows * (rows - 1)).floorDiv(2),
                         op.getInput().elementType);
}

/// Returns the shape of the distances between the rows of `x` and `y`.
template <typename Shapes>
static FailureOr<Shape> inferDistances(ShapeInference &infer, Shapes &op) {
  if (failed(prepareDistance(infer, op)))
    return failure();
  SymbolicTensor x = op.getX(), y = op.getY();
  if (failed(infer.requireMinRank(x, 2, "x")) ||
      failed(infer.requireMinRank(y, 2, "y")) ||
      failed(infer.requireEqual(x[-1], y[-1],
                                "the rows of x and y must have one length")))
    return failure();
  Shape pairs = {x[-2], y[-2]};
  x.shape.pop_back_n(2);
  y.shape.pop_back_n(2);
  FailureOr<Shape> shape = infer.broadcast({x, y});
  if (succeeded(shape))
    shape->append(pairs);
  return shape;
}

LogicalResult CdistOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferDistances(infer, op);
  if (failed(shape))
    return failure();
  return infer.addResult(*shape, op.getX().elementType);
}

LogicalResult CdistGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferDistances(infer, op);
  if (failed(shape) ||
      failed(infer.requireShape(op.getGrad(), *shape, "the gradient")))
    return failure();
  shape->back() = op.getX()[-1];
  return infer.addResult(*shape, op.getX().elementType);
}
