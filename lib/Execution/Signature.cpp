//===- Signature.cpp - What a compiled function takes and gives -----------===//

#include "Execution/Signature.h"

#include "Execution/Errors.h"
#include "IR/BatchTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

/// `axes` is null for a function that is not marked.
static FailureOr<SmallVector<Parameter, 0>>
getParameters(func::FuncOp function, TypeRange types, AxesAttr axes,
              int64_t batchSize, StringRef noun) {
  auto emitError = [&] {
    return mlir::emitError(function.getLoc())
           << "function @" << function.getSymName() << " ";
  };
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
                   std::move(*results)};
}

llvm::Error Signature::checkArgument(unsigned position,
                                     const Array &array) const {
  const Parameter &argument = arguments[position];
  if (array.getElementType() == argument.elementType &&
      succeeded(verifyCompatibleShape(array.getShape(), argument.shape)))
    return llvm::Error::success();
  std::string batch;
  if (argument.batchAxis)
    batch = llvm::formatv(", with the batch on axis {0}", *argument.batchAxis);
  return makeError("argument {0} of @{1} is {2}{3}, but was given {4}",
                   position, name, argument.format(), batch,
                   array.formatType());
}

llvm::Error Signature::checkArguments(ArrayRef<Array> arrays) const {
  if (arrays.size() != arguments.size())
    return makeError("@{0} takes {1}, but was given {2}", name,
                     countOf(arguments.size(), "argument"), arrays.size());

  auto getBatchSize = [&](size_t position) {
    return arrays[position].getShape()[*arguments[position].batchAxis];
  };
  auto describe = [&](size_t position) {
    return llvm::formatv("argument {0} ({1}) has {2} on axis {3}", position,
                         arrays[position].formatType(),
                         countOf(getBatchSize(position), "example"),
                         *arguments[position].batchAxis)
        .str();
  };
  std::optional<size_t> firstMapped;
  for (auto [position, array] : llvm::enumerate(arrays)) {
    if (llvm::Error error = checkArgument(position, array))
      return error;
    if (!arguments[position].batchAxis)
      continue;
    if (!firstMapped)
      firstMapped = position;
    if (getBatchSize(position) != getBatchSize(*firstMapped))
      return makeError("the batch sizes of @{0} differ: {1}, but {2}", name,
                       describe(*firstMapped), describe(position));
  }
  return llvm::Error::success();
}
