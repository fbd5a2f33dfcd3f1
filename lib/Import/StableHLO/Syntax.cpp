//===- Syntax.cpp - The pretty forms of StableHLO -------------------------===//
//
// Most ops share one form, in which each attribute has a short key:
//
//   stablehlo.pad %x, %zero, low = [1], high = [0], interior = [0] : TYPES
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Syntax.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using Delimiter = AsmParser::Delimiter;
using Ints = SmallVector<int64_t>;

namespace {
class OpParser {
public:
  OpParser(OpAsmParser &parser, OperationState &state)
      : parser(parser), state(state), builder(parser.getBuilder()),
        name(state.name.stripDialect()) {}

  ParseResult parse();

private:
  // Attributes.
  Attribute getOpaque(const Twine &text);
  ParseResult parseInts(Ints &values);
  ParseResult parseEnum(StringRef kind, Attribute &value);
  ParseResult parseBracketed(std::string &text);
  ParseResult parseKeyed(StringRef key);
  ParseResult parseDotAxes(StringRef role);
  ParseResult parseFloatFormat();
  ParseResult parseSliceBounds();
  ParseResult parseWindowEntry();

  // Parts of ops.
  ParseResult parseItem();
  ParseResult parseItems();
  ParseResult parseTypes();
  ParseResult parseEnd();
  ParseResult parseReducer();
  ParseResult parseAppliedOp(StringRef applied);

  // Ops with a form of their own.
  ParseResult parseConstant();
  ParseResult parseConvolution();
  ParseResult parseReduce();
  ParseResult parseReturn();
  ParseResult parseScan();
  ParseResult parseSharding();
  ParseResult parseWhile();

  OpAsmParser &parser;
  OperationState &state;
  Builder &builder;
  StringRef name;
  SmallVector<OpAsmParser::UnresolvedOperand> operands;
  SmallVector<std::string> dotFields;
};
} // namespace

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

Attribute OpParser::getOpaque(const Twine &text) {
  return OpaqueAttr::get(
      builder.getStringAttr(state.name.getDialectNamespace()), text.str(),
      builder.getNoneType());
}

ParseResult OpParser::parseInts(Ints &values) {
  return parser.parseCommaSeparatedList(Delimiter::Square, [&] {
    return parser.parseInteger(values.emplace_back());
  });
}

ParseResult OpParser::parseEnum(StringRef kind, Attribute &value) {
  StringRef word;
  if (parser.parseKeyword(&word))
    return failure();
  value = getOpaque(kind + " " + word);
  return success();
}

/// Appends to `text` all from an opening bracket to the one that closes it.
ParseResult OpParser::parseBracketed(std::string &text) {
  struct Mark {
    ParseResult (AsmParser::*parse)();
    StringLiteral spelling;
    int depth;
  };
  static constexpr Mark marks[] = {{&AsmParser::parseOptionalLess, "<", 1},
                                   {&AsmParser::parseOptionalLSquare, "[", 1},
                                   {&AsmParser::parseOptionalLBrace, "{", 1},
                                   {&AsmParser::parseOptionalLParen, "(", 1},
                                   {&AsmParser::parseOptionalGreater, ">", -1},
                                   {&AsmParser::parseOptionalRSquare, "]", -1},
                                   {&AsmParser::parseOptionalRBrace, "}", -1},
                                   {&AsmParser::parseOptionalRParen, ")", -1},
                                   {&AsmParser::parseOptionalComma, ", ", 0},
                                   {&AsmParser::parseOptionalEqual, " = ", 0},
                                   {&AsmParser::parseOptionalColon, ":", 0},
                                   {&AsmParser::parseOptionalQuestion, "?", 0}};
  int depth = 0;
  do {
    const Mark *mark = llvm::find_if(marks, [&](const Mark &candidate) {
      return succeeded((parser.*candidate.parse)());
    });
    std::string word;
    StringAttr symbol;
    int64_t number = 0;
    if (mark != std::end(marks)) {
      text += mark->spelling;
      depth += mark->depth;
    } else if (succeeded(parser.parseOptionalKeywordOrString(&word))) {
      text += word;
    } else if (failed(parser.parseOptionalSymbolName(symbol))) {
      if (parser.parseInteger(number))
        return failure();
      text += std::to_string(number);
    }
  } while (depth > 0);
  return success();
}

