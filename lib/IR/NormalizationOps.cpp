//===- NormalizationOps.cpp - Normalization primitives --------------------===//

#include "VmapDialect/IR/NormalizationOps.h"

#include "IR/DataFormat.h"
#include "IR/Groups.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/NormalizationOps.cpp.inc"

void vmap::registerNormalizationOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/NormalizationOps.cpp.inc"
      >();
}

static LogicalResult addResults(ShapeInference &infer,
                                ArrayRef<SymbolicTensor> results) {
  return success(llvm::all_of(results, [&](const SymbolicTensor &result) {
    return succeeded(infer.addResult(result));
  }));
}

/// Checks what the ops with an `epsilon` share, and peels the batch axes.
template <typename Shapes>
static LogicalResult prepare(ShapeInference &infer, Shapes op) {
  if (!(op.getEpsilon() >= 0))
    return infer.emitError() << "epsilon must not be negative";
  return infer.peelBatchAxes(op.getBatchRank());
}

//===----------------------------------------------------------------------===//
// Layer normalization
//===----------------------------------------------------------------------===//

/// Checks the axes and the scale, and returns the type of the statistics.
template <typename Shapes>
static FailureOr<SymbolicTensor> inferLayerStatistics(ShapeInference &infer,
                                                      Shapes op) {
  if (failed(prepare(infer, op)))
    return failure();
  Shape shape = op.getInput().shape;
  int64_t rank = shape.size();
  int64_t normAxis = op.getBeginNormAxis();
  int64_t paramsAxis = op.getBeginParamsAxis();
  if (failed(infer.requireAxis(normAxis, rank, "begin_norm_axis")) ||
      failed(infer.requireAxis(paramsAxis, rank, "begin_params_axis")) ||
      failed(infer.requireShape(
          op.getScale(),
          ArrayRef(shape).drop_front(normalizeAxis(paramsAxis, rank)),
          "the scale")))
    return failure();
  std::fill(shape.begin() + normalizeAxis(normAxis, rank), shape.end(),
            infer.getConstant(1));
  return SymbolicTensor{shape, op.getScale().elementType};
}

LogicalResult LayerNormOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<SymbolicTensor> statistic = inferLayerStatistics(infer, op);
  if (failed(statistic) ||
      failed(infer.requireShape(op.getBias(), op.getScale().shape, "the bias")))
    return failure();
  return addResults(infer, {op.getInput(), *statistic, *statistic});
}

LogicalResult LayerNormGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<SymbolicTensor> statistic = inferLayerStatistics(infer, op);
  if (failed(statistic) ||
      failed(infer.requireShape(op.getGrad(), op.getInput().shape,
                                "the gradient")) ||
      failed(infer.requireShape(op.getVariance(), statistic->shape,
                                "the variance")) ||
      failed(infer.requireShape(op.getMean(), statistic->shape, "the mean")))
    return failure();
  return addResults(infer, {op.getInput(), op.getScale(), op.getScale()});
}

//===----------------------------------------------------------------------===//
// Normalization of channels
//===----------------------------------------------------------------------===//

/// Requires that the operands from `first` on, called `names`, have a number
/// for each channel of the input.
template <typename Shapes>
static LogicalResult requirePerChannel(ShapeInference &infer, Shapes op,
                                       size_t first,
                                       ArrayRef<StringRef> names) {
  if (failed(prepare(infer, op)))
    return failure();
  FailureOr<Extent> channels =
      getChannels(infer, op.getInput(), op.getDataFormat(), "the input");
  if (failed(channels))
    return failure();
  for (auto [operand, name] :
       llvm::zip(infer.getOperands().drop_front(first), names))
    if (failed(infer.requireShape(operand, *channels, "the " + name)))
      return failure();
  return success();
}

template <typename Shapes>
static LogicalResult checkRunningNorm(ShapeInference &infer, Shapes op) {
  if (!(op.getMomentum() >= 0 && op.getMomentum() <= 1))
    return infer.emitError() << "momentum must lie between 0 and 1";
  return requirePerChannel(
      infer, op, /*first=*/1,
      {"scale", "bias", "running mean", "running variance"});
}

