//===- Generator.cpp - Random well-defined programs -----------------------===//

#include "Generator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

unsigned property::getWidth(Element element) {
  const unsigned widths[] = {64, 64, 1, 64, 8, 16, 32};
  return widths[static_cast<int>(element)];
}

Form Form::withExtent(int64_t axis, int64_t extent) const {
  return withoutAxis(axis).withAxis(axis, extent);
}

Form Form::withAxis(int64_t axis, int64_t extent) const {
  Form form{element, shape};
  form.shape.insert(form.shape.begin() + axis, extent);
  return form;
}

Form Form::withoutAxis(int64_t axis) const {
  Form form{element, shape};
  form.shape.erase(form.shape.begin() + axis);
  return form;
}

std::string Form::str() const {
  // In f64, rounding is too small to hide a fault or to turn a branch.
  const char *names[] = {"f64", "i64", "i1", "index", "i8", "i16", "i32"};
  std::string text;
  for (int64_t extent : shape)
    text +=
        (ShapedType::isDynamic(extent) ? "?" : std::to_string(extent)) + "x";
  text += names[static_cast<int>(element)];
  return isScalar ? text : "tensor<" + text + ">";
}

std::string property::fill(StringRef pattern, ArrayRef<Piece> pieces) {
  std::string text;
  while (!pattern.empty()) {
    char first = pattern.front();
    pattern = pattern.drop_front();
    if ((first != '$' && first != '^') || pattern.consume_front("$") ||
        !llvm::isDigit(pattern.front())) {
      text += first;
      continue;
    }
    const Piece &piece = pieces[pattern.front() - '0'];
    text += first == '$' ? piece.text : piece.type;
    pattern = pattern.drop_front();
  }
  return text;
}

std::string property::formatList(int64_t count,
                                 function_ref<Piece(int64_t)> format) {
  std::string text;
  for (int64_t position : llvm::seq(count))
    text += (position ? ", " : "") + format(position).text;
  return text;
}

//===----------------------------------------------------------------------===//
// Choices
//===----------------------------------------------------------------------===//

int64_t Generator::drawExtent() {
  return hasDynamicExtents && chance(35) ? ShapedType::kDynamic : draw(1, 4);
}

Element Generator::drawIntegerElement() {
  return pick({Element::Integer, Element::Integer, Element::Byte,
               Element::Short, Element::Word});
}

Form Generator::drawForm() {
  Element element = chance(55) ? Element::Real : drawIntegerElement();
  if (chance(25))
    return Form::scalar(element);
  // Lanes keep a tensor of this size in memory.
  if (chance(8))
    return {element, {draw(65, 70)}};
  Form form{element};
  for (int64_t rank = pick({0, 1, 1, 1, 2, 2, 2, 3}); rank > 0; --rank)
    form.shape.push_back(drawExtent());
  return form;
}

std::string Generator::formatAxis(int64_t axis, int64_t rank) {
  return std::to_string(chance(25) ? axis - rank : axis);
}