/// `[0] x [1]`
ParseResult OpParser::parseDotAxes(StringRef role) {
  std::string lhs = ("lhs_" + role + "_dimensions = ").str();
  std::string rhs = ("rhs_" + role + "_dimensions = ").str();
  if (parseBracketed(lhs) || parser.parseKeyword("x") || parseBracketed(rhs))
    return failure();
  dotFields.append({lhs, rhs});
  state.attributes.set("dot_dimension_numbers",
                       getOpaque("dot<" + llvm::join(dotFields, ", ") + ">"));
  return success();
}

/// `e8m7`
ParseResult OpParser::parseFloatFormat() {
  SMLoc loc = parser.getCurrentLocation();
  StringRef word;
  int32_t exponent = 0, mantissa = 0;
  if (parser.parseKeyword(&word))
    return failure();
  if (!word.consume_front("e") || word.consumeInteger(10, exponent) ||
      !word.consume_front("m") || word.getAsInteger(10, mantissa))
    return parser.emitError(loc, "expected a format such as e8m7");
  state.addAttribute("exponent_bits", builder.getI32IntegerAttr(exponent));
  state.addAttribute("mantissa_bits", builder.getI32IntegerAttr(mantissa));
  return success();
}

/// Returns the attribute that `key` stands for in the op called `op`.
static StringRef getAttributeName(StringRef op, StringRef key) {
  if (key == "dims")
    return StringSwitch<StringRef>(op)
        .EndsWith("broadcast_in_dim", "broadcast_dimensions")
        .Case("transpose", "permutation")
        .Default("dimensions");
  return StringSwitch<StringRef>(key)
      .Case("algorithm", op == "dot_general" ? "algorithm" : "rng_algorithm")
      .Case("config", "einsum_config")
      .Case("dim", op.ends_with("iota") ? "iota_dimension" : "dimension")
      .Case("distribution", "rng_distribution")
      .Case("high", "edge_padding_high")
      .Case("interior", "interior_padding")
      .Case("length", "fft_length")
      .Case("lhs_dilate", "lhs_dilation")
      .Case("low", "edge_padding_low")
      .Case("precision", "precision_config")
      .Case("rhs_dilate", "rhs_dilation")
      .Case("sizes", op == "broadcast" ? "broadcast_sizes" : "slice_sizes")
      .Case("stride", "window_strides")
      .Case("type", "fft_type")
      .Default(key);
}

/// Parses the value after `key =`.
ParseResult OpParser::parseKeyed(StringRef key) {
  if (key == "batching_dims" || key == "contracting_dims")
    return parseDotAxes(key.drop_back(strlen("_dims")));
  if (key == "format")
    return parseFloatFormat();

  StringRef attribute = getAttributeName(name, key);
  Attribute value;
  std::string text;
  if (attribute == "algorithm") {
    if (parseBracketed(text))
      return failure();
    value = getOpaque("dot_algorithm" + text);
  } else if (attribute == "precision_config") {
    SmallVector<Attribute> list;
    if (parser.parseCommaSeparatedList(Delimiter::Square, [&] {
          return parseEnum("precision", list.emplace_back());
        }))
      return failure();
    value = builder.getArrayAttr(list);
  } else if (attribute == "fft_type" || attribute.starts_with("rng_")) {
    if (parseEnum(attribute, value))
      return failure();
  } else if (*parser.getCurrentLocation().getPointer() == '[') {
    Ints list;
    if (parseInts(list))
      return failure();
    value = builder.getDenseI64ArrayAttr(list);
  } else if (succeeded(parser.parseOptionalString(&text))) {
    value = builder.getStringAttr(text);
  } else if (parser.parseAttribute(value, builder.getI64Type())) {
    return failure();
  }
  state.addAttribute(attribute, value);
  return success();
}

