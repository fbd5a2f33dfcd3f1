//===- SparseOps.cpp - Sparse matrices ------------------------------------===//

#include "VmapDialect/IR/SparseOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"
#include "IR/Window.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/SparseOps.cpp.inc"

void vmap::registerSparseOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/SparseOps.cpp.inc"
      >();
}

/// Returns the number of row pointers of a stack of matrices.
static Extent countPointers(ShapeInference &infer, ArrayRef<Extent> shape) {
  return computeProduct(infer.getContext(), shape.drop_back()) + 1;
}

/// Checks the pointers and the columns, and returns the dense shape.
template <typename Shapes>
static FailureOr<Shape> inferDenseShape(ShapeInference &infer, Shapes &op) {
  if (op.getShape().size() < 2 || *llvm::min_element(op.getShape()) < 0)
    return infer.emitError()
           << "shape must have two or more extents, and no negative one";
  double count = 1;
  for (int64_t extent : op.getShape())
    count *= static_cast<double>(std::max<int64_t>(extent, 1));
  if (count >= 0x1p60)
    return infer.emitError() << "shape must have fewer than 2^60 elements";
  Shape shape = getConstantShape(infer, op.getShape());
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireShape(op.getRowPointers(),
                                countPointers(infer, shape), "row_pointers")) ||
      failed(infer.requireRank(op.getColumns(), 1, "columns")))
    return failure();
  return shape;
}

LogicalResult CsrToDenseOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferDenseShape(infer, op);
  if (failed(shape) || failed(infer.requireShape(
                           op.getValues(), op.getColumns().shape, "values")))
    return failure();
  return infer.addResult(*shape, op.getValues().elementType);
}

LogicalResult CsrToCooOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferDenseShape(infer, op);
  if (failed(shape))
    return failure();
  SymbolicTensor columns = op.getColumns();
  for (Extent extent : *shape)
    if (failed(requireCanNumber(infer, columns.elementType, extent + 1)))
      return failure();
  return infer.addResult({columns[0], infer.getConstant(shape->size())},
                         columns.elementType);
}

LogicalResult DenseToCsrOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), indices = op.getIndices();
  Type type = indices.elementType;
  if (failed(infer.requireMinRank(input, 2, "the input")) ||
      failed(infer.requireRank(indices, 2, "the indices")) ||
      failed(infer.requireShape(
          indices, {indices[0], infer.getConstant(input.getRank())},
          "the indices")) ||
      failed(requireCanNumber(infer, type, indices[0] + 1)) ||
      failed(infer.addResult(countPointers(infer, input.shape), type)) ||
      failed(infer.addResult(indices[0], type)))
    return failure();
  return infer.addResult(indices[0], input.elementType);
}

LogicalResult SparseSegmentMeanOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  if (op.getNumSegments() < 0)
    return infer.emitError() << "num_segments must not be negative";
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 1, "the input")) ||
      failed(infer.requireRank(op.getIndices(), 1, "the indices")) ||
      failed(infer.requireShape(op.getSegmentIds(), op.getIndices().shape,
                                "the segment ids")))
    return failure();
  SymbolicTensor result = op.getInput();
  result.shape[0] = infer.getConstant(op.getNumSegments());
  return infer.addResult(result);
}
