//===- LossOps.cpp - Loss primitives --------------------------------------===//

#include "VmapDialect/IR/LossOps.h"

#include "IR/Groups.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/LossOps.cpp.inc"

void vmap::registerLossOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/LossOps.cpp.inc"
      >();
}

/// Returns what is left of the losses of `shape` after `reduction`.
static ArrayRef<Extent> reduce(ArrayRef<Extent> shape, StringRef reduction) {
  return reduction == "none" ? shape : ArrayRef<Extent>();
}

/// Checks a loss that compares each element of the input with its target.
template <typename Shapes>
static LogicalResult checkTarget(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      (op.getReduction() == "batchmean" &&
       failed(infer.requireMinRank(op.getInput(), 1,
                                   "with batchmean, the input"))))
    return failure();
  return infer.requireShape(op.getTarget(), op.getInput().shape, "the target");
}

template <typename Shapes>
static LogicalResult inferLoss(ShapeInference &infer, Shapes op) {
  if (failed(checkTarget(infer, op)))
    return failure();
  SymbolicTensor input = op.getInput();
  return infer.addResult(reduce(input.shape, op.getReduction()),
                         input.elementType);
}

/// Adds the gradient of the input, given that the losses have `shape`.
template <typename Shapes>
static LogicalResult addInputGrad(ShapeInference &infer, Shapes op,
                                  ArrayRef<Extent> shape) {
  if (failed(infer.requireShape(op.getGrad(), reduce(shape, op.getReduction()),
                                "with reduction '" + op.getReduction() +
                                    "', the gradient")))
    return failure();
  return infer.addResult(op.getInput());
}

template <typename Shapes>
static LogicalResult inferLossGrad(ShapeInference &infer, Shapes op) {
  if (failed(checkTarget(infer, op)))
    return failure();
  return addInputGrad(infer, op, op.getInput().shape);
}

LogicalResult BceWithLogitsLossOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  if (failed(inferLoss(infer, op)))
    return failure();
  auto fits = [&](const SymbolicTensor &weight, StringRef name) {
    return !weight || succeeded(infer.requireBroadcastsTo(
                          weight, op.getInput().shape, name));
  };
  return success(fits(op.getWeight(), "weight") &&
                 fits(op.getPosWeight(), "pos_weight"));
}

LogicalResult KlDivLossOp::inferShapes(ShapeInference &infer, Shapes op) {
  return inferLoss(infer, op);
}

LogicalResult KlDivLossGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  return inferLossGrad(infer, op);
}

static LogicalResult checkBeta(ShapeInference &infer, double beta) {
  if (beta >= 0)
    return success();
  return infer.emitError() << "beta must not be negative";
}

LogicalResult SmoothL1LossOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkBeta(infer, op.getBeta())))
    return failure();
  return inferLoss(infer, op);
}

LogicalResult SmoothL1LossGradOp::inferShapes(ShapeInference &infer,
                                              Shapes op) {
  if (failed(checkBeta(infer, op.getBeta())))
    return failure();
  return inferLossGrad(infer, op);
}

/// Checks a loss that has a label for each row of the input.
template <typename Shapes>
static LogicalResult checkLabels(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput();
  if (input.getRank() != 1 && input.getRank() != 2)
    return infer.emitError() << "the input must have rank 1 or 2, but has rank "
                             << input.getRank();
  if (failed(infer.requireShape(op.getWeight(), input[-1], "the weight")))
    return failure();
  return infer.requireShape(op.getLabels(), ArrayRef(input.shape).drop_back(),
                            "the tensor of labels");
}

LogicalResult NllLossOp::inferShapes(ShapeInference &infer, Shapes op) {
  Type type = op.getInput().elementType;
  if (failed(checkLabels(infer, op)) ||
      failed(infer.addResult(reduce(op.getLabels().shape, op.getReduction()),
                             type)))
    return failure();
  return infer.addResult({}, type);
}

LogicalResult NllLossGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkLabels(infer, op)) ||
      failed(infer.requireRank(op.getTotalWeight(), 0, "the total weight")))
    return failure();
  return addInputGrad(infer, op, op.getLabels().shape);
}