/// `[0:4, 1:9:2]`
ParseResult OpParser::parseSliceBounds() {
  Ints starts, limits, strides;
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&] {
        strides.push_back(1);
        return failure(parser.parseInteger(starts.emplace_back()) ||
                       parser.parseColon() ||
                       parser.parseInteger(limits.emplace_back()) ||
                       (succeeded(parser.parseOptionalColon()) &&
                        parser.parseInteger(strides.back())));
      }))
    return failure();
  state.addAttribute("start_indices", builder.getDenseI64ArrayAttr(starts));
  state.addAttribute("limit_indices", builder.getDenseI64ArrayAttr(limits));
  state.addAttribute("strides", builder.getDenseI64ArrayAttr(strides));
  return success();
}

/// `stride = [1, 1]`, `pad = [[0, 1], [0, 1]]` or `reverse = [true, false]`
ParseResult OpParser::parseWindowEntry() {
  StringRef key;
  if (parser.parseKeyword(&key) || parser.parseEqual())
    return failure();
  Ints values;
  if (key == "reverse") {
    if (parseInts(values))
      return failure();
    state.addAttribute("window_reversal",
                       builder.getDenseBoolArrayAttr(
                           SmallVector<bool>(values.begin(), values.end())));
    return success();
  }
  if (key != "pad")
    return parseKeyed(key);
  if (parser.parseCommaSeparatedList(Delimiter::Square, [&] {
        return failure(parser.parseLSquare() ||
                       parser.parseInteger(values.emplace_back()) ||
                       parser.parseComma() ||
                       parser.parseInteger(values.emplace_back()) ||
                       parser.parseRSquare());
      }))
    return failure();
  auto type = RankedTensorType::get(
      {static_cast<int64_t>(values.size() / 2), 2}, builder.getI64Type());
  state.addAttribute("padding", DenseElementsAttr::get(type, ArrayRef(values)));
  return success();
}

//===----------------------------------------------------------------------===//
// Parts of ops
//===----------------------------------------------------------------------===//

/// An operand, `key = value`, or one of the two words of a comparison.
ParseResult OpParser::parseItem() {
  StringRef word;
  if (failed(parser.parseOptionalKeyword(&word)))
    return parser.parseOperand(operands.emplace_back());
  if (name != "compare")
    return failure(parser.parseEqual() || parseKeyed(word));
  if (operands.empty())
    state.addAttribute("comparison_direction",
                       getOpaque("comparison_direction " + word));
  else
    state.addAttribute("compare_type", getOpaque("comparison_type " + word));
  return success();
}

ParseResult OpParser::parseItems() {
  char next = *parser.getCurrentLocation().getPointer();
  if (next == ':' || next == '{')
    return success();
  return parser.parseCommaSeparatedList(next == '(' ? Delimiter::Paren
                                                    : Delimiter::None,
                                        [&] { return parseItem(); });
}

/// Parses a function type, `A, B -> C`, or types from which the rest follow.
ParseResult OpParser::parseTypes() {
  SMLoc loc = parser.getCurrentLocation();
  SmallVector<Type> inputs, results;
  if (parser.parseColonTypeList(inputs) ||
      parser.parseOptionalArrowTypeList(results))
    return failure();
  Type last = inputs.back();
  if (auto function = dyn_cast<FunctionType>(last);
      function && inputs.size() == 1) {
    inputs = llvm::to_vector(function.getInputs());
    results = llvm::to_vector(function.getResults());
  } else if (name == "optimization_barrier") {
    results = inputs;
  } else if (results.empty()) {
    if (name != "sharding_group")
      results = {last};
    auto tensor = dyn_cast<TensorType>(last);
    if (auto tuple = dyn_cast<TupleType>(last); tuple && name == "tuple")
      inputs = llvm::to_vector(tuple.getTypes());
    else if (name == "complex" && tensor &&
             isa<ComplexType>(tensor.getElementType()))
      inputs.assign(
          2, tensor.clone(
                 cast<ComplexType>(tensor.getElementType()).getElementType()));
    else if (inputs.size() == 1 || name == "select")
      inputs.resize(operands.size(), last);
  }
  state.addTypes(results);
  return parser.resolveOperands(operands, inputs, loc, state.operands);
}

ParseResult OpParser::parseEnd() {
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (name == "optimization_barrier" && operands.empty())
    return failure(succeeded(parser.parseOptionalLParen()) &&
                   parser.parseRParen());
  return parseTypes();
}