LogicalResult BatchNormOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkRunningNorm(infer, op)))
    return failure();
  if (!op.getIsTraining())
    return infer.addResult(op.getInput());
  SymbolicTensor mean = op.getRunningMean(), variance = op.getRunningVariance();
  return addResults(infer, {op.getInput(), mean, variance, mean, variance});
}

LogicalResult InstanceNormOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkRunningNorm(infer, op)) ||
      failed(infer.requireMinRank(op.getInput(), 3, "the input")))
    return failure();
  SymbolicTensor mean = op.getRunningMean(), variance = op.getRunningVariance();
  Shape perImage = {op.getInput()[0], mean[0]};
  return addResults(infer, {op.getInput(),
                            mean,
                            variance,
                            {perImage, mean.elementType},
                            {perImage, variance.elementType}});
}

/// `perChannel` names the operands after the gradient and the input.
template <typename Shapes>
static LogicalResult checkNormGrad(ShapeInference &infer, Shapes op,
                                   ArrayRef<StringRef> perChannel) {
  if (failed(requirePerChannel(infer, op, /*first=*/2, perChannel)))
    return failure();
  return infer.requireShape(op.getGrad(), op.getInput().shape, "the gradient");
}

LogicalResult BatchNormGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(checkNormGrad(infer, op, {"scale", "mean", "variance"})))
    return failure();
  return addResults(infer, {op.getInput(), op.getScale(), op.getScale()});
}

LogicalResult BatchNormGradGradOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  if (failed(checkNormGrad(infer, op, {"scale", "mean", "variance"})))
    return failure();
  SymbolicTensor input = op.getInput(), scale = op.getScale();
  if (failed(infer.requireShape(op.getInputGradGrad(), input.shape,
                                "input_grad_grad")) ||
      failed(infer.requireShape(op.getScaleGradGrad(), scale.shape,
                                "scale_grad_grad")) ||
      failed(infer.requireShape(op.getBiasGradGrad(), scale.shape,
                                "bias_grad_grad")))
    return failure();
  return addResults(infer, {op.getGrad(), input, scale});
}

LogicalResult InstanceNormGradOp::inferShapes(ShapeInference &infer,
                                              Shapes op) {
  if (failed(checkNormGrad(infer, op, {"scale"})) ||
      failed(infer.requireMinRank(op.getInput(), 3, "the input")))
    return failure();
  Shape perImage = {op.getInput()[0], op.getScale()[0]};
  if (failed(infer.requireShape(op.getMean(), perImage, "the mean")) ||
      failed(infer.requireShape(op.getVariance(), perImage, "the variance")))
    return failure();
  return addResults(infer, {op.getInput(), op.getScale(), op.getScale()});
}

//===----------------------------------------------------------------------===//
// Limiting norms
//===----------------------------------------------------------------------===//

LogicalResult RenormOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (!(op.getP() > 0 && op.getMaxNorm() >= 0))
    return infer.emitError() << "p must be positive, and max_norm at least 0";
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireAxis(op.getAxis(), op.getInput().getRank())))
    return failure();
  return infer.addResult(op.getInput());
}

//===----------------------------------------------------------------------===//
// Local response normalization
//===----------------------------------------------------------------------===//

static LogicalResult inferLrn(ShapeInference &infer,
                              const SymbolicTensor &input, int64_t radius) {
  if (radius < 0)
    return infer.emitError() << "depth_radius must not be negative";
  if (failed(infer.requireMinRank(input, 2, "the input")))
    return failure();
  return infer.addResult(input);
}

LogicalResult LrnOp::inferShapes(ShapeInference &infer, Shapes op) {
  return inferLrn(infer, op.getInput(), op.getDepthRadius());
}

LogicalResult LrnGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.requireShape(op.getGrad(), op.getInput().shape,
                                "the gradient")))
    return failure();
  return inferLrn(infer, op.getInput(), op.getDepthRadius());
}
