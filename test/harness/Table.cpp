//===- Table.cpp - The rows of a table of primitives ----------------------===//

#include "Table.h"

#include "Execution/Errors.h"
#include "IR/BatchTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::test;

Array test::convert(const Array &array, Type type) {
  Array converted = createArray(array.getShape(), type);
  for (int64_t i : llvm::seq(array.size())) {
    if (type.isIntOrIndex())
      converted.setInteger(i, array.getInteger(i));
    else
      converted.set(i, array.get(i));
  }
  return converted;
}

Array Row::draw(unsigned position, Random &random) const {
  const Argument &argument = arguments[position];
  Type type = func::FuncOp(function).getArgumentTypes()[position];
  Type elementType = getElementTypeOrSelf(type);
  if (argument.isRecorded)
    return convert(
        cases[random.drawInteger(0, cases.size() - 1)].inputs[position],
        elementType);

  Array array = createArray(getExampleShape(type), elementType);
  if (!argument.isDistinct) {
    random.fill(array, argument.range);
    return array;
  }
  llvm::SmallDenseSet<int64_t> taken;
  for (int64_t i = 0; i < array.size();) {
    int64_t value = random.drawInteger(argument.range.low, argument.range.high);
    if (taken.insert(value).second)
      array.setInteger(i++, value);
  }
  return array;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

/// Refuses a misspelt attribute, which would otherwise be ignored.
static llvm::Error checkNames(ArrayRef<NamedAttribute> attributes,
                              ArrayRef<StringRef> known) {
  for (NamedAttribute attribute : attributes) {
    StringRef name = attribute.getName();
    if (name.consume_front("row.") && !llvm::is_contained(known, name))
      return makeError("row.{0} is none of {1}", name, llvm::join(known, ", "));
  }
  return llvm::Error::success();
}

static std::optional<double> getNumber(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integer.getValue().getSExtValue();
  if (auto real = dyn_cast<FloatAttr>(attribute))
    return real.getValueAsDouble();
  return std::nullopt;
}

static llvm::Expected<Argument> readArgument(func::FuncOp function,
                                             unsigned position) {
  if (llvm::Error error =
          checkNames(function_interface_impl::getArgAttrs(function, position),
                     {"range", "distinct", "recorded", "shared", "static"}))
    return error;
  auto has = [&](StringRef name) {
    return function.getArgAttr(position, name) != nullptr;
  };
  Type type = function.getArgumentTypes()[position];
  ArrayRef<int64_t> shape = getExampleShape(type);
  if (!isStackableType(type) || ShapedType::isDynamicShape(shape) ||
      !Array::isElementType(getElementTypeOrSelf(type)))
    return makeError("argument {0} is not a scalar or a static tensor",
                     position);

  Argument argument{Interval::getDefault(getElementTypeOrSelf(type)),
                    has("row.distinct"), has("row.recorded"), has("row.shared"),
                    has("row.static") || function->hasAttr("row.static")};
  if (has("row.range")) {
    auto range = function.getArgAttrOfType<ArrayAttr>(position, "row.range");
    if (!range || range.size() != 2 || !llvm::all_of(range, getNumber) ||
        getNumber(range[0]) > getNumber(range[1]))
      return makeError("row.range is not [low, high]");
    argument.range = {*getNumber(range[0]), *getNumber(range[1])};
  }
  if (argument.isDistinct && argument.range.high - argument.range.low + 1 <
                                 ShapedType::getNumElements(shape))
    return makeError("argument {0} has too small a range to be distinct",
                     position);
  return argument;
}

static llvm::Expected<SmallVector<Type>> readOtherTypes(func::FuncOp function) {
  Builder builder(function);
  if (auto types = function->getAttrOfType<ArrayAttr>("row.types")) {
    if (!llvm::all_of(types, llvm::IsaPred<TypeAttr>))
      return makeError("row.types is not a list of types");
    return llvm::to_vector(types.getAsValueRange<TypeAttr>());
  }
  auto mentions = [&](Type type) {
    return function.getFunctionType()
        .walk([&](Type part) {
          return part == type ? WalkResult::interrupt() : WalkResult::advance();
        })
        .wasInterrupted();
  };
  if (mentions(ComplexType::get(builder.getF32Type())))
    return SmallVector<Type>{builder.getF64Type()};
  if (!mentions(builder.getF32Type()))
    return SmallVector<Type>();
  return SmallVector<Type>{builder.getF16Type(), builder.getBF16Type(),
                           builder.getF64Type()};
}

//===----------------------------------------------------------------------===//
// Recorded values
//===----------------------------------------------------------------------===//

/// Parses "[2, 3]: 1 2 3 4 5 6". A complex number is two numbers.
static std::optional<Array> parseArray(StringRef text, Type type) {
  auto [extents, rest] = text.split(':');
  SmallVector<StringRef> words;
  llvm::SplitString(extents, words, "[], ");
  SmallVector<int64_t> shape(words.size());
  for (auto [word, extent] : llvm::zip(words, shape))
    if (!llvm::to_integer(word, extent))
      return std::nullopt;

  Type elementType = getElementTypeOrSelf(type);
  int64_t parts = isa<ComplexType>(elementType) ? 2 : 1;
  words.clear();
  llvm::SplitString(rest, words);
  if (failed(verifyCompatibleShape(shape, getExampleShape(type))) ||
      ShapedType::getNumElements(shape) * parts !=
          static_cast<int64_t>(words.size()))
    return std::nullopt;

  Array array = createArray(shape, elementType);
  for (int64_t i : llvm::seq(array.size())) {
    int64_t integer;
    double real, imaginary = 0;
    if (elementType.isIntOrIndex() && llvm::to_integer(words[i], integer))
      array.setInteger(i, integer);
    else if (!elementType.isIntOrIndex() &&
             llvm::to_float(words[i * parts], real) &&
             (parts == 1 || llvm::to_float(words[i * parts + 1], imaginary)))
      array.set(i, {real, imaginary});
    else
      return std::nullopt;
  }
  return array;
}

/// Takes a line that starts with `keyword` off `text` for each of `types`.
static bool consumeArrays(StringRef &text, StringRef keyword, TypeRange types,
                          Arrays &arrays) {
  for (Type type : types) {
    StringRef line;
    std::tie(line, text) = text.split('\n');
    std::optional<Array> array =
        line.consume_front(keyword) ? parseArray(line, type) : std::nullopt;
    if (!array)
      return false;
    arrays.push_back(std::move(*array));
  }
  return !text.starts_with(keyword);
}

static llvm::Expected<std::vector<Case>> readCases(func::FuncOp function,
                                                   StringRef recorded) {
  std::vector<Case> cases;
  SmallVector<StringRef> pieces;
  recorded.split(pieces, ("\ncase " + function.getSymName() + ": ").str());
  for (StringRef piece : llvm::drop_begin(pieces)) {
    auto [source, text] = piece.split('\n');
    Case &next = cases.emplace_back();
    next.source = source;
    if (!consumeArrays(text, "in ", function.getArgumentTypes(), next.inputs) ||
        !consumeArrays(text, "out ", function.getResultTypes(), next.outputs))
      return makeError("its recorded values do not fit its types; run "
                       "scripts/record_expected.py");
  }
  return cases;
}

llvm::Expected<Row> Row::read(func::FuncOp function, StringRef recorded) {
  if (llvm::Error error = checkNames(
          function->getAttrs(), {"names", "family", "op", "types", "static",
                                 "random", "loops", "tolerance"}))
    return error;
  if (function->hasAttr("row.names") && !function->hasAttr("row.family"))
    return makeError("it has row.names but no row.family");

  Row row;
  row.function = function;
  row.isRandom = function->hasAttr("row.random");
  row.loops = function->hasAttr("row.loops");
  if (auto tolerance = function->getAttrOfType<FloatAttr>("row.tolerance"))
    row.tolerance = tolerance.getValueAsDouble();
  if (llvm::Error error = readOtherTypes(function).moveInto(row.otherTypes))
    return error;
  for (unsigned position : llvm::seq(function.getNumArguments()))
    if (llvm::Error error = readArgument(function, position)
                                .moveInto(row.arguments.emplace_back()))
      return error;
  if (llvm::Error error = readCases(function, recorded).moveInto(row.cases))
    return error;

  if (row.cases.empty() &&
      llvm::any_of(row.arguments, [](Argument a) { return a.isRecorded; }))
    return makeError("it has a row.recorded argument, but no recorded values");
  return row;
}
