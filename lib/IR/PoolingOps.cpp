//===- PoolingOps.cpp - Pooling primitives --------------------------------===//

#include "VmapDialect/IR/PoolingOps.h"

#include "IR/Groups.h"
#include "IR/IndexedShapes.h"
#include "IR/Window.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/PoolingOps.cpp.inc"

void vmap::registerPoolingOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/PoolingOps.cpp.inc"
      >();
}

/// Returns the shape that `window` pools `input` to.
static FailureOr<Shape> inferPooledShape(ShapeInference &infer,
                                         const SymbolicTensor &input,
                                         const Window &window,
                                         ArrayRef<int64_t> kernelSizes) {
  if (failed(infer.requireRank(input, window.getRank(),
                               "with this kernel, the input")))
    return failure();
  Shape kernel = getConstantShape(infer, kernelSizes);
  FailureOr<Shape> positions =
      window.inferPositions(infer, window.getSpatial(input.shape), kernel);
  if (failed(positions))
    return failure();
  for (auto [axis, extent] : llvm::enumerate(kernel))
    if (std::max(window.getPaddingBefore(axis), window.getPaddingAfter(axis)) >=
        getStaticExtent(window.getSpan(axis, extent)))
      return infer.emitError() << "padding must be narrower than the window";
  return window.arrange<Extent>(input[0], window.getChannel(input.shape),
                                *positions);
}

template <typename Shapes>
static FailureOr<Shape> inferPooledShape(ShapeInference &infer, Shapes &op) {
  return inferPooledShape(infer, op.getInput(), Window::getPooling(op),
                          op.getKernel());
}

static FailureOr<Shape> inferAdaptiveShape(ShapeInference &infer,
                                           const SymbolicTensor &input,
                                           ArrayRef<int64_t> outputSize) {
  if (outputSize.empty() || llvm::any_of(outputSize, [](int64_t size) {
        return size < 1 && size != -1;
      }))
    return infer.emitError()
           << "output_size must list extents that are positive or -1";
  if (failed(infer.requireMinRank(input, outputSize.size() + 1,
                                  "with this output_size, the input")))
    return failure();
  Shape shape = input.shape;
  auto spatial = MutableArrayRef(shape).take_back(outputSize.size());
  if (failed(requireNonEmpty(infer, spatial)))
    return failure();
  for (auto [extent, size] : llvm::zip(spatial, outputSize))
    if (size != -1)
      extent = infer.getConstant(size);
  return shape;
}

/// Adds a result of `shape` with the input's element type.
static LogicalResult addPooled(ShapeInference &infer,
                               const FailureOr<Shape> &shape) {
  if (failed(shape))
    return failure();
  return infer.addResult(*shape, infer.getOperands().front().elementType);
}

/// The positions count within the `scope` extents of the input.
static LogicalResult addPooledAndArgmax(ShapeInference &infer,
                                        const Shape &shape,
                                        std::optional<Type> argmaxType,
                                        ArrayRef<Extent> scope) {
  Type type = argmaxType.value_or(IntegerType::get(infer.getContext(), 64));
  if (failed(requireCanNumber(infer, type,
                              computeProduct(infer.getContext(), scope))) ||
      failed(addPooled(infer, shape)))
    return failure();
  return infer.addResult(shape, type);
}

/// Requires that `tensor`, unless it is absent, has the `pooled` shape.
static LogicalResult requirePooled(ShapeInference &infer,
                                   const FailureOr<Shape> &pooled,
                                   const SymbolicTensor &tensor,
                                   StringRef name) {
  if (failed(pooled))
    return failure();
  return tensor ? infer.requireShape(tensor, *pooled, name) : success();
}

LogicalResult AvgPoolOp::inferShapes(ShapeInference &infer, Shapes op) {
  return addPooled(infer, inferPooledShape(infer, op));
}

LogicalResult AvgPoolGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(requirePooled(infer, inferPooledShape(infer, op), op.getGrad(),
                           "the gradient")))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult MaxPoolOp::inferShapes(ShapeInference &infer, Shapes op) {
  return addPooled(infer, inferPooledShape(infer, op));
}

LogicalResult MaxPoolWithArgmaxOp::inferShapes(ShapeInference &infer,
                                               Shapes op) {
  FailureOr<Shape> pooled = inferPooledShape(infer, op);
  if (failed(pooled))
    return failure();
  Shape input = op.getInput().shape;
  Shape scope = op.getArgmaxScope() == "sample"
                    ? Shape(llvm::drop_begin(input))
                    : Window::getPooling(op).getSpatial(input);
  return addPooledAndArgmax(infer, *pooled, op.getArgmaxType(), scope);
}

LogicalResult MaxPoolGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> pooled = inferPooledShape(infer, op);
  if (failed(requirePooled(infer, pooled, op.getGrad(), "the gradient")) ||
      failed(requirePooled(infer, pooled, op.getArgmax(), "argmax")))
    return failure();
  return infer.addResult(op.getInput());
}

LogicalResult MaxPoolGradGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  FailureOr<Shape> pooled = inferPooledShape(infer, op);
  if (failed(requirePooled(infer, pooled, op.getArgmax(), "argmax")) ||
      failed(infer.requireShape(op.getGrad(), op.getInput().shape,
                                "the gradient")))
    return failure();
  return addPooled(infer, pooled);
}

LogicalResult AdaptiveAvgPoolOp::inferShapes(ShapeInference &infer, Shapes op) {
  return addPooled(
      infer, inferAdaptiveShape(infer, op.getInput(), op.getOutputSize()));
}

LogicalResult AdaptiveMaxPoolOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor input = op.getInput();
  FailureOr<Shape> pooled =
      inferAdaptiveShape(infer, input, op.getOutputSize());
  if (failed(pooled))
    return failure();
  return addPooledAndArgmax(
      infer, *pooled, op.getArgmaxType(),
      ArrayRef(input.shape).take_back(op.getOutputSize().size()));
}

LogicalResult AdaptiveMaxPoolGradOp::inferShapes(ShapeInference &infer,
                                                 Shapes op) {
  FailureOr<Shape> pooled =
      inferAdaptiveShape(infer, op.getInput(), op.getOutputSize());
  if (failed(requirePooled(infer, pooled, op.getGrad(), "the gradient")) ||
      failed(requirePooled(infer, pooled, op.getArgmax(), "argmax")))
    return failure();
  return infer.addResult(op.getInput());
}
