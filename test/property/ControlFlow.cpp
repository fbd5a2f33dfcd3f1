//===- ControlFlow.cpp - Productions with regions, and of the batch -------===//

#include "Generator.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

using Result = std::optional<Term>;

static const Form flag = Form::scalar(Element::Flag);
static const Form integer = Form::scalar(Element::Integer);

/// Chooses the maps whose examples may take different paths.
Levels Generator::drawControl() {
  return chance(60) ? scope.allowed : scope.allowed & draw(0, 7);
}

std::string Generator::makeBranch(Levels control, function_ref<Term()> body) {
  return nest([&] {
    scope.divergent |= control;
    emitLine("scf.yield $0 : ^0", {body()});
  });
}

Term Generator::emitIf(const Term &condition, const Form &form,
                       function_ref<Term()> body,
                       function_ref<Term()> otherwise) {
  return emit(form, "scf.if $0 -> ^9 {\n$1} else {\n$2}",
              {condition, makeBranch(condition.varies, body),
               makeBranch(condition.varies, otherwise)});
}

Result Generator::makeIf(const Form &form) {
  auto makeValue = [&] { return make(form); };
  return emitIf(make(flag, drawControl()), form, makeValue, makeValue);
}

Result Generator::makeSwitch(const Form &form) {
  Levels control = drawControl();
  Term index;
  {
    llvm::SaveAndRestore outer(scope.allowed, control);
    index = makeBelow(4);
  }
  auto makeCase = [&] {
    return makeBranch(control, [&] { return make(form); });
  };
  return emit(form,
              "scf.index_switch $0 -> ^9\ncase 0 {\n$1}\ncase 2 {\n$2}\n"
              "default {\n$3}",
              {index, makeCase(), makeCase(), makeCase()});
}

/// Makes the next value of `carry`.
Term Generator::makeStep(const Term &carry) {
  llvm::SaveAndRestore outer(scope.allowed, carry.varies);
  Term other = make(carry.form);
  return chance(70) ? combine(carry, other) : other;
}

Generator::Range Generator::makeRange() {
  if (chance(50))
    return makeExtremeRange();
  Term from = chance(30) ? makeBelow(3) : emitSize(0);
  Term to = chance(70) ? makeBelow(5) : emitSize(3);
  Term step = emitSize(pick({1, 1, 2}));
  if (chance(15))
    step = emit(step.form, "arith.addi $0, $1 : index", {step, makeBelow(2)});
  return {from, to, step};
}

/// The loop has a second carry, which feeds the first and may stay shared.
Result Generator::makeFor(const Form &form) {
  Levels control = drawControl();
  Range range;
  {
    llvm::SaveAndRestore outer(scope.allowed, control);
    range = makeRange();
  }
  Term counter = declare(range.from.form, control);
  Term first = declare(form, scope.allowed);
  Term second = declare(chance(60) ? form : drawForm(), drawControl());
  Term firstInit = make(form), secondInit = make(second.form, second.varies);
  std::string body = nest([&] {
    scope.divergent |= control;
    Term round = emitCast(counter, Element::Integer);
    scope.pool.insert(scope.pool.end(), {round, first, second});
    Term next = makeStep(first);
    if (form.element != Element::Real && chance(50))
      next = emit(form, "arith.addi $0, $1 : ^9",
                  {next, spread(form, emitCast(round, form.element))});
    emitLine("scf.yield $0, $1 : ^0, ^1", {next, makeStep(second)});
  });

  Term result = declare(form, scope.allowed);
  Term other = declare(second.form, second.varies | control);
  emitLine("$0, $1 = scf.for $2 iter_args($3) -> (^0, ^1) : ^4 {\n$5}",
           {result, other,
            fill("$0$1 = $2 to $3 step $4",
                 {range.isUnsigned ? "unsigned " : "", counter, range.from,
                  range.to, range.step}),
            fill("$0 = $1, $2 = $3", {first, firstInit, second, secondInit}),
            counter, body});
  scope.pool.push_back(other);
  return result;
}