//===----------------------------------------------------------------------===//
// Ops with a form of their own
//===----------------------------------------------------------------------===//

ParseResult OpParser::parseConstant() {
  // This form is for a result whose type is not that of the value.
  if (succeeded(parser.parseOptionalLParen()))
    return failure(parser.parseRParen() || parseEnd());
  ElementsAttr value;
  if (parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseAttribute(value, "value", state.attributes))
    return failure();
  state.addTypes(value.getType());
  return success();
}

/// `(%x, %w) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {...}`
ParseResult OpParser::parseConvolution() {
  std::string input, kernel, output;
  if (parser.parseOperandList(operands, Delimiter::Paren) ||
      parser.parseKeyword("dim_numbers") || parser.parseEqual() ||
      parseBracketed(input) || parser.parseKeyword("x") ||
      parseBracketed(kernel) || parser.parseArrow() || parseBracketed(output) ||
      parser.parseComma() || parser.parseKeyword("window") ||
      parser.parseEqual() ||
      parser.parseCommaSeparatedList(Delimiter::Braces,
                                     [&] { return parseWindowEntry(); }))
    return failure();
  state.addAttribute(
      "dimension_numbers",
      getOpaque("conv<" + input + "x" + kernel + "->" + output + ">"));
  return parseEnd();
}

/// `reducer(%a: A, %x: A) (%b: B, %y: B) {...}`, whose block takes a, b, x, y.
ParseResult OpParser::parseReducer() {
  SmallVector<OpAsmParser::Argument> totals, elements;
  if (parser.parseKeyword("reducer"))
    return failure();
  while (succeeded(parser.parseOptionalLParen()))
    if (parser.parseArgument(totals.emplace_back(), /*allowType=*/true) ||
        parser.parseComma() ||
        parser.parseArgument(elements.emplace_back(), /*allowType=*/true) ||
        parser.parseRParen())
      return failure();
  totals.append(elements);
  return parser.parseRegion(*state.addRegion(), totals);
}

/// Builds the body that `applies stablehlo.add` stands for.
ParseResult OpParser::parseAppliedOp(StringRef applied) {
  if (state.operands.size() != 2 || !applied.starts_with("stablehlo."))
    return parser.emitError(parser.getNameLoc(),
                            "can apply only an op of StableHLO, to one input");
  Type type = state.operands.back().getType();
  OpBuilder body(builder.getContext());
  Location loc = state.location;
  Block *block =
      body.createBlock(state.addRegion(), {}, {type, type}, {loc, loc});
  Operation *op = body.create(loc, body.getStringAttr(applied),
                              block->getArguments(), type);
  body.create(loc, body.getStringAttr("stablehlo.return"), op->getResults());
  return success();
}

/// `(%x init: %zero), ... [applies OP] across dimensions = [0] : TYPES`
ParseResult OpParser::parseReduce() {
  SmallVector<OpAsmParser::UnresolvedOperand> inits;
  StringRef applied;
  if (parser.parseCommaSeparatedList([&] {
        return failure(parser.parseLParen() ||
                       parser.parseOperand(operands.emplace_back()) ||
                       parser.parseKeyword("init") || parser.parseColon() ||
                       parser.parseOperand(inits.emplace_back()) ||
                       parser.parseRParen());
      }) ||
      (succeeded(parser.parseOptionalKeyword("applies")) &&
       parser.parseKeyword(&applied)))
    return failure();
  operands.append(inits);
  if (parser.parseKeyword("across") || parseItem() || parseEnd())
    return failure();
  return applied.empty() ? parseReducer() : parseAppliedOp(applied);
}

ParseResult OpParser::parseReturn() {
  SmallVector<Type> types;
  return failure(parser.parseOperandList(operands) ||
                 parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseOptionalColonTypeList(types) ||
                 parser.resolveOperands(operands, types, parser.getNameLoc(),
                                        state.operands));
}

