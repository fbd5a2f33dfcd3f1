//===- Signature.cpp - What a compiled function takes and gives -----------===//

#include "Execution/Signature.h"

#include "Execution/Errors.h"
#include "IR/BatchTypes.h"
#include "IR/RaggedAxes.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

/// A quantized number is passed as the integer that stores it.
static Type getStoredType(Type type) {
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type));
  if (!quantized)
    return type;
  Type integer = IntegerType::get(
      type.getContext(), quantized.getStorageTypeIntegralWidth(),
      quantized.isSigned() ? IntegerType::Signless : IntegerType::Unsigned);
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? Type(shaped.clone(integer)) : integer;
}

/// `axes` is null for a function that is not marked.
static FailureOr<SmallVector<Parameter, 0>>
getParameters(func::FuncOp function, TypeRange written, AxesAttr axes,
              int64_t batchSize, StringRef noun) {
  auto emitError = [&] {
    return mlir::emitError(function.getLoc())
           << "function @" << function.getSymName() << " ";
  };
  SmallVector<Type> types = llvm::map_to_vector(written, getStoredType);
  FailureOr<SmallVector<BatchAxis>> batchAxes =
      axes ? resolveAxesOfExamples(axes, types, noun, emitError)
           : SmallVector<BatchAxis>(types.size());
  if (failed(batchAxes))
    return failure();

  SmallVector<Parameter, 0> parameters;
  for (auto [position, example, axis] : llvm::enumerate(types, *batchAxes)) {
    Type elementType = getElementTypeOrSelf(example);
    if (!isStackableType(example) || !Array::isElementType(elementType))
      return emitError()
             << "cannot be called from outside: " << noun << " " << position
             << " is " << example
             << "; only scalars and ranked tensors can be passed, of i1, "
                "index, numbers of 8, 16, 32 or 64 bits, complex<f32> or "
                "complex<f64>";
    if (axes && isRagged(axes, position)) {
      RankedTensorType offsets = getOffsetsType(axes.getContext(), batchSize);
      parameters.push_back({llvm::to_vector(getExampleShape(example)),
                            elementType,
                            false,
                            {},
                            Parameter::Rows});
      parameters.push_back({llvm::to_vector(offsets.getShape()),
                            offsets.getElementType(),
                            false,
                            {},
                            Parameter::Offsets});
      continue;
    }
    Type type = axis ? getBatchedType(example, *axis, batchSize) : example;
    parameters.push_back({llvm::to_vector(getExampleShape(type)), elementType,
                          isScalarType(type), axis});
  }
  return parameters;
}

FailureOr<Signature> Signature::get(func::FuncOp function) {
  BatchMarks marks = BatchMarks::get(function).value_or(BatchMarks());
  int64_t batchSize = marks.getAxisSize().value_or(ShapedType::kDynamic);
  auto arguments = getParameters(function, function.getArgumentTypes(),
                                 marks.inAxes, batchSize, "argument");
  if (failed(arguments))
    return failure();
  auto results = getParameters(function, function.getResultTypes(),
                               marks.outAxes, batchSize, "result");
  if (failed(results))
    return failure();
  return Signature{function.getSymName().str(), std::move(*arguments),
                   std::move(*results), marks.getAxisSize()};
}

std::optional<int64_t>
Parameter::countExamples(ArrayRef<int64_t> extents) const {
  if (part == Offsets)
    return extents.front() - 1;
  return batchAxis ? std::optional(extents[*batchAxis]) : std::nullopt;
}

void Parameter::setBatchSize(MutableArrayRef<int64_t> extents,
                             int64_t size) const {
  if (part == Offsets)
    extents.front() = size + ShapedType::isStatic(size);
  else if (batchAxis)
    extents[*batchAxis] = size;
}

