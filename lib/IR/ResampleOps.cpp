//===- ResampleOps.cpp - Resample primitives ------------------------------===//

#include "VmapDialect/IR/ResampleOps.h"

#include "IR/Groups.h"
#include "IR/Window.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ResampleOps.cpp.inc"

void vmap::registerResampleOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ResampleOps.cpp.inc"
      >();
}

static ArrayRef<Extent> getSpatial(const SymbolicTensor &image) {
  return ArrayRef(image.shape).drop_front(2);
}

/// Requires `[N, C, spatial...]`, with elements to sample from.
static LogicalResult requireImage(ShapeInference &infer,
                                  const SymbolicTensor &image, StringRef name) {
  if (failed(infer.requireMinRank(image, 3, name)))
    return failure();
  return requireNonEmpty(infer, getSpatial(image), name);
}

template <typename Shapes>
static LogicalResult checkResizeMode(ShapeInference &infer, Shapes &op) {
  if (op.getMode() == "nearest")
    return success();
  if (!isa<FloatType>(op.getInput().elementType))
    return infer.emitError() << "linear mode needs floats";
  if (!op.getCoordinateMode())
    return infer.emitError()
           << "linear mode needs a coordinate_mode: \"half_pixel\", "
              "\"align_corners\" or \"asymmetric\"";
  return success();
}

/// Returns `floor(extent * scale)`.
static Extent scaleExtent(ShapeInference &infer, Extent extent, double scale) {
  if (isa<AffineConstantExpr>(extent))
    return infer.getConstant(static_cast<int64_t>(
        static_cast<double>(getStaticExtent(extent)) * scale));
  // The product is affine only for a scale that it never has to round with.
  constexpr int64_t denominator = 1024;
  double numerator = scale * denominator;
  if (numerator != std::floor(numerator))
    return infer.getUnknown();
  return (extent * static_cast<int64_t>(numerator)).floorDiv(denominator);
}

LogicalResult ResizeOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (failed(requireImage(infer, input, "the input")) ||
      failed(checkResizeMode(infer, op)))
    return failure();
  if (op.getOutputSize().has_value() == op.getScales().has_value())
    return infer.emitError() << "needs either output_size or scales";

  ArrayRef<Extent> spatial = getSpatial(input);
  Shape shape = {input[0], input[1]};
  if (std::optional<ArrayRef<int64_t>> sizes = op.getOutputSize()) {
    if (failed(requireSpatialEntries(infer, sizes->size(), spatial.size(),
                                     "output_size")))
      return failure();
    llvm::append_range(shape, getConstantShape(infer, *sizes));
    return infer.addResult(shape, input.elementType);
  }

  ArrayRef<double> scales = *op.getScales();
  if (failed(requireSpatialEntries(infer, scales.size(), spatial.size(),
                                   "scales")))
    return failure();
  for (auto [extent, scale] : llvm::zip(spatial, scales)) {
    constexpr double maxScale = 1 << 20;
    if (std::isnan(scale) || scale <= 0 || scale > maxScale)
      return infer.emitError() << "scales must be positive and at most 2^20";
    shape.push_back(scaleExtent(infer, extent, scale));
  }
  return infer.addResult(shape, input.elementType);
}

LogicalResult ResizeGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput(), grad = op.getGrad();
  if (failed(requireImage(infer, input, "the input")) ||
      failed(checkResizeMode(infer, op)) ||
      failed(infer.requireRank(grad, input.getRank(), "the gradient")))
    return failure();
  Shape shape = {input[0], input[1]};
  llvm::append_range(shape, getSpatial(grad));
  if (failed(infer.requireShape(grad, shape, "the gradient")))
    return failure();
  return infer.addResult(input);
}

/// Checks the input and the grid, and returns the shape of the samples.
template <typename Shapes>
static FailureOr<Shape> inferSampledShape(ShapeInference &infer, Shapes &op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), grid = op.getGrid();
  if (failed(requireImage(infer, input, "the input")) ||
      failed(infer.requireRank(grid, input.getRank(), "the grid")) ||
      failed(infer.requireEqual(
          grid[0], input[0],
          "the grid must have as many samples as the input")) ||
      failed(infer.requireEqual(
          grid[-1], infer.getConstant(input.getRank() - 2),
          "the grid must have a coordinate for each spatial axis")))
    return failure();
  Shape shape = {input[0], input[1]};
  llvm::append_range(shape, ArrayRef(grid.shape).drop_front().drop_back());
  return shape;
}

LogicalResult GridSampleOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferSampledShape(infer, op);
  if (failed(shape))
    return failure();
  return infer.addResult(*shape, op.getInput().elementType);
}

LogicalResult GridSampleGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> shape = inferSampledShape(infer, op);
  if (failed(shape) ||
      failed(infer.requireShape(op.getGrad(), *shape, "the gradient")) ||
      failed(infer.addResult(op.getInput())))
    return failure();
  return infer.addResult(op.getGrid());
}

LogicalResult CropAndResizeOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())))
    return failure();
  SymbolicTensor input = op.getInput(), boxes = op.getBoxes();
  if (failed(infer.requireRank(input, 4, "the input")) ||
      failed(infer.requireAtLeast(input[0], infer.getConstant(1),
                                  "the input must have an image")) ||
      failed(requireNonEmpty(infer, {input[1], input[2]})) ||
      failed(infer.requireRank(boxes, 2, "boxes")) ||
      failed(infer.requireShape(boxes, {boxes[0], infer.getConstant(4)},
                                "boxes")) ||
      failed(infer.requireShape(op.getBoxIndex(), boxes[0], "box_index")))
    return failure();
  Shape crop = getConstantShape(infer, op.getCropSize());
  return infer.addResult({boxes[0], crop[0], crop[1], input[3]},
                         boxes.elementType);
}