/// A counter ends the loop, unless the data does so first.
Result Generator::makeWhile(const Form &form) {
  Levels control = drawControl();
  Term zero = emitSize(0), one = emitSize(1), init = make(form);
  Term counter = declare(zero.form, 0), carry = declare(form, scope.allowed);
  std::string inits = fill("$0 = $1, $2 = $3", {counter, zero, carry, init});
  std::string before = nest([&] {
    scope.divergent |= control;
    scope.pool.push_back(carry);
    Term passed = chance(30) ? makeStep(carry) : carry;
    scope.allowed = control;
    Term goesOn =
        emit(flag, "arith.cmpi ult, $0, $1 : index", {counter, makeBelow(5)});
    if (chance(30))
      goesOn = emit(flag, "arith.andi $0, $1 : i1", {goesOn, make(flag)});
    emitLine("scf.condition($0) $1, $2 : ^1, index", {goesOn, passed, counter});
  });
  std::string after = nest([&] {
    scope.divergent |= control;
    emitLine("^bb0($0: ^0, $1: index):", {carry, counter});
    Term round = emit(integer, "arith.index_cast $0 : index to i64", {counter});
    round.varies = 0;
    scope.pool.insert(scope.pool.end(), {round, carry});
    emitLine("scf.yield $0, $1 : index, ^1",
             {emit(zero.form, "arith.addi $0, $1 : index", {counter, one}),
              makeStep(carry)});
  });

  Term result = declare(form, scope.allowed), end = declare(zero.form, control);
  emitLine("$0, $1 = scf.while ($2) : (index, ^0) -> (^0, index) {\n$3} "
           "do {\n$4}",
           {result, end, inits, before, after});
  Term rounds = emit(integer, "arith.index_cast $0 : index to i64", {end});
  scope.pool.push_back(rounds);
  return result;
}

/// Each round writes one slice, and some may be left as they are.
Result Generator::makeForall(const Form &form) {
  if (form.getRank() == 0)
    return {};
  int64_t axis = draw(0, form.getRank() - 1);
  Levels control = drawControl();
  Term bound;
  {
    llvm::SaveAndRestore outer(scope.allowed, control);
    bound = emitSize(form.shape[axis]);
    if (chance(30))
      bound = makeBelow(bound);
  }
  Term counter = declare(bound.form, 0), output = declare(form, 0);
  Term init = make(form);
  std::string body = nest([&] {
    scope.divergent |= control;
    scope.pool.push_back(
        emit(integer, "arith.index_cast $0 : index to i64", {counter}));
    emitLine("scf.forall.in_parallel {\n"
             "tensor.parallel_insert_slice $0 into $1$2 : ^0 into ^1\n}",
             {make(form.withExtent(axis, 1)), output,
              formatSlice(form, axis, counter, "1")});
  });
  return emit(form, "scf.forall ($0) in ($1) shared_outs($2 = $3) -> ^9 {\n$4}",
              {counter, bound, output, init, body});
}

/// Where the guard fails, the index is so far out that using it crashes.
Result Generator::makeGuardedAccess(const Form &form) {
  if (form.getRank() > 1 || (form.getRank() == 0 && !form.isScalar))
    return {};
  Term table = make(form.isScalar ? form.withAxis(0, drawExtent()) : form);
  Term size = emitSize(table.form.shape[0]);
  Term index = emit(size.form, "arith.select $0, $1, $2 : index",
                    {make(flag), makeBelow(size), emitSize(int64_t(1) << 42)});
  Term isInside = emit(flag, "arith.cmpi ult, $0, $1 : index", {index, size});
  auto access = [&] {
    if (chance(30))
      emitAssertion(isInside);
    Term old = emit(Form::scalar(form.element), "tensor.extract $0[$1] : ^0",
                    {table, index});
    return form.isScalar ? old
                         : emit(form, "tensor.insert $0 into $1[$2] : ^9",
                                {combine(old, make(old.form)), table, index});
  };
  return emitIf(isInside, form, access,
                [&] { return form.isScalar ? make(form) : table; });
}

/// Where the guard fails, the branch would trap, hang or give NaN.
Result Generator::makeGuardedArithmetic(const Form &form) {
  if (form.element != Element::Real && form.element != Element::Integer)
    return {};
  Term zero = emitConstant(Element::Integer, 0);
  Term one = emitConstant(Element::Integer, 1);
  Term count = emit(integer, "arith.remsi $0, $1 : i64",
                    {make(integer), emitConstant(Element::Integer, 3)});
  Term isPositive = emit(flag, "arith.cmpi sgt, $0, $1 : i64", {count, zero});
  auto compute = [&] {
    if (form.element == Element::Real) {
      Form real = Form::scalar(Element::Real);
      Term log = emit(real, "math.log $0 : f64",
                      {emit(real, "arith.sitofp $0 : i64 to f64", {count})});
      return emit(form, "arith.addf $0, $1 : ^9",
                  {make(form), spread(form, log)});
    }
    if (chance(60))
      return emit(
          form, "arith.$0 $1, $2 : ^9",
          {pick({"divsi", "remsi", "divui"}), make(form), spread(form, count)});
    Term left = declare(integer, 0);
    Term end =
        emit(integer,
             "scf.while ($0 = $1) : (i64) -> i64 {\n"
             "$0_more = arith.cmpi ne, $0, $2 : i64\n"
             "scf.condition($0_more) $0 : i64\n} do {\n^bb0($0: i64):\n"
             "$0_half = arith.shrsi $0, $2 : i64\nscf.yield $0_half : i64\n}",
             {left, count, one});
    return combine(make(form), spread(form, end));
  };
  return emitIf(isPositive, form, compute, [&] { return make(form); });
}

