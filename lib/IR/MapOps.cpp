//===- MapOps.cpp - The map and the ops used inside it --------------------===//

#include "VmapDialect/IR/MapOps.h"

#include "IR/BatchTypes.h"
#include "IR/Groups.h"
#include "VmapDialect/IR/ShapeInference.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#include "VmapDialect/IR/MapEnums.cpp.inc"

#define GET_OP_CLASSES
#include "VmapDialect/IR/MapOps.cpp.inc"

void vmap::registerMapOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/MapOps.cpp.inc"
      >();
}

/// Returns whether `example` is the type of one slice of `batched`.
static bool isExampleOf(Type example, Type batched, BatchAxis axis) {
  if (!axis)
    return example == batched;
  return isStackableType(example) &&
         getExampleShape(example).size() + 1 ==
             getExampleShape(batched).size() &&
         getBatchedType(example, *axis, getExampleShape(batched)[*axis]) ==
             batched;
}

//===----------------------------------------------------------------------===//
// MapOp
//===----------------------------------------------------------------------===//

void MapOp::build(OpBuilder &builder, OperationState &state,
                  TypeRange resultTypes, ValueRange inputs,
                  ArrayRef<BatchAxis> inAxes, ArrayRef<BatchAxis> outAxes) {
  build(builder, state, resultTypes, inputs,
        AxesAttr::get(builder.getContext(), inAxes),
        AxesAttr::get(builder.getContext(), outAxes), /*axis_size=*/{},
        /*axis_name=*/{}, /*chunk_size=*/{}, /*memory_limit=*/{});
}

static BatchAxis getAxisOf(Value value, BatchAxis written) {
  if (!written)
    return std::nullopt;
  return normalizeAxis(*written, getExampleShape(value.getType()).size());
}

BatchAxis MapOp::getInAxis(unsigned position) {
  return getAxisOf(getInputs()[position], getInAxes().getAxis(position));
}

BatchAxis MapOp::getOutAxis(unsigned position) {
  return getAxisOf(getResult(position), getOutAxes().getAxis(position));
}

int64_t MapOp::getStaticBatchSize() {
  if (std::optional<uint64_t> size = getAxisSize())
    return *size;
  for (auto [position, type] : llvm::enumerate(getInputs().getTypes()))
    if (BatchAxis axis = getInAxis(position))
      if (ShapedType::isStatic(getExampleShape(type)[*axis]))
        return getExampleShape(type)[*axis];
  return ShapedType::kDynamic;
}

OperandRange MapOp::getYieldedValues() {
  return getBody()->getTerminator()->getOperands();
}

static LogicalResult verifyExamples(MapOp map, TypeRange batchedTypes,
                                    ArrayRef<BatchAxis> axes,
                                    TypeRange exampleTypes, StringRef noun,
                                    StringRef verb) {
  if (batchedTypes.size() != exampleTypes.size())
    return map.emitOpError()
           << "has " << batchedTypes.size() << " " << noun << "s, but its body "
           << verb << " " << exampleTypes.size();
  for (auto [position, batched, axis, example] :
       llvm::enumerate(batchedTypes, axes, exampleTypes))
    if (!isExampleOf(example, batched, axis))
      return map.emitOpError()
             << "body " << verb << " " << example << ", but one example of "
             << noun << " #" << position << " is "
             << (axis ? getExampleType(cast<RankedTensorType>(batched), *axis)
                      : batched);
  return success();
}

LogicalResult MapOp::verifyRegions() {
  auto emitError = [&] { return emitOpError(); };
  FailureOr<SmallVector<BatchAxis>> inAxes = resolveAxesOfBatches(
      getInAxes(), getOperandTypes(), "operand", emitError);
  if (failed(inAxes))
    return failure();
  FailureOr<SmallVector<BatchAxis>> outAxes =
      resolveAxesOfBatches(getOutAxes(), getResultTypes(), "result", emitError);
  if (failed(outAxes))
    return failure();
  FailureOr<int64_t> size =
      resolveBatchSize(getOperandTypes(), *inAxes, getAxisSize(), emitError);
  if (failed(size) ||
      failed(verifyExamples(*this, getOperandTypes(), *inAxes,
                            getBody()->getArgumentTypes(), "operand",
                            "takes")) ||
      failed(verifyExamples(*this, getResultTypes(), *outAxes,
                            getYieldedValues().getTypes(), "result", "yields")))
    return failure();

  for (auto [position, type, axis] :
       llvm::enumerate(getResultTypes(), *outAxes)) {
    int64_t extent = axis ? getExampleShape(type)[*axis] : *size;
    if (ShapedType::isStatic(extent) && extent != *size)
      return emitOpError() << "result #" << position << " of type " << type
                           << " has " << extent << " on axis " << *axis
                           << ", but the batch size is "
                           << (ShapedType::isStatic(*size) ? Twine(*size).str()
                                                           : "dynamic");
  }
  if (getChunkSize() && getMemoryLimit())
    return emitOpError("takes chunk_size or memory_limit, not both");
  return success();
}

//===----------------------------------------------------------------------===//
// BatchReduceOp
//===----------------------------------------------------------------------===//

LogicalResult BatchReduceOp::verify() {
  Type element = getElementTypeOrSelf(getInput());
  if (getKind() == BatchReduceKind::Mean && !isa<FloatType>(element))
    return emitOpError("mean needs floats, but the input has ") << element;
  if (getKind() == BatchReduceKind::Sum && element.isInteger(1))
    return emitOpError("cannot sum 'i1'; extend it to count, or use max");
  return success();
}

//===----------------------------------------------------------------------===//
// ExampleOp
//===----------------------------------------------------------------------===//

LogicalResult ExampleOp::verify() {
  RankedTensorType batched = getBatched().getType();
  int64_t axis = getAxis();
  if (axis >= batched.getRank() || !isExampleOf(getType(), batched, axis))
    return emitOpError() << getType() << " is not one example of " << batched
                         << " along axis " << axis;
  return success();
}