/// `(%x) inits (%zero) dimension=0 attributes {...} {...} : TYPES`
ParseResult OpParser::parseScan() {
  if (parser.parseOperandList(operands, Delimiter::Paren))
    return failure();
  auto numInputs = static_cast<int32_t>(operands.size());
  if (parser.parseKeyword("inits") ||
      parser.parseOperandList(operands, Delimiter::Paren) || parseItem() ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(*state.addRegion()))
    return failure();
  state.attributes.set(
      "operandSegmentSizes",
      builder.getDenseI32ArrayAttr(
          {numInputs, static_cast<int32_t>(operands.size()) - numInputs}));
  return parseTypes();
}

/// `<"name">(%x) <SHARDING> key=VALUE (%argument: T) {...} : TYPES`, of which
/// an op has some parts.
ParseResult OpParser::parseSharding() {
  std::string dropped;
  StringAttr symbol;
  if (name == "mesh") {
    std::string axes = "mesh";
    if (parser.parseSymbolName(symbol) || parser.parseEqual() ||
        parseBracketed(axes))
      return failure();
    state.addAttribute(SymbolTable::getSymbolAttrName(), symbol);
    state.addAttribute("mesh", getOpaque(axes));
    return parser.parseOptionalAttrDict(state.attributes);
  }
  auto skipAngles = [&] {
    return failure(*parser.getCurrentLocation().getPointer() == '<' &&
                   parseBracketed(dropped));
  };
  bool hasBody = name.ends_with("_computation");
  if (failed(skipAngles()) ||
      parser.parseOperandList(operands,
                              hasBody ? Delimiter::Paren : Delimiter::None) ||
      failed(skipAngles()))
    return failure();
  for (StringRef key; succeeded(parser.parseOptionalKeyword(&key));)
    if (parser.parseEqual() || parseBracketed(dropped))
      return failure();
  SmallVector<OpAsmParser::Argument> arguments;
  if (hasBody && (parser.parseArgumentList(arguments, Delimiter::Paren,
                                           /*allowType=*/true) ||
                  parser.parseRegion(*state.addRegion(), arguments,
                                     /*enableNameShadowing=*/false)))
    return failure();
  return parseEnd();
}

/// `(%carry = %x, ...) : TYPES cond {...} do {...}`
ParseResult OpParser::parseWhile() {
  SmallVector<OpAsmParser::Argument> carries;
  if (parser.parseAssignmentList(carries, operands) ||
      parser.parseOptionalColonTypeList(state.types) ||
      parser.resolveOperands(operands, state.types, parser.getNameLoc(),
                             state.operands))
    return failure();
  for (auto [carry, type] : llvm::zip_equal(carries, state.types))
    carry.type = type;
  return failure(parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
                 parser.parseKeyword("cond") ||
                 parser.parseRegion(*state.addRegion(), carries) ||
                 parser.parseKeyword("do") ||
                 parser.parseRegion(*state.addRegion(), carries));
}

ParseResult OpParser::parse() {
  bool isSharding = state.name.getDialectNamespace() == "sdy";
  if (auto special =
          StringSwitch<ParseResult (OpParser::*)()>(name)
              .Case("constant", &OpParser::parseConstant)
              .Case("convolution", &OpParser::parseConvolution)
              .Case("reduce", &OpParser::parseReduce)
              .Case("return", &OpParser::parseReturn)
              .Case("scan", &OpParser::parseScan)
              .Case("while", &OpParser::parseWhile)
              .Default(isSharding ? &OpParser::parseSharding : nullptr))
    return (this->*special)();

  StringAttr target;
  if (name == "custom_call") {
    if (parser.parseSymbolName(target))
      return failure();
    state.addAttribute("call_target_name", target);
  } else if (name == "composite") {
    if (parser.parseAttribute(target, builder.getNoneType()))
      return failure();
    state.addAttribute("name", builder.getStringAttr(target.getValue()));
  }
  if (parseItems() || (name == "slice" && parseSliceBounds()))
    return failure();
  if (name == "get_tuple_element") {
    int32_t index = 0;
    if (parser.parseLSquare() || parser.parseInteger(index) ||
        parser.parseRSquare())
      return failure();
    state.addAttribute("index", builder.getI32IntegerAttr(index));
  }
  return parseEnd();
}

ParseResult hlo::parseOp(OpAsmParser &parser, OperationState &state) {
  return OpParser(parser, state).parse();
}
