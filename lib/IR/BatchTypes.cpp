//===- BatchTypes.cpp - Between example types and batched types -----------===//

#include "IR/BatchTypes.h"

#include "IR/BatchChecks.h"
#include "IR/RaggedAxes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

bool vmap::isScalarType(Type type) {
  return isa<IntegerType, IndexType, FloatType, ComplexType>(type);
}

bool vmap::isStackableType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? !tensor.getEncoding() : isScalarType(type);
}

ArrayRef<int64_t> vmap::getExampleShape(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? tensor.getShape() : ArrayRef<int64_t>();
}

RankedTensorType vmap::getBatchedType(Type type, int64_t axis,
                                      int64_t batchSize) {
  SmallVector<int64_t> shape(getExampleShape(type));
  shape.insert(shape.begin() + axis, batchSize);
  return RankedTensorType::get(shape, getElementTypeOrSelf(type));
}

RankedTensorType vmap::getExampleType(RankedTensorType batched, int64_t axis) {
  return RankedTensorType::Builder(batched).dropDim(axis);
}

bool vmap::isExampleOf(Type example, Type batched, BatchAxis axis) {
  if (!axis)
    return example == batched;
  return isStackableType(example) &&
         getExampleShape(example).size() + 1 ==
             getExampleShape(batched).size() &&
         getBatchedType(example, *axis, getExampleShape(batched)[*axis]) ==
             batched;
}

RankedTensorType vmap::getOffsetsType(MLIRContext *context, int64_t batchSize) {
  // A size that leaves no room for one more is refused later, as too large.
  if (ShapedType::isStatic(batchSize) && batchSize < INT64_MAX)
    ++batchSize;
  return RankedTensorType::get(batchSize, IndexType::get(context));
}

static StringRef getRemedyForUnstackable(Type type) {
  if (isa<UnrankedTensorType>(type))
    return "its rank is unknown; give it a ranked tensor type";
  if (isa<BaseMemRefType>(type))
    return "a memref cannot be mapped; batch the function before it is "
           "bufferized, or give it the axis 'none'";
  return "only numbers and ranked tensors with no encoding can be mapped; give "
         "it the axis 'none'";
}

/// `addedRank` is 1 for the types of one example and 0 for batched types.
static FailureOr<SmallVector<BatchAxis>>
resolveAxes(AxesAttr axes, TypeRange types, int64_t addedRank, StringRef noun,
            EmitErrorFn emitError) {
  if (!axes.covers(types.size()))
    return emitError() << "has " << types.size() << " " << noun
                       << (types.size() == 1 ? "" : "s") << " but "
                       << (noun == "result" ? "out_axes" : "in_axes")
                       << " lists " << axes.getEntries().size()
                       << " axes; give one for each, or one for all";

  SmallVector<BatchAxis> resolved;
  for (auto [position, type] : llvm::enumerate(types)) {
    BatchAxis &axis = resolved.emplace_back(axes.getAxis(position));
    if (!axis)
      continue;
    if (!isStackableType(type))
      return emitError() << "cannot map " << noun << " #" << position
                         << " of type " << type << ": "
                         << getRemedyForUnstackable(type);
    int64_t rank = getExampleShape(type).size() + addedRank;
    if (rank == 0)
      return emitError() << "cannot map " << noun << " #" << position
                         << " of type " << type
                         << ": it has no axis; give it the axis 'none'";
    if (isRagged(axes, position) &&
        (rank < 2 ||
         ShapedType::isStatic(getExampleShape(type)[1 - addedRank])))
      return emitError() << "cannot take " << noun << " #" << position
                         << " as ragged: an example has to be a tensor whose "
                            "first extent is dynamic";
    if (*axis < -rank || *axis >= rank)
      return emitError() << "axis " << *axis << " is out of range for " << noun
                         << " #" << position << " of type " << type
                         << ": the batched type has rank " << rank
                         << ", so use " << -rank << " to " << rank - 1;
    if (*axis < 0)
      *axis += rank;
  }
  return resolved;
}

FailureOr<SmallVector<BatchAxis>>
vmap::resolveAxesOfExamples(AxesAttr axes, TypeRange exampleTypes,
                            StringRef noun, EmitErrorFn emitError) {
  return resolveAxes(axes, exampleTypes, /*addedRank=*/1, noun, emitError);
}

FailureOr<SmallVector<BatchAxis>>
vmap::resolveAxesOfBatches(AxesAttr axes, TypeRange batchedTypes,
                           StringRef noun, EmitErrorFn emitError) {
  return resolveAxes(axes, batchedTypes, /*addedRank=*/0, noun, emitError);
}

FailureOr<int64_t> vmap::resolveBatchSize(TypeRange batchedTypes,
                                          ArrayRef<BatchAxis> axes,
                                          std::optional<int64_t> axisSize,
                                          EmitErrorFn emitError) {
  if (!axisSize && llvm::none_of(axes, [](BatchAxis axis) { return axis; }))
    return emitError() << "maps no input, so the batch size is unknown; give "
                          "an input an axis, or set axis_size";

  auto describe = [&](InFlightDiagnostic &error, size_t position) {
    Type type = batchedTypes[position];
    error << "operand #" << position << " of type " << type << " has "
          << getExampleShape(type)[*axes[position]] << " on axis "
          << *axes[position];
  };
  int64_t size = axisSize.value_or(ShapedType::kDynamic);
  std::optional<size_t> witness;
  for (auto [position, type, axis] : llvm::enumerate(batchedTypes, axes)) {
    int64_t extent = axis ? getExampleShape(type)[*axis] : ShapedType::kDynamic;
    if (ShapedType::isDynamic(extent) || extent == size)
      continue;
    if (ShapedType::isDynamic(size)) {
      size = extent;
      witness = position;
      continue;
    }
    InFlightDiagnostic error = emitError() << "has unequal batch sizes: ";
    if (witness)
      describe(error, *witness);
    else
      error << "axis_size is " << size;
    error << ", but ";
    describe(error, position);
    return error;
  }
  return size;
}

static constexpr StringLiteral markNames[] = {
    VmapDialect::InAxesAttrHelper::getNameStr(),
    VmapDialect::OutAxesAttrHelper::getNameStr(),
    VmapDialect::AxisSizeAttrHelper::getNameStr(),
    VmapDialect::AxisNameAttrHelper::getNameStr(),
    VmapDialect::ChunkSizeAttrHelper::getNameStr(),
    VmapDialect::MemoryLimitAttrHelper::getNameStr()};

std::optional<BatchMarks> BatchMarks::get(DictionaryAttr attributes) {
  if (!attributes || llvm::none_of(markNames, [&](StringRef name) {
        return attributes.contains(name);
      }))
    return std::nullopt;

  auto getAxes = [&](StringRef name) {
    auto axes = attributes.getAs<AxesAttr>(name);
    return axes ? axes : AxesAttr::get(attributes.getContext(), BatchAxis(0));
  };
  auto [inAxes, outAxes, axisSize, axisName, chunkSize, memoryLimit] =
      markNames;
  return BatchMarks{getAxes(inAxes),
                    getAxes(outAxes),
                    attributes.getAs<IntegerAttr>(axisSize),
                    attributes.getAs<IntegerAttr>(chunkSize),
                    attributes.getAs<IntegerAttr>(memoryLimit),
                    attributes.getAs<StringAttr>(axisName)};
}

void BatchMarks::removeFrom(Operation *op) {
  for (StringRef name : markNames)
    op->removeDiscardableAttr(name);
}
