//===- Hazards.cpp - Productions that tempt a compiler --------------------===//
//
// Tensors that could share a buffer, and ops that trap if they run ahead of an
// assertion.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

using Result = std::optional<Term>;

static const Form flag = Form::scalar(Element::Flag);
static const Form integer = Form::scalar(Element::Integer);

//===----------------------------------------------------------------------===//
// Aliases
//===----------------------------------------------------------------------===//

static std::string formatNames(ArrayRef<Term> terms) {
  return formatList(terms.size(), [&](int64_t i) { return terms[i]; });
}

/// Changes `tensor` with an op that would like to do so in place.
Term Generator::emitUpdate(const Term &tensor) {
  const Form &form = tensor.form;
  Term scalar = makeLeaf(Form::scalar(form.element));
  if (chance(65))
    return emit(form, "tensor.insert $0 into $1[$2] : ^9",
                {scalar, tensor, formatList(form.getRank(), [&](int64_t) {
                   return emitSize(0);
                 })});
  if (chance(30))
    return emit(form, "linalg.fill ins($0 : ^0) outs($1 : ^1) -> ^9",
                {scalar, tensor});
  return emitSum(form, emitFilled(form.withAxis(0, 2), scalar), 0, tensor);
}

/// Returns as many tensors as it is given: some of those, in any order, and new
/// ones. One may come more than once.
SmallVector<Term> Generator::makeShuffle(ArrayRef<Term> given) {
  SmallVector<Term> choices(given), chosen;
  auto pickOne = [&] { return choices[draw(0, choices.size() - 1)]; };
  for (const Term &own : given) {
    Term next = chance(40) ? own : pickOne();
    if (!chosen.empty() && chance(35))
      next = chosen.back();
    else if (chance(30))
      next = emitUpdate(next);
    else if (chance(35))
      next = combine(next, pickOne());
    else if (chance(30))
      next = make(own.form);
    choices.push_back(chosen.emplace_back(next));
  }
  return chosen;
}

/// Tensors go through control flow or a call together, and are then updated.
Result Generator::makeAliases(const Form &form) {
  if (form.isScalar)
    return {};
  int64_t count = draw(2, 3);
  auto declareAll = [&] {
    SmallVector<Term> terms;
    std::generate_n(std::back_inserter(terms), count,
                    [&] { return declare(form, scope.allowed); });
    return terms;
  };
  SmallVector<Term> inits = {make(form)}, carries = declareAll(),
                    results = declareAll();
  while (inits.size() < carries.size())
    inits.push_back(chance(40) ? Term(inits.front()) : make(form));
  std::string types = formatList(count, [&](int64_t) { return form; });
  auto formatPairs = [&](StringRef pattern) {
    return formatList(count, [&](int64_t i) {
      return fill(pattern, {carries[i], inits[i]});
    });
  };
  Levels control = drawControl();
  auto makeBlock = [&](ArrayRef<Term> given, StringRef exit) {
    return nest([&] {
      scope.divergent |= control;
      llvm::append_range(scope.pool, given);
      emitLine(exit, {formatNames(makeShuffle(given)), types});
    });
  };
  auto makeChoice = [&](int64_t bound) {
    llvm::SaveAndRestore outer(scope.allowed, control);
    return makeBelow(bound);
  };

  StringRef yield = "scf.yield $0 : $1";
  Term zero = emitSize(0), one = emitSize(1), counter = declare(zero.form, 0);
  std::string op, extraResult;
  switch (draw(0, 6)) {
  case 0:
  case 1:
    op = fill("scf.for $0 = $1 to $2 step $3 iter_args($4) -> ($5) {\n$6}",
              {counter, zero, chance(70) ? makeChoice(4) : emitSize(2), one,
               formatPairs("$0 = $1"), types, makeBlock(carries, yield)});
    break;
  case 2:
  case 3: {
    extraResult = ", " + counter.name + "_end";
    std::string test = fill("$0_more = arith.cmpi ult, $0, $1 : index\n"
                            "scf.condition($0_more) $$0, $0 : $$1, index",
                            {counter, makeChoice(4)});
    std::string step = fill("$0_next = arith.addi $0, $1 : index\n"
                            "scf.yield $$0, $0_next : $$1, index",
                            {counter, one});
    op =
        fill("scf.while ($0, $1 = $2) : ($3, index) -> ($3, index) {\n$4\n} do "
             "{\n^bb0($5, $1: index):\n$6}",
             {formatPairs("$0 = $1"), counter, zero, types,
              chance(50) ? makeBlock(carries, test)
                         : fill(test, {formatNames(carries), types}),
              formatPairs("$0: ^0"), makeBlock(carries, step)});
    break;
  }
  case 4:
    op = fill("scf.if $0 -> ($1) {\n$2} else {\n$3}",
              {make(flag, control), types, makeBlock(inits, yield),
               makeBlock(inits, yield)});
    break;
  case 5:
    op = fill("scf.index_switch $0 -> $1\ncase 1 {\n$2}\ndefault {\n$3}",
              {makeChoice(2), types, makeBlock(inits, yield),
               makeBlock(inits, yield)});
    break;
  default: {
    Term first = declare(scope.pool.front().form, 0);
    std::string body = nest([&] {
      scope.isInCallee = true;
      scope.pool = {first};
      scope.text = makeBlock(carries, "return $0 : $1");
    });
    op = fill("func.call @$0($1, $2) : (^1, $3) -> ($3)",
              {addCallee(fill("$0: ^0, $1", {first, formatPairs("$0: ^0")}),
                         types, body),
               scope.pool.front(), formatNames(inits), types});
  }
  }
  emitLine("$0$1 = $2", {formatNames(results), extraResult, op});

  for (Term &result : results)
    if (chance(50))
      result = emitUpdate(result);
  if (chance(40))
    results.push_back(inits[draw(0, count - 1)]);
  Term total = results.pop_back_val();
  for (const Term &result : results)
    total = emit(form, "arith.add$0 $1, $2 : ^9",
                 {form.element == Element::Real ? "f" : "i", total, result});
  return total;
}

