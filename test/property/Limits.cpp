//===- Limits.cpp - Productions at the limits of types --------------------===//

#include "Generator.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

using Result = std::optional<Term>;

int64_t property::drawLimit(Random &random, Element element) {
  unsigned width = getWidth(element);
  // Those of a narrower type are where a cast starts to lose bits.
  unsigned bits =
      random.drawInteger(0, 2) ? width : 8U << random.drawInteger(0, 2);
  uint64_t centres[] = {0, uint64_t(1) << (bits - 1), uint64_t(2) << (bits - 1),
                        ~uint64_t(0) << (bits - 1)};
  return llvm::SignExtend64(
      centres[random.drawInteger(0, 3)] + random.drawInteger(-2, 1), width);
}

/// A constant, or an op that folds to it, or one of two that a flag chooses.
Term Generator::makeOneOf(Element element, function_ref<int64_t()> drawValue) {
  Form form = Form::scalar(element);
  int64_t value = drawValue();
  if (chance(40))
    return emitConstant(element, value);
  if (chance(25))
    return emit(form, "arith.xori $0, $1 : ^9",
                {emitConstant(element, ~value), emitConstant(element, -1)});
  return emit(form, "arith.select $0, $1, $2 : ^9",
              {make(Form::scalar(Element::Flag)), emitConstant(element, value),
               emitConstant(element, drawValue())});
}

/// The bounds lie a few steps apart, at an end of their type or across it.
Generator::Range Generator::makeExtremeRange() {
  Element element = pick({Element::Byte, Element::Byte, Element::Short,
                          Element::Word, Element::Integer, Element::Index});
  unsigned width = getWidth(element);
  bool isUnsigned = chance(35);
  // These count from the least value of the type.
  uint64_t last = llvm::maxUIntN(width);
  uint64_t stride = pick<uint64_t>({1, 2, 3, last / 4});
  uint64_t span = stride > 3 ? last : 4 * stride;
  uint64_t start =
      pick<uint64_t>({0, last - span, last - span, (last - span) / 2});
  auto drawBound = [&](bool isUpper) {
    uint64_t inset = chance(60) ? draw(0, 2) : span / 4 * draw(0, 4);
    uint64_t offset = start + (isUpper ? span - inset : inset);
    return llvm::SignExtend64(isUnsigned ? offset : offset + last / 2 + 1,
                              width);
  };
  auto drawStep = [&] {
    uint64_t longest = isUnsigned ? last : last / 2;
    return llvm::SignExtend64(
        chance(20) ? longest - draw(0, 2) : stride + draw(0, 1), width);
  };
  return {makeOneOf(element, [&] { return drawBound(false); }),
          makeOneOf(element, [&] { return drawBound(true); }),
          makeOneOf(element, drawStep), isUnsigned};
}

Term Generator::emitCast(const Term &value, Element element) {
  Element source = value.form.element;
  if (source == element)
    return value;
  const char *op = "trunci";
  if (source == Element::Index || element == Element::Index)
    op = pick({"index_cast", "index_castui"});
  else if (getWidth(source) < getWidth(element))
    op = pick({"extsi", "extui"});
  Term cast =
      emit(value.form.with(element), "arith.$0 $1 : ^1 to ^9", {op, value});
  cast.varies = value.varies;
  return cast;
}

/// Casts in a row, which folds like to shorten.
Result Generator::makeCasts(const Form &form) {
  if (form.element == Element::Real)
    return {};
  Term value = make(form.with(drawIntegerElement()));
  for (int64_t count = draw(0, 2); count > 0; --count)
    value = emitCast(value, chance(40) ? Element::Index : drawIntegerElement());
  return emitCast(value, form.element);
}

Result Generator::makeLimitArithmetic(const Form &form) {
  if (form.element == Element::Real) {
    const char *limit = pick({"0x7FF0000000000000", "0xFFF0000000000000",
                              "0x7FEFFFFFFFFFFFFF", "0xFFEFFFFFFFFFFFFF",
                              "0x8000000000000000", "0x0000000000000001"});
    Term constant =
        emit(Form::scalar(Element::Real), "arith.constant $0 : f64", {limit});
    return emit(form, "math.tanh $0 : ^9",
                {emit(form, "arith.$0 $1, $2 : ^9",
                      {pick({"addf", "subf", "maximumf", "minimumf"}),
                       make(form), spread(form, constant)})});
  }

  Form operand =
      form.element == Element::Flag ? form.with(drawIntegerElement()) : form;
  auto makeConstant = [&](function_ref<int64_t()> drawValue) {
    return spread(operand, makeOneOf(operand.element, drawValue));
  };
  auto drawAny = [&] { return drawLimit(random, operand.element); };
  Term lhs = chance(20) ? makeConstant(drawAny) : make(operand);
  if (form.element == Element::Flag)
    return emit(form, "arith.cmpi $0, $1, $2 : ^1",
                {pick({"eq", "slt", "sle", "sgt", "ult", "ule", "ugt", "uge"}),
                 lhs, makeConstant(drawAny)});
  if (chance(15))
    return emit(form, "arith.$0 $1, $2 : ^9",
                {pick({"shli", "shrsi", "shrui"}), lhs, makeConstant([&] {
                   return pick<int64_t>({0, 1, getWidth(form.element) - 1});
                 })});
  if (chance(55))
    return emit(form, "arith.$0 $1, $2 : ^9",
                {pick({"addi", "subi", "muli", "andi", "ori", "xori", "maxsi",
                       "minsi", "maxui", "minui"}),
                 lhs, makeConstant(drawAny)});

  StringRef op = pick({"divsi", "divui", "remsi", "remui", "ceildivsi",
                       "ceildivui", "floordivsi"});
  return emit(form, "arith.$0 $1, $2 : ^9",
              {op.str(), lhs, makeConstant([&] {
                 int64_t divisor = drawAny();
                 bool mayOverflow = divisor == -1 && op.ends_with("divsi");
                 return divisor == 0 || mayOverflow ? 3 : divisor;
               })});
}
