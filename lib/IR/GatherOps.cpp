//===- GatherOps.cpp - Gather primitives ----------------------------------===//

#include "VmapDialect/IR/GatherOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/GatherOps.cpp.inc"

void vmap::registerGatherOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/GatherOps.cpp.inc"
      >();
}

static Type getPositionType(ShapeInference &infer) {
  return IntegerType::get(infer.getContext(), 64);
}

//===----------------------------------------------------------------------===//
// Reading at indices
//===----------------------------------------------------------------------===//

static LogicalResult addGathered(ShapeInference &infer,
                                 const SymbolicTensor &input,
                                 const FailureOr<Shape> &shape) {
  return failed(shape) ? failure() : infer.addResult(*shape, input.elementType);
}

LogicalResult GatherOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addGathered(infer, op.getInput(),
                     inferSlicesAlongAxis(infer, op.getInput(), op.getIndices(),
                                          op.getAxis(), op.getBatchDims()));
}

LogicalResult GatherNdOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addGathered(
      infer, op.getInput(),
      inferSlicesAtTuples(infer, op.getInput(), op.getIndices()));
}

LogicalResult GatherElementsOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addGathered(infer, op.getInput(),
                     inferElementsAlongAxis(infer, op.getInput(),
                                            op.getIndices(), op.getAxis()));
}

LogicalResult EmbeddingOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (!(op.getMaxNorm().value_or(1) > 0 && op.getNormType() > 0))
    return infer.emitError() << "max_norm and norm_type must be positive";
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireRank(op.getWeight(), 2, "the weight")) ||
      failed(addGathered(infer, op.getWeight(),
                         inferSlicesAlongAxis(infer, op.getWeight(),
                                              op.getIndices(), /*axis=*/0))))
    return failure();
  return op.getMaxNorm() ? infer.addResult(op.getWeight()) : success();
}

LogicalResult OneHotOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getDepth() < 0)
    return infer.emitError() << "depth must not be negative";
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  Shape shape = op.getIndices().shape;
  int64_t rank = shape.size() + 1;
  if (failed(infer.requireRank(op.getOnValue(), 0, "on_value")) ||
      failed(infer.requireRank(op.getOffValue(), 0, "off_value")) ||
      failed(infer.requireAxis(op.getAxis(), rank)))
    return failure();
  shape.insert(shape.begin() + normalizeAxis(op.getAxis(), rank),
               infer.getConstant(op.getDepth()));
  return infer.addResult(shape, op.getOnValue().elementType);
}

LogicalResult MaskedSelectOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Extent> length =
      inferListLength(infer, op.getCapacity(), op.getBatchRank());
  if (failed(length) || failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.broadcast({op.getInput(), op.getMask()})) ||
      failed(infer.addResult(*length, op.getInput().elementType)))
    return failure();
  return infer.addResult({}, getPositionType(infer));
}

LogicalResult MaskedSelectGradOp::inferShapes(ShapeInference &infer,
                                              Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireRank(op.getGrad(), 1, "the gradient")))
    return failure();
  return addGathered(infer, op.getGrad(),
                     infer.broadcast({op.getInput(), op.getMask()}));
}

//===----------------------------------------------------------------------===//
// Finding indices
//===----------------------------------------------------------------------===//

LogicalResult SearchSortedOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor sequence = op.getSequence(), values = op.getValues();
  if (failed(infer.requireMinRank(sequence, 1, "the sequence")) ||
      (op.getSorter() && failed(infer.requireShape(
                             op.getSorter(), sequence.shape, "the sorter"))))
    return failure();
  if (sequence.getRank() > 1) {
    if (failed(infer.requireRank(values, sequence.getRank(), "the values")))
      return failure();
    sequence.shape.back() = values[-1];
    if (failed(infer.requireShape(values, sequence.shape, "the values")))
      return failure();
  }
  Type type = op.getDtype().value_or(getPositionType(infer));
  if (failed(requireCanNumber(infer, type, op.getSequence()[-1] + 1)))
    return failure();
  return infer.addResult(values.shape, type);
}

LogicalResult NonzeroOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Extent> length =
      inferListLength(infer, op.getCapacity(), op.getBatchRank());
  if (failed(length) || failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 1, "the input")) ||
      failed(
          infer.addResult({*length, infer.getConstant(op.getInput().getRank())},
                          getPositionType(infer))))
    return failure();
  return infer.addResult({}, getPositionType(infer));
}

template <typename Shapes>
static LogicalResult inferRuns(ShapeInference &infer, Shapes &op,
                               std::optional<int64_t> axis) {
  FailureOr<Extent> length =
      inferListLength(infer, op.getCapacity(), op.getBatchRank());
  if (failed(length) || failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 1, "the input")))
    return failure();

  SymbolicTensor input = op.getInput();
  Shape values = {*length}, inverse = input.shape;
  if (axis) {
    if (failed(infer.requireAxis(*axis, input.getRank())))
      return failure();
    values = input.shape;
    values[normalizeAxis(*axis, input.getRank())] = *length;
    inverse = {input[*axis]};
  }
  Type positionType = getPositionType(infer);
  return success(succeeded(infer.addResult(values, input.elementType)) &&
                 succeeded(infer.addResult(inverse, positionType)) &&
                 succeeded(infer.addResult(*length, positionType)) &&
                 succeeded(infer.addResult({}, positionType)));
}

LogicalResult UniqueConsecutiveOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  return inferRuns(infer, op, op.getAxis());
}

LogicalResult UniqueOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(inferRuns(infer, op, /*axis=*/std::nullopt)))
    return failure();
  return op.getPadding() ? infer.requireRank(op.getPadding(), 0, "the padding")
                         : success();
}
