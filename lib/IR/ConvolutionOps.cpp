//===- ConvolutionOps.cpp - Convolution primitives ------------------------===//

#include "VmapDialect/IR/ConvolutionOps.h"

#include "IR/Groups.h"
#include "IR/Window.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ConvolutionOps.cpp.inc"

void vmap::registerConvolutionOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ConvolutionOps.cpp.inc"
      >();
}

/// Takes the batch axes off the operands of `op`, and returns its window.
template <typename Shapes>
static FailureOr<Window> inferWindow(ShapeInference &infer, Shapes &op) {
  if (failed(infer.peelBatchAxes(op.getBatchRank())) ||
      failed(infer.requireMinRank(op.getInput(), 3, "the input")) ||
      failed(infer.requireRank(infer.getOperands()[1], op.getInput().getRank(),
                               "like the input, the second operand")))
    return failure();
  if (op.getGroups() < 1)
    return infer.emitError() << "groups must be positive";
  return Window(op, op.getInput().getRank() - 2);
}

static LogicalResult requireWholeGroups(ShapeInference &infer, Extent extent,
                                        int64_t groups, StringRef noun) {
  return infer.requireEqual(extent % groups, infer.getConstant(0),
                            "dividing the " + noun +
                                " into groups must leave no remainder");
}

/// Returns the positions of a window whose kernel is an attribute.
static FailureOr<Shape> inferPositions(ShapeInference &infer,
                                       const Window &window,
                                       ArrayRef<Extent> spatial,
                                       ArrayRef<int64_t> kernel) {
  if (failed(requireSpatialEntries(infer, kernel.size(), window.numSpatial,
                                   "kernel")))
    return failure();
  return window.inferPositions(infer, spatial, getConstantShape(infer, kernel));
}

LogicalResult ConvOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Window> window = inferWindow(infer, op);
  if (failed(window))
    return failure();
  SymbolicTensor input = op.getInput(), weight = op.getWeight();
  FailureOr<Shape> positions = window->inferPositions(
      infer, window->getSpatial(input.shape), window->getSpatial(weight.shape));
  if (failed(positions) ||
      failed(requireWholeGroups(infer, weight[0], op.getGroups(), "filters")) ||
      failed(infer.requireEqual(
          window->getChannel(input.shape),
          window->getChannel(weight.shape) * op.getGroups(),
          "the input must have the weight's channels for each group")))
    return failure();
  return infer.addResult(
      window->arrange<Extent>(input[0], weight[0], *positions),
      input.elementType);
}

/// Returns the spatial extents of a transposed convolution with an
/// `output_size`, which must convolve to `positions`.
static FailureOr<Shape> checkOutputSize(ShapeInference &infer,
                                        const Window &window,
                                        ArrayRef<Extent> positions,
                                        ArrayRef<Extent> kernel,
                                        ArrayRef<int64_t> outputSize) {
  if (failed(requireSpatialEntries(infer, outputSize.size(), window.numSpatial,
                                   "output_size")))
    return failure();
  Shape spatial = getConstantShape(infer, outputSize);
  FailureOr<Shape> convolved = window.inferPositions(infer, spatial, kernel);
  if (failed(convolved))
    return failure();
  for (auto [actual, expected] : llvm::zip(*convolved, positions))
    if (failed(infer.requireEqual(
            actual, expected,
            "output_size must convolve to the input's spatial extents")))
      return failure();
  return spatial;
}

/// Returns the spatial extents of a transposed convolution with no
/// `output_size`.
static FailureOr<Shape> inferOutputSize(ShapeInference &infer,
                                        const Window &window,
                                        ArrayRef<Extent> positions,
                                        ArrayRef<Extent> kernel,
                                        ArrayRef<int64_t> outputPadding) {
  if (failed(window.verify(infer)) ||
      failed(requireSpatialEntries(infer, outputPadding.size(),
                                   window.numSpatial, "output_padding")) ||
      failed(requireNonEmpty(infer, positions)) ||
      failed(requireNonEmpty(infer, kernel, "the weight")))
    return failure();

  Shape spatial;
  for (auto [axis, stride, extra] :
       llvm::enumerate(window.strides, outputPadding)) {
    if (extra >= std::max(stride, window.dilations[axis]))
      return infer.emitError()
             << "output_padding must be less than the stride or the dilation";
    // What the last position adds to the extent.
    Extent last = window.getSpan(axis, kernel[axis]);
    if (window.padMode == "pad")
      last = last + extra - window.getPaddingBefore(axis) -
             window.getPaddingAfter(axis);
    else if (window.padMode == "same")
      last = infer.getConstant(stride);
    else if (isa<AffineConstantExpr>(last))
      last = infer.getConstant(std::max(getStaticExtent(last), stride));
    else
      (void)infer.requireAtLeast(last, infer.getConstant(stride),
                                 "a dynamic kernel must span the stride");
    spatial.push_back((positions[axis] - 1) * stride + last);
  }
  if (failed(requireNonEmpty(infer, spatial, "the result")))
    return failure();
  return spatial;
}