Signature Signature::getShare() const {
  Signature share = {name, arguments, results};
  for (Parameter &parameter :
       llvm::concat<Parameter>(share.arguments, share.results))
    parameter.setBatchSize(parameter.shape, ShapedType::kDynamic);
  return share;
}

std::optional<int64_t>
Signature::countExamples(ArrayRef<ArrayView> arrays) const {
  for (auto [argument, array] : llvm::zip_equal(arguments, arrays))
    if (std::optional<int64_t> count = argument.countExamples(array.shape))
      return count;
  return staticBatchSize;
}

static llvm::Error checkArray(ArrayView array, const Parameter &parameter,
                              StringRef noun, unsigned position,
                              StringRef function) {
  auto refuse = [&](const Twine &cause) {
    return makeError("{0} {1} of @{2} {3}", noun, position, function,
                     cause.str());
  };
  if (array.elementType != parameter.elementType ||
      failed(verifyCompatibleShape(array.shape, parameter.shape))) {
    std::string batch;
    if (parameter.batchAxis)
      batch =
          llvm::formatv(", with the batch on axis {0}", *parameter.batchAxis);
    return refuse("is " + parameter.format() + batch + ", but was given " +
                  formatShape(array.shape, array.elementType));
  }
  if (parameter.countExamples(array.shape) == -1 &&
      parameter.part == Parameter::Offsets)
    return refuse("is empty, but offsets are one more than the examples");
  std::optional<int64_t> bytes =
      Array::getByteSize(array.shape, array.elementType);
  if (!bytes)
    return refuse("has the impossible shape " +
                  formatShape(array.shape, array.elementType));
  return *bytes > 0 && !array.data ? refuse("is null") : llvm::Error::success();
}

llvm::Error Signature::checkArgument(unsigned position, ArrayView array) const {
  return checkArray(array, arguments[position], "argument", position, name);
}

llvm::Error Signature::checkArguments(ArrayRef<ArrayView> arrays) const {
  if (arrays.size() != arguments.size())
    return makeError("@{0} takes {1}, but was given {2}", name,
                     countOf(arguments.size(), "argument"), arrays.size());

  auto getBatchSize = [&](size_t position) {
    return *arguments[position].countExamples(arrays[position].shape);
  };
  auto describe = [&](size_t position) {
    return llvm::formatv("argument {0} ({1}) has {2} on axis {3}", position,
                         formatShape(arrays[position].shape,
                                     arrays[position].elementType),
                         countOf(getBatchSize(position), "example"),
                         arguments[position].batchAxis.value_or(0))
        .str();
  };
  std::optional<size_t> firstMapped;
  for (auto [position, array] : llvm::enumerate(arrays)) {
    if (llvm::Error error = checkArgument(position, array))
      return error;
    if (!arguments[position].countExamples(array.shape))
      continue;
    if (!firstMapped)
      firstMapped = position;
    if (getBatchSize(position) != getBatchSize(*firstMapped))
      return makeError("the batch sizes of @{0} differ: {1}, but {2}", name,
                       describe(*firstMapped), describe(position));
  }
  return llvm::Error::success();
}

llvm::Error Signature::checkResults(ArrayRef<ArrayView> arrays) const {
  if (arrays.size() != results.size())
    return makeError("@{0} has {1}, but was given room for {2}", name,
                     countOf(results.size(), "result"), arrays.size());
  for (auto [position, array, result] : llvm::enumerate(arrays, results))
    if (llvm::Error error = checkArray(array, result, "result", position, name))
      return error;
  return llvm::Error::success();
}

std::optional<SmallVector<int64_t>>
Signature::inferResultShape(unsigned position,
                            ArrayRef<ArrayView> arrays) const {
  const Parameter &result = results[position];
  SmallVector<int64_t> shape = result.shape;
  if (std::optional<int64_t> size = countExamples(arrays))
    result.setBatchSize(shape, *size);
  if (ShapedType::isDynamicShape(shape))
    return std::nullopt;
  return shape;
}
