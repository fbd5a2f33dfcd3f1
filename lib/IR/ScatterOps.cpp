//===- ScatterOps.cpp - Scatter primitives --------------------------------===//

#include "VmapDialect/IR/ScatterOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ScatterOps.cpp.inc"

void vmap::registerScatterOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ScatterOps.cpp.inc"
      >();
}

/// `picked` is the shape of what the indices pick from the input.
template <typename Shapes>
static LogicalResult addScattered(ShapeInference &infer, Shapes op,
                                  const FailureOr<Shape> &picked) {
  if (failed(picked) ||
      (op.getUpdates().getRank() > 0 &&
       failed(infer.requireShape(op.getUpdates(), *picked, "the updates"))))
    return failure();
  StringRef reduction = op.getReduction();
  if (op.getInput().elementType.isInteger(1) && reduction != "none" &&
      reduction != "max" && reduction != "min")
    return infer.emitError()
           << "cannot " << reduction << " elements of type i1";
  return infer.addResult(op.getInput());
}

LogicalResult ScatterOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addScattered(infer, op,
                      inferSlicesAlongAxis(infer, op.getInput(),
                                           op.getIndices(), op.getAxis()));
}

LogicalResult ScatterNdOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addScattered(
      infer, op, inferSlicesAtTuples(infer, op.getInput(), op.getIndices()));
}

LogicalResult ScatterElementsOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  return addScattered(infer, op,
                      inferElementsAlongAxis(infer, op.getInput(),
                                             op.getIndices(), op.getAxis()));
}

LogicalResult SegmentReduceOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getNumSegments() < 0)
    return infer.emitError() << "num_segments must not be negative";
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), ids = op.getSegmentIds();
  if (failed(infer.requireMinRank(input, ids.getRank(), "the input")) ||
      failed(infer.requireShape(ids,
                                ArrayRef(input.shape).take_front(ids.getRank()),
                                "the segment ids")))
    return failure();
  Shape shape = {infer.getConstant(op.getNumSegments())};
  llvm::append_range(shape, llvm::drop_begin(input.shape, ids.getRank()));
  return infer.addResult(shape, input.elementType);
}

LogicalResult NoRepeatNgramOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getNgramSize() <= 0)
    return infer.emitError() << "ngram_size must be positive";
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getTokens(), 1, "the tokens")) ||
      failed(infer.requireMinRank(op.getLogProbs(), 1, "log_probs")))
    return failure();
  Shape shape = op.getLogProbs().shape;
  shape.back() = op.getTokens()[-1];
  if (failed(infer.requireShape(op.getTokens(), shape, "the tokens")))
    return failure();
  return infer.addResult(op.getLogProbs());
}