LogicalResult ConvTransposeOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Window> window = inferWindow(infer, op);
  if (failed(window))
    return failure();
  if (op.getOutputPadding() && (op.getOutputSize() || window->padMode != "pad"))
    return infer.emitError()
           << "output_padding needs pad_mode = \"pad\" and no output_size";

  SymbolicTensor input = op.getInput(), weight = op.getWeight();
  Shape positions = window->getSpatial(input.shape);
  Shape kernel = window->getSpatial(weight.shape);
  SmallVector<int64_t> noPadding(window->numSpatial, 0);
  FailureOr<Shape> spatial =
      op.getOutputSize()
          ? checkOutputSize(infer, *window, positions, kernel,
                            *op.getOutputSize())
          : inferOutputSize(infer, *window, positions, kernel,
                            op.getOutputPadding().value_or(noPadding));
  if (failed(spatial) ||
      failed(requireWholeGroups(infer, weight[0], op.getGroups(), "filters")) ||
      failed(infer.requireEqual(
          window->getChannel(input.shape), weight[0],
          "the input must have a channel for each of the weight's filters")))
    return failure();
  return infer.addResult(
      window->arrange<Extent>(input[0],
                              window->getChannel(weight.shape) * op.getGroups(),
                              *spatial),
      input.elementType);
}

LogicalResult ConvWeightGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Window> window = inferWindow(infer, op);
  if (failed(window))
    return failure();
  SymbolicTensor input = op.getInput();
  Extent channels = window->getChannel(input.shape);
  Extent filters = window->getChannel(op.getGrad().shape);
  FailureOr<Shape> positions = inferPositions(
      infer, *window, window->getSpatial(input.shape), op.getKernel());
  if (failed(positions) ||
      failed(requireWholeGroups(infer, channels, op.getGroups(), "channels")) ||
      failed(requireWholeGroups(infer, filters, op.getGroups(), "filters")) ||
      failed(infer.requireShape(
          op.getGrad(), window->arrange<Extent>(input[0], filters, *positions),
          "the gradient")))
    return failure();
  return infer.addResult(
      window->arrange<Extent>(filters, channels.floorDiv(op.getGroups()),
                              getConstantShape(infer, op.getKernel())),
      input.elementType);
}

/// Returns the shape `[N, C, K, L]` of the windows of an `image`.
template <typename Shapes>
static FailureOr<Shape> inferColumns(ShapeInference &infer, Shapes &op,
                                     ArrayRef<Extent> image) {
  Window window(op, image.size() - 2);
  if (window.channelsLast)
    return infer.emitError() << "data_format must be \"NCHW\"";
  FailureOr<Shape> positions =
      inferPositions(infer, window, image.drop_front(2), op.getKernel());
  if (failed(positions))
    return failure();
  MLIRContext *context = infer.getContext();
  return Shape{image[0], image[1],
               computeProduct(context, getConstantShape(infer, op.getKernel())),
               computeProduct(context, *positions)};
}

LogicalResult Im2ColOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (failed(infer.requireMinRank(input, 3, "the input")))
    return failure();
  FailureOr<Shape> columns = inferColumns(infer, op, input.shape);
  if (failed(columns))
    return failure();
  return infer.addResult(*columns, input.elementType);
}

LogicalResult Col2ImOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  if (failed(infer.requireRank(input, 4, "the input")))
    return failure();
  Shape image = {input[0], input[1]};
  image.append(getConstantShape(infer, op.getOutputSize()));
  FailureOr<Shape> columns = inferColumns(infer, op, image);
  if (failed(columns) ||
      failed(infer.requireShape(input, *columns, "the input")))
    return failure();
  return infer.addResult(image, input.elementType);
}

/// Checks the input and the offsets, and returns the shape of the samples.
template <typename Shapes>
static FailureOr<Shape> inferDeformedShape(ShapeInference &infer, Shapes &op) {
  FailureOr<Window> window = inferWindow(infer, op);
  if (failed(window) ||
      failed(infer.requireRank(op.getInput(), 4, "the input")))
    return failure();
  SymbolicTensor input = op.getInput();
  ArrayRef<int64_t> kernel = op.getKernel();
  Extent channels = window->getChannel(input.shape);
  FailureOr<Shape> positions =
      inferPositions(infer, *window, window->getSpatial(input.shape), kernel);
  if (failed(positions) ||
      failed(requireWholeGroups(infer, channels, op.getGroups(), "channels")))
    return failure();
  Extent numOffsets =
      infer.getConstant(3) * op.getGroups() * kernel[0] * kernel[1];
  if (failed(infer.requireShape(
          op.getOffsets(),
          window->arrange<Extent>(input[0], numOffsets, *positions),
          "offsets")))
    return failure();
  Shape spatial = {(*positions)[0] * kernel[0], (*positions)[1] * kernel[1]};
  return window->arrange<Extent>(input[0], channels, spatial);
}

LogicalResult DeformableOffsetsOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  FailureOr<Shape> shape = inferDeformedShape(infer, op);
  if (failed(shape))
    return failure();
  return infer.addResult(*shape, op.getInput().elementType);
}

LogicalResult DeformableOffsetsGradOp::inferShapes(ShapeInference &infer,
                                                   Shapes op) {
  FailureOr<Shape> shape = inferDeformedShape(infer, op);
  if (failed(shape) ||
      failed(infer.requireShape(op.getGrad(), *shape, "the gradient")) ||
      failed(infer.addResult(op.getInput())))
    return failure();
  return infer.addResult(op.getOffsets());
}
