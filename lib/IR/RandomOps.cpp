//===- RandomOps.cpp - Random primitives ----------------------------------===//

#include "VmapDialect/IR/RandomOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"
#include "IR/Window.h"

using namespace mlir;
using namespace mlir::vmap;

/// Takes the batch axes off the operands, and checks the key.
static LogicalResult requireKey(ShapeInference &infer, int64_t batchRank) {
  if (failed(infer.peelBatchAxes(batchRank)))
    return failure();
  return infer.requireShape(infer.getOperands().front(), infer.getConstant(2),
                            "the key");
}

template <typename Shapes>
static LogicalResult inferFloats(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())))
    return failure();
  return infer.addResult(
      getConstantShape(infer, op.getShape()),
      op.getDtype().value_or(Float32Type::get(infer.getContext())));
}

#define GET_OP_CLASSES
#include "VmapDialect/IR/RandomOps.cpp.inc"

void vmap::registerRandomOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/RandomOps.cpp.inc"
      >();
}

LogicalResult DeriveKeyOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())))
    return failure();
  Shape shape = op.getData().shape;
  shape.push_back(infer.getConstant(2));
  return infer.addResult(shape, op.getKey().elementType);
}

LogicalResult RandomGammaOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())))
    return failure();
  Shape shape = getConstantShape(infer, op.getShape());
  shape.append(op.getAlpha().shape);
  return infer.addResult(shape, op.getAlpha().elementType);
}

LogicalResult RandomIntOp::inferShapes(ShapeInference &infer, Shapes op) {
  Shape shape = getConstantShape(infer, op.getShape());
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireBroadcastsTo(op.getLow(), shape, "low")) ||
      failed(infer.requireBroadcastsTo(op.getHigh(), shape, "high")))
    return failure();
  return infer.addResult(shape, op.getLow().elementType);
}

LogicalResult RandomBernoulliOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireBroadcastsTo(op.getProbability(), op.getLike().shape,
                                       "the probability")))
    return failure();
  return infer.addResult(op.getLike());
}

LogicalResult RandomPoissonOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())))
    return failure();
  Shape shape = getConstantShape(infer, op.getShape());
  shape.append(op.getRate().shape);
  return infer.addResult(
      shape, op.getDtype().value_or(IntegerType::get(infer.getContext(), 64)));
}

LogicalResult RandomCategoricalOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  if (op.getNumSamples() < 0)
    return infer.emitError() << "num_samples must not be negative";
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getLogits(), 1, "logits")))
    return failure();
  Shape shape = op.getLogits().shape;
  Type type = op.getDtype().value_or(IntegerType::get(infer.getContext(), 64));
  if (failed(infer.requireAtLeast(shape.back(), infer.getConstant(1),
                                  "there must be a class to draw")) ||
      failed(requireCanNumber(infer, type, shape.back(), "classes")))
    return failure();
  shape.back() = infer.getConstant(op.getNumSamples());
  return infer.addResult(shape, type);
}

LogicalResult RandomShuffleOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 1, "the input")))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult RandomChoiceWithMaskOp::inferShapes(ShapeInference &infer,
                                                  Shapes op) {
  if (op.getCount() < 1)
    return infer.emitError() << "count must be positive";
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getMask(), 1, "the mask")))
    return failure();
  SymbolicTensor mask = op.getMask();
  Type type = IntegerType::get(infer.getContext(), 32);
  for (Extent extent : mask.shape)
    if (failed(requireCanNumber(infer, type, extent)))
      return failure();
  Extent count = infer.getConstant(op.getCount());
  if (failed(infer.addResult({count, infer.getConstant(mask.getRank())}, type)))
    return failure();
  return infer.addResult(count, mask.elementType);
}

LogicalResult DropoutOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (!(op.getKeepProb() >= 0 && op.getKeepProb() <= 1))
    return infer.emitError() << "keep_prob must be between 0 and 1";
  if (op.getSpatialRank() < 0)
    return infer.emitError() << "spatial_rank must not be negative";
  if (failed(requireKey(infer, op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), op.getSpatialRank(),
                                  "with this spatial_rank, the input")) ||
      failed(infer.addResult(op.getInput())))
    return failure();
  return infer.addResult(op.getInput().shape,
                         IntegerType::get(infer.getContext(), 1));
}

LogicalResult UniformCandidateSamplerOp::inferShapes(ShapeInference &infer,
                                                     Shapes op) {
  if (op.getNumSampled() < 0)
    return infer.emitError() << "num_sampled must not be negative";
  if (op.getRangeMax() < 1)
    return infer.emitError() << "range_max must be positive";
  if (op.getUnique() && op.getNumSampled() > op.getRangeMax())
    return infer.emitError() << "cannot draw " << op.getNumSampled()
                             << " unique classes out of " << op.getRangeMax();
  if (failed(requireKey(infer, op.getBatchRank())))
    return failure();

  SymbolicTensor classes = op.getTrueClasses();
  Extent numSampled = infer.getConstant(op.getNumSampled());
  Type countType = Float32Type::get(infer.getContext());
  if (failed(requireCanNumber(infer, classes.elementType,
                              infer.getConstant(op.getRangeMax()),
                              "classes")) ||
      failed(infer.addResult(numSampled, classes.elementType)) ||
      failed(infer.addResult(classes.shape, countType)))
    return failure();
  return infer.addResult(numSampled, countType);
}
