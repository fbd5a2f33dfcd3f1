//===- Primitive.cpp - What all primitives have in common -----------------===//
//
// Extends the shapes that a primitive gives for one example to the batch axes
// that it carries.
//
//===----------------------------------------------------------------------===//

#include "VmapDialect/IR/Primitive.h"

#include "IR/BatchTypes.h"
#include "IR/Diagnostics.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#include "VmapDialect/IR/Primitive.cpp.inc"

using InferShapesFn = function_ref<LogicalResult(ShapeInference &)>;

static FailureOr<SmallVector<Type>> inferExampleTypes(MLIRContext *context,
                                                      TypeRange operandTypes,
                                                      InferShapesFn inferShapes,
                                                      EmitErrorFn emitError) {
  ShapeInference infer(context, operandTypes, emitError);
  if (failed(inferShapes(infer)))
    return failure();
  // Arithmetic on constants stays unfolded only where it would overflow.
  auto overflows = [](Extent extent) {
    return extent
        .walk([](AffineExpr part) {
          auto binary = dyn_cast<AffineBinaryOpExpr>(part);
          return WalkResult(failure(binary &&
                                    isa<AffineConstantExpr>(binary.getLHS()) &&
                                    isa<AffineConstantExpr>(binary.getRHS())));
        })
        .wasInterrupted();
  };
  for (const SymbolicTensor &result : infer.getResults()) {
    // Eight bytes for each element must leave room for a sign.
    double count = 1;
    for (Extent extent : result.shape)
      count *=
          static_cast<double>(std::max<int64_t>(getStaticExtent(extent), 1));
    if (count >= 0x1p60 || llvm::any_of(result.shape, overflows))
      return emitError() << "has a result whose size overflows 64 bits";
  }
  return llvm::map_to_vector(
      infer.getResults(),
      [](const SymbolicTensor &result) -> Type { return result.getType(); });
}

static FailureOr<SmallVector<Type>> inferTypes(MLIRContext *context,
                                               TypeRange operandTypes,
                                               std::optional<BatchMarks> marks,
                                               InferShapesFn inferShapes,
                                               EmitErrorFn emitError) {
  for (Type type : operandTypes)
    if (!isa<RankedTensorType>(type) || !isStackableType(type))
      return emitError() << "takes ranked tensors with no encoding, not "
                         << type;
  if (!marks)
    return inferExampleTypes(context, operandTypes, inferShapes, emitError);

  FailureOr<SmallVector<BatchAxis>> inAxes =
      resolveAxesOfBatches(marks->inAxes, operandTypes, "operand", emitError);
  if (failed(inAxes))
    return failure();
  FailureOr<int64_t> size =
      resolveBatchSize(operandTypes, *inAxes, marks->getAxisSize(), emitError);
  if (failed(size))
    return failure();

  SmallVector<Type> exampleTypes;
  for (auto [type, axis] : llvm::zip(operandTypes, *inAxes))
    exampleTypes.push_back(
        axis ? getExampleType(cast<RankedTensorType>(type), *axis) : type);
  FailureOr<SmallVector<Type>> types =
      inferExampleTypes(context, exampleTypes, inferShapes,
                        [&] { return emitError() << "for one example, "; });
  if (failed(types))
    return failure();
  FailureOr<SmallVector<BatchAxis>> outAxes =
      resolveAxesOfExamples(marks->outAxes, *types, "result", emitError);
  if (failed(outAxes))
    return failure();
  for (auto [type, axis] : llvm::zip(*types, *outAxes))
    if (axis)
      type = getBatchedType(type, *axis, *size);
  return types;
}

bool vmap::detail::areCompatibleResultTypes(TypeRange inferred,
                                            TypeRange actual) {
  // A result may forget a static extent, but not claim one.
  return llvm::all_of_zip(inferred, actual, [](Type inferred, Type actual) {
    return isStackableType(actual) &&
           succeeded(verifyCompatibleShape(actual, inferred)) &&
           tensor::preservesStaticInformation(actual, inferred);
  });
}

LogicalResult vmap::detail::verifyPrimitive(Operation *op) {
  FailureOr<SmallVector<Type>> types = inferTypes(
      op->getContext(), op->getOperandTypes(), BatchMarks::get(op),
      [&](ShapeInference &infer) {
        return cast<PrimitiveOpInterface>(op).inferExampleShapes(infer);
      },
      [&] { return op->emitOpError(); });
  if (failed(types))
    return failure();
  if (areCompatibleResultTypes(*types, op->getResultTypes()))
    return success();
  return op->emitOpError() << "gives " << TypeRange(*types)
                           << ", but is declared to give "
                           << op->getResultTypes();
}

LogicalResult vmap::detail::inferPrimitiveTypes(
    MLIRContext *context, std::optional<Location> location, StringRef name,
    ValueRange operands, DictionaryAttr attributes, InferShapesFn inferShapes,
    SmallVectorImpl<Type> &types) {
  FailureOr<SmallVector<Type>> inferred =
      inferTypes(context, operands.getTypes(), BatchMarks::get(attributes),
                 inferShapes, [&] {
                   return location
                              ? emitError(*location) << "'" << name << "' op "
                              : emitNothing(UnknownLoc::get(context));
                 });
  if (failed(inferred))
    return failure();
  types.assign(*inferred);
  return success();
}

LogicalResult
vmap::detail::reifyPrimitiveShapes(Operation *op, OpBuilder &builder,
                                   ReifiedRankedShapedTypeDims &dims) {
  if (BatchMarks::get(op))
    return failure();
  ShapeInference infer(op->getContext(), op->getOperandTypes(),
                       [&] { return op->emitOpError(); });
  if (failed(cast<PrimitiveOpInterface>(op).inferExampleShapes(infer)))
    return failure();

  // Nothing may be built unless every extent is known.
  auto isUnknown = [&](AffineExpr part) {
    auto symbol = dyn_cast<AffineSymbolExpr>(part);
    return symbol && infer.getSymbol(symbol.getPosition()).operand < 0
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  for (const SymbolicTensor &result : infer.getResults())
    for (Extent extent : result.shape)
      if (extent.walk(isUnknown).wasInterrupted())
        return failure();

  Location loc = op->getLoc();
  for (auto [result, type] :
       llvm::zip(infer.getResults(), op->getResultTypes())) {
    SmallVector<OpFoldResult> &sizes = dims.emplace_back();
    for (auto [extent, declared] :
         llvm::zip(result.shape, getExampleShape(type))) {
      OpFoldResult size = infer.reify(builder, loc, op->getOperands(), extent);
      sizes.push_back(
          ShapedType::isStatic(declared)
              ? size
              : getValueOrCreateConstantIndexOp(builder, loc, size));
    }
  }
  return success();
}