Result Generator::makeCall(const Form &form) {
  SmallVector<Term> operands = {scope.pool.front(), make(form),
                                make(chance(50) ? integer : drawForm())};
  SmallVector<Term> parameters;
  for (const Term &operand : operands)
    parameters.push_back(declare(operand.form, operand.varies));
  std::string body = nest([&] {
    scope.isInCallee = true;
    scope.pool.assign(parameters.begin(), parameters.end());
    Term result = make(form);
    emitLine("return $0 : ^0",
             {chance(70) ? combine(parameters[1], result) : result});
  });
  std::string callee =
      addCallee(fill("$0: ^0, $1: ^1, $2: ^2",
                     {parameters[0], parameters[1], parameters[2]}),
                form.str(), body);
  return emit(form, "func.call @$0($1, $2, $3) : (^1, ^2, ^3) -> ^9",
              {callee, operands[0], operands[1], operands[2]});
}

Result Generator::makeMap(const Form &form) {
  unsigned level = scope.levels.size();
  if (level == 3 || form.getRank() > 3)
    return {};
  BatchAxis outAxis;
  if (form.getRank() > 0 && chance(75))
    outAxis = draw(0, form.getRank() - 1);
  int64_t size = outAxis ? form.shape[*outAxis] : drawExtent();
  Form example = outAxis ? form.withoutAxis(*outAxis) : form;
  if (outAxis && example.getRank() == 0)
    example.isScalar = chance(50);

  SmallVector<Term> operands, parameters;
  SmallVector<std::string> inAxes;
  for (const Form &one : {example, chance(60) ? integer : drawForm()}) {
    int64_t axis = draw(0, one.getRank());
    bool isMapped = operands.empty() || chance(70);
    Term operand = make(isMapped ? one.withAxis(axis, size) : one);
    operands.push_back(operand);
    parameters.push_back(declare(one, operand.varies | isMapped << level));
    inAxes.push_back(isMapped ? formatAxis(axis, one.getRank() + 1) : "none");
  }
  std::string axisName = "level" + std::to_string(level);
  std::string body = nest([&] {
    Levels sizeVaries = ShapedType::isDynamic(size) ? scope.allowed : 0;
    scope.levels.push_back({axisName, sizeVaries});
    scope.divergent |= sizeVaries;
    scope.allowed |= 1U << level;
    emitLine("^bb0($0: ^0, $1: ^1):", {parameters[0], parameters[1]});
    scope.pool.insert(scope.pool.end(), parameters.begin(), parameters.end());
    Term result = combine(parameters[0], make(example));
    if (!outAxis)
      result = emit(example, "vmap.batch_reduce max $0 : ^9", {result});
    emitLine("vmap.yield $0 : ^0", {result});
  });
  return emit(form,
              "vmap.map($0, $1) in_axes <$2> out_axes <$3> attributes "
              "{axis_name = \"$4\"$5} : (^0, ^1) -> ^9 {\n$6}",
              {operands[0], operands[1], llvm::join(inAxes, ", "),
               outAxis ? formatAxis(*outAxis, form.getRank()) : "none",
               axisName, drawChunking(""), body});
}

std::string Generator::formatLevel(unsigned level) {
  if (level + 1 == scope.levels.size() && chance(60))
    return "";
  return fill(" over \"$0\"", {scope.levels[level].name});
}

Result Generator::makeBatchQuery(const Form &form) {
  unsigned level = draw(0, scope.levels.size() - 1);
  bool isIndex = chance(70);
  Levels varies = isIndex ? 1U << level : scope.levels[level].sizeVaries;
  if (!(form == integer) || (varies & ~scope.allowed))
    return {};
  Term query = emit(Form::scalar(Element::Index), "vmap.axis_$0$1",
                    {isIndex ? "index" : "size", formatLevel(level)});
  return emit(form, "arith.index_cast $0 : index to i64", {query});
}

Result Generator::makeBatchReduction(const Form &form) {
  unsigned level = draw(0, scope.levels.size() - 1);
  if ((scope.divergent & 1U << level) ||
      (scope.levels[level].sizeVaries & ~scope.allowed))
    return {};
  // With no example, a dynamic extent may be 0, and only a sum is a number.
  bool isEmpty = level == 0 && batchSize == 0;
  if (isEmpty && (form.isDynamic() || form.element == Element::Flag))
    return {};
  const char *kind = pick({"max", "min"});
  if (isEmpty || (form.element != Element::Flag && chance(60)))
    kind = form.element == Element::Real && !isEmpty && chance(50) ? "mean"
                                                                   : "sum";
  return emit(
      form, "vmap.batch_reduce $0 $1$2 : ^9",
      {kind, make(form, scope.allowed | 1U << level), formatLevel(level)});
}
