//===- MapOps.cpp - The map and the ops used inside it --------------------===//

#include "VmapDialect/IR/MapOps.h"

#include "IR/BatchChecks.h"
#include "IR/BatchTypes.h"
#include "IR/Groups.h"
#include "IR/RaggedAxes.h"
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
  return getAxisOf(getOperand(getBatchedPosition(getInAxes(), position)),
                   getInAxes().getAxis(position));
}

BatchAxis MapOp::getOutAxis(unsigned position) {
  return getAxisOf(getResult(getBatchedPosition(getOutAxes(), position)),
                   getOutAxes().getAxis(position));
}

/// Returns `types` with each ragged value and its offsets as one stack of
/// examples, or nothing if they are no such pair.
static std::optional<SmallVector<Type>> getAsStacks(TypeRange types,
                                                    AxesAttr axes) {
  SmallVector<Type> stacks;
  for (size_t next = 0; next < types.size();) {
    stacks.push_back(types[next++]);
    if (!isRagged(axes, stacks.size() - 1))
      continue;
    auto offsets = next < types.size()
                       ? dyn_cast<RankedTensorType>(types[next++])
                       : RankedTensorType();
    if (!offsets || offsets.getRank() != 1 || offsets.getDimSize(0) == 0 ||
        !offsets.getElementType().isIndex() || !isStackableType(offsets) ||
        !isStackableType(stacks.back()))
      return std::nullopt;
    stacks.back() = getBatchedType(
        stacks.back(), 0, offsets.getDimSize(0) - offsets.hasStaticShape());
  }
  return stacks;
}

int64_t MapOp::getStaticBatchSize() {
  if (std::optional<uint64_t> size = getAxisSize())
    return *size;
  SmallVector<Type> stacks = *getAsStacks(getOperandTypes(), getInAxes());
  for (auto [position, type] : llvm::enumerate(stacks))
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
  auto inputs = getAsStacks(getOperandTypes(), getInAxes());
  auto results = getAsStacks(getResultTypes(), getOutAxes());
  if (!inputs || !results)
    return emitOpError("needs, for each ragged axis, a tensor of rows and then "
                       "a vector of at least one index");
  FailureOr<SmallVector<BatchAxis>> inAxes =
      resolveAxesOfBatches(getInAxes(), *inputs, "operand", emitError);
  if (failed(inAxes))
    return failure();
  FailureOr<SmallVector<BatchAxis>> outAxes =
      resolveAxesOfBatches(getOutAxes(), *results, "result", emitError);
  if (failed(outAxes))
    return failure();
  FailureOr<int64_t> size =
      resolveBatchSize(*inputs, *inAxes, getAxisSize(), emitError);
  if (failed(size) ||
      failed(verifyExamples(*this, *inputs, *inAxes,
                            getBody()->getArgumentTypes(), "operand",
                            "takes")) ||
      failed(verifyExamples(*this, *results, *outAxes,
                            getYieldedValues().getTypes(), "result", "yields")))
    return failure();

  for (auto [position, type, axis] : llvm::enumerate(*results, *outAxes)) {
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

LogicalResult vmap::verifyBatchReduction(Operation *op, BatchReduceKind kind,
                                         Type element) {
  if (kind == BatchReduceKind::Mean && !isa<FloatType>(element))
    return op->emitOpError("mean needs floats, but the input has ") << element;
  if (kind == BatchReduceKind::Sum && element.isInteger(1))
    return op->emitOpError("cannot sum 'i1'; extend it to count, or use max");
  return success();
}

LogicalResult BatchReduceOp::verify() {
  return verifyBatchReduction(*this, getKind(),
                              getElementTypeOrSelf(getInput()));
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