//===----------------------------------------------------------------------===//
// Assertions
//===----------------------------------------------------------------------===//

/// The assertion may be in a callee, or in an op with a result.
void Generator::emitAssertion(const Term &holds) {
  auto format = [](const Term &condition) {
    return fill("cf.assert $0, \"$1\"\n", {condition, kAssertionMessage});
  };
  if (chance(70)) {
    scope.text += format(holds);
  } else if (chance(50)) {
    Term parameter = declare(flag, 0);
    std::string body =
        format(parameter) + fill("return $0 : i1\n", {parameter});
    emit(flag, "func.call @$0($1) : (i1) -> i1",
         {addCallee(fill("$0: i1", {parameter}), "i1", body), holds});
  } else {
    emit(flag,
         "scf.if $0 -> i1 {\nscf.yield $0 : i1\n} else {\n$1scf.yield $0 : "
         "i1\n}",
         {holds, format(holds)});
  }
}

/// Makes `safe`, or `fatal` where a flag says so, and asserts that it is not
/// that. More examples may differ in the assertion than in the value.
Term Generator::makeAsserted(const Term &safe, int64_t fatal) {
  Element element = safe.form.element;
  Term value = safe;
  if (mayFail) {
    llvm::SaveAndRestore outer(scope.allowed, safe.varies);
    value = emit(safe.form, "arith.select $0, $1, $2 : ^9",
                 {make(flag), safe, emitConstant(element, fatal)});
  }
  Term distance = emit(safe.form, "arith.subi $0, $1 : ^9",
                       {value, emitConstant(element, fatal)});
  emitAssertion(emit(flag, "arith.cmpi ugt, $0, $1 : ^0",
                     {distance, emitCast(makeBelow(2), element)}));
  return value;
}

/// A division, a lookup or an update that only its assertion makes safe.
Result Generator::makeAssertedOp(const Form &form) {
  constexpr int64_t farOut = int64_t(1) << 42;
  bool divides = form.element == Element::Integer && chance(50);
  if (!divides && !form.isScalar && form.getRank() == 0)
    return {};
  Levels control = drawControl();
  Term safe, operand;
  {
    llvm::SaveAndRestore outer(scope.allowed, control);
    operand =
        make(divides || !form.isScalar ? form : form.withAxis(0, drawExtent()));
    safe = divides ? emit(integer, "arith.addi $0, $1 : i64",
                          {emitCast(makeBelow(3), Element::Integer),
                           emitConstant(Element::Integer, 2)})
                   : makeBelow(operand.form.shape[0]);
  }
  // What an update inserts is there before the assertion.
  Term row;
  if (!divides && !form.isScalar)
    row = emitFilled(form.withExtent(0, 1),
                     make(Form::scalar(form.element), control));
  Term checked = makeAsserted(safe, divides ? 0 : farOut);

  llvm::SaveAndRestore outer(scope.allowed, control);
  if (divides)
    return emit(form, "arith.$0 $1, $2 : ^9",
                {pick({"divsi", "remui"}), operand, spread(form, checked)});
  if (form.isScalar)
    return emit(form, "tensor.extract $0[$1] : ^0", {operand, checked});
  return emit(form, "tensor.insert_slice $0 into $1$2 : ^0 into ^9",
              {row, operand, formatSlice(form, 0, checked, "1")});
}