/// Returns nothing, or an attribute with a comma in front.
std::string Generator::drawChunking(StringRef prefix) {
  if (chance(75))
    return "";
  return chance(70)
             ? fill(", $0chunk_size = $1", {prefix.str(), draw(1, 3)})
             : fill(", $0memory_limit = $1", {prefix.str(), draw(1, 2000)});
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

Term Generator::declare(const Form &form, Levels varies) {
  return {"%v" + std::to_string(numNames++), form, varies};
}

void Generator::emitLine(StringRef pattern, ArrayRef<Piece> pieces) {
  scope.text += fill(pattern, pieces) + "\n";
}

/// In `pattern`, `^9` is the type of the result.
Term Generator::emit(const Form &form, StringRef pattern,
                     ArrayRef<Piece> pieces) {
  Term result = declare(form, scope.allowed);
  SmallVector<Piece> all(pieces);
  all.resize(10, result);
  emitLine(("$9 = " + pattern).str(), all);
  return result;
}

/// Returns the code that `body` adds, in a scope of its own.
std::string Generator::nest(function_ref<void()> body) {
  llvm::SaveAndRestore outer(scope);
  scope.text.clear();
  body();
  return scope.text;
}

/// Returns the name of a new private function.
std::string Generator::addCallee(const std::string &parameters,
                                 const std::string &resultTypes,
                                 const std::string &body) {
  std::string callee = name + "_" + std::to_string(numNames++);
  // The schedule would inline most.
  callees += fill("func.func private @$0($1) -> ($2)$3 {\n$4}\n",
                  {callee, parameters, resultTypes,
                   chance(40) ? " attributes {no_inline}" : "", body});
  return callee;
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Term Generator::make(const Form &form, Levels allowed) {
  llvm::SaveAndRestore outer(scope.allowed, allowed);
  return make(form);
}

Term Generator::make(const Form &form) {
  // A production is listed once for each share that it gets.
  static constexpr Production productions[] = {
      &Generator::makeElementwise,
      &Generator::makeElementwise,
      &Generator::makeElementwise,
      &Generator::makeSelect,
      &Generator::makeConversion,
      &Generator::makePrimitive,
      &Generator::makePrimitive,
      &Generator::makeCasts,
      &Generator::makeCasts,
      &Generator::makeLimitArithmetic,
      &Generator::makeLimitArithmetic,
      &Generator::makeAliases,
      &Generator::makeAliases,
      &Generator::makeAliases,
      &Generator::makeAssertedOp,
      &Generator::makeAssertedOp,
      &Generator::makeTranspose,
      &Generator::makeBroadcast,
      &Generator::makeReduction,
      &Generator::makeProduct,
      &Generator::makeLookup,
      &Generator::makeElementAccess,
      &Generator::makeFromScalars,
      &Generator::makeSlice,
      &Generator::makeInsertion,
      &Generator::makeJoin,
      &Generator::makeReshape,
      &Generator::makeRaggedSum,
      &Generator::makeIf,
      &Generator::makeIf,
      &Generator::makeSwitch,
      &Generator::makeFor,
      &Generator::makeFor,
      &Generator::makeWhile,
      &Generator::makeForall,
      &Generator::makeGuardedAccess,
      &Generator::makeGuardedArithmetic,
      &Generator::makeCall,
      &Generator::makeMap,
      &Generator::makeMap,
      &Generator::makeBatchQuery,
      &Generator::makeBatchReduction,
      &Generator::makeBatchReduction};

  if (budget <= 0 || chance(15))
    return makeLeaf(form);
  // Keeps some of the budget for the operands that are made after this one.
  int64_t saved = draw(0, --budget) / 2;
  budget -= saved;
  Result result;
  while (!result)
    result = (this->*productions[draw(0, std::size(productions) - 1)])(form);
  budget += saved;
  return scope.pool.emplace_back(*result);
}

/// Prefers recent values, such as the arguments of the innermost region.
Generator::Result Generator::findInPool(function_ref<bool(const Form &)> fits) {
  Result found;
  for (const Term &term : scope.pool)
    if (fits(term.form) && !(term.varies & ~scope.allowed) &&
        (!found || chance(60)))
      found = term;
  return found;
}

Term Generator::addArgument(const Form &form) {
  BatchAxis axis;
  if ((scope.allowed & 1) && chance(70))
    axis = draw(0, form.getRank());
  Term term = declare(form, axis ? 1 : 0);
  arguments.push_back({term, axis});
  return scope.pool.emplace_back(term);
}

Term Generator::makeLeaf(const Form &form) {
  Result known = findInPool([&](const Form &other) { return other == form; });
  if (known && chance(75))
    return *known;
  if (!scope.isInCallee && chance(85))
    return addArgument(form);
  if (known)
    return *known;
  if (form.isScalar)
    return emitConstant(form.element,
                        form.element != Element::Real && chance(40)
                            ? drawLimit(random, form.element)
                            : draw(-3, 5));
  if (!form.isDynamic() && chance(60))
    return emitDenseConstant(form);
  return emitFilled(form, makeLeaf(Form::scalar(form.element)));
}

Term Generator::emitConstant(Element element, int64_t value) {
  Form form = Form::scalar(element);
  if (element == Element::Flag)
    return emit(form, "arith.constant $0", {value % 2 ? "true" : "false"});
  return emit(form, "arith.constant $0$1 : ^9",
              {value, element == Element::Real ? ".0" : ""});
}

Term Generator::emitDenseConstant(const Form &form) {
  std::function<std::string(ArrayRef<int64_t>)> format =
      [&](ArrayRef<int64_t> shape) -> std::string {
    if (!shape.empty())
      return "[" +
             formatList(shape.front(),
                        [&](int64_t) { return format(shape.drop_front()); }) +
             "]";
    if (form.element == Element::Flag)
      return pick({"true", "false"});
    return form.element == Element::Real
               ? fill("$0.5", {draw(-2, 2)})
               : std::to_string(drawLimit(random, form.element));
  };
  return emit(form, "arith.constant dense<$0> : ^9",
              {format(chance(30) ? ArrayRef<int64_t>() : form.shape)});
}

Term Generator::emitSize(int64_t extent) {
  if (ShapedType::isStatic(extent))
    return emitConstant(Element::Index, extent);
  Result found = findInPool([](const Form &form) { return form.isDynamic(); });
  // The first value of every function is shared and has a dynamic extent.
  Term tensor = found ? *found : scope.pool.front();
  ArrayRef<int64_t> shape = tensor.form.shape;
  int64_t axis = llvm::find(shape, extent) - shape.begin();
  return emit(Form::scalar(Element::Index), "tensor.dim $0, $1 : ^0",
              {tensor, emitSize(axis)});
}

Term Generator::emitEmpty(const Form &form) {
  return emit(
      form, "tensor.empty($0) : ^9",
      {formatList(llvm::count(form.shape, ShapedType::kDynamic),
                  [&](int64_t) { return emitSize(ShapedType::kDynamic); })});
}

Term Generator::emitFilled(const Form &form, const Term &scalar) {
  return emit(form, "linalg.fill ins($0 : ^0) outs($1 : ^1) -> ^9",
              {scalar, emitEmpty(form)});
}

/// Makes an index from 0 to `bound - 1`.
Term Generator::makeBelow(const Term &bound) {
  Term any = emit(bound.form, "arith.index_cast $0 : i64 to index",
                  {make(Form::scalar(Element::Integer))});
  return emit(bound.form, "arith.remui $0, $1 : index", {any, bound});
}

std::string Generator::makeIndices(const Form &form) {
  return formatList(form.getRank(), [&](int64_t axis) {
    return chance(30) ? emitSize(0) : makeBelow(form.shape[axis]);
  });
}

/// Formats a slice of `form` that takes all of each axis but one.
std::string Generator::formatSlice(const Form &form, int64_t axis,
                                   const Term &offset, const std::string &size,
                                   int64_t stride) {
  auto getSize = [&](int64_t other) -> Piece {
    int64_t extent = form.shape[other];
    if (other == axis)
      return size;
    return ShapedType::isStatic(extent) ? Piece(extent) : emitSize(extent);
  };
  int64_t rank = form.getRank();
  return fill(
      "[$0] [$1] [$2]",
      {formatList(rank,
                  [&](int64_t one) { return one == axis ? offset.name : "0"; }),
       formatList(rank, getSize), formatList(rank, [&](int64_t one) {
         return one == axis ? stride : 1;
       })});
}

//===----------------------------------------------------------------------===//
// The function
//===----------------------------------------------------------------------===//

TestProgram Generator::generate() {
  batchSize = pick({0, 1, 2, 3, 3, 4, 4, 5, 5, 7, 19});
  mayFail = batchSize > 0 && chance(40);
  dynamicExtent = draw(1, 4);
  hasDynamicExtents = chance(30);
  scope.levels.push_back({"level0"});
  Term first = declare({Element::Real, {ShapedType::kDynamic}}, 0);
  arguments.push_back({scope.pool.emplace_back(first), std::nullopt});

  SmallVector<Term> results;
  SmallVector<std::string> outAxes;
  for (int64_t count = pick({1, 1, 2}); count > 0; --count) {
    Form form = drawForm();
    bool isShared = chance(15);
    results.push_back(make(form, isShared ? 0 : 1));
    outAxes.push_back(
        isShared ? "none"
                 : formatAxis(draw(0, form.getRank()), form.getRank() + 1));
  }

  TestProgram program{name, callees};
  bool isAnyMapped = false;
  for (const auto &[term, axis] : arguments) {
    Form &form = program.arguments.emplace_back(term.form, axis).first;
    llvm::replace(form.shape, ShapedType::kDynamic, dynamicExtent);
    isAnyMapped |= axis.has_value();
  }
  std::string parameters = formatList(arguments.size(), [&](int64_t position) {
    return fill("$0: ^0", {arguments[position].first});
  });
  std::string inAxes = formatList(arguments.size(), [&](int64_t position) {
    const auto &[term, axis] = arguments[position];
    return axis ? formatAxis(*axis, term.form.getRank() + 1) : "none";
  });
  std::string options = drawChunking("vmap.");
  program.batchSizes.assign(3, batchSize);
  // A batch of 35 fills any vector, and leaves a rest.
  if (!isAnyMapped || chance(50))
    options += fill(", vmap.axis_size = $0", {batchSize});
  else
    program.batchSizes = {batchSize, 1, 35};
  program.text += fill(
      "func.func @$0($1) -> ($2) attributes {vmap.in_axes = #vmap.axes<$3>, "
      "vmap.out_axes = #vmap.axes<$4>, vmap.axis_name = \"level0\"$5} {\n"
      "$6return $7 : $2\n}\n",
      {name, parameters,
       formatList(results.size(), [&](int64_t i) { return results[i].form; }),
       inAxes, llvm::join(outAxes, ", "), options, scope.text,
       formatList(results.size(), [&](int64_t i) { return results[i]; })});
  return program;
}
