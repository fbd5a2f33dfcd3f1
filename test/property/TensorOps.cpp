//===- TensorOps.cpp - Productions without control flow -------------------===//
//
// A production that cannot give the type declines before it adds any code.
// Integers wrap, and products of floats go through tanh, so nothing overflows.
//
//===----------------------------------------------------------------------===//

#include "Generator.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;

using Result = std::optional<Term>;

/// Productions that add an axis stop at this rank.
static constexpr int64_t maxRank = 3;

static const char *getAddition(Element element) {
  return element == Element::Real ? "arith.addf" : "arith.addi";
}

static std::string formatAxes(int64_t count, int64_t first = 0) {
  return formatList(
      count, [&](int64_t axis) { return "d" + std::to_string(first + axis); });
}

Term Generator::combine(const Term &lhs, const Term &rhs) {
  const Form &form = lhs.form;
  if (form.element != Element::Real)
    return emit(
        form, "arith.$0 $1, $2 : ^9",
        {pick({"addi", "addi", "subi", "muli", "xori", "maxsi"}), lhs, rhs});
  if (chance(70))
    return emit(form, "arith.$0 $1, $2 : ^9",
                {pick({"addf", "addf", "subf", "maximumf"}), lhs, rhs});
  return emit(form, "math.tanh $0 : ^9",
              {emit(form, "arith.mulf $0, $1 : ^9", {lhs, rhs})});
}

Result Generator::makeElementwise(const Form &form) {
  Term lhs = make(form);
  if (form.element == Element::Real && chance(25))
    return emit(form, "$0 $1 : ^9", {pick({"math.sin", "arith.negf"}), lhs});
  return combine(lhs, make(form));
}

Result Generator::makeSelect(const Form &form) {
  Form condition =
      chance(50) ? form.with(Element::Flag) : Form::scalar(Element::Flag);
  return emit(form, "arith.select $0, $1, $2 : ^0, ^9",
              {make(condition), make(form), make(form)});
}

Result Generator::makeConversion(const Form &form) {
  Form integer = form.with(Element::Integer);
  if (form.element == Element::Real)
    return emit(form, "math.tanh $0 : ^9",
                {emit(form, "arith.sitofp $0 : ^0 to ^9", {make(integer)})});
  if (form.element != Element::Flag)
    return emit(form, "arith.extui $0 : ^0 to ^9",
                {make(form.with(Element::Flag))});
  if (chance(60))
    return emit(form, "arith.cmpi $0, $1, $2 : ^1",
                {pick({"slt", "sge", "ne"}), make(integer), make(integer)});
  // No computation is likely to hit this threshold, so rounding decides
  // nothing.
  Term threshold =
      emit(Form::scalar(Element::Real), "arith.constant 0.1234567 : f64");
  Form real = form.with(Element::Real);
  return emit(
      form, "arith.cmpf olt, $0, $1 : ^0",
      {make(real), form.isScalar ? threshold : emitFilled(real, threshold)});
}

/// A primitive that keeps the shape, perhaps with batch axes of its own.
Result Generator::makePrimitive(const Form &form) {
  if (form.element != Element::Real || form.isScalar)
    return {};
  Term input = make(form);
  int64_t rank = form.getRank();
  SmallVector<std::string> attributes;
  if (rank > 0 && chance(25)) {
    int64_t axis = draw(0, --rank);
    attributes.push_back(
        fill("vmap.in_axes = #vmap.axes<$0>, vmap.out_axes = #vmap.axes<$1>",
             {formatAxis(axis, rank + 1), formatAxis(axis, rank + 1)}));
  }
  const char *op = pick({"relu", "gelu"});
  if (rank > 0 && chance(60)) {
    op = "softmax";
    attributes.push_back("axis = " + formatAxis(draw(0, rank - 1), rank));
  }
  return emit(form, "vmap.$0 $1 {$2} : (^1) -> ^9",
              {op, input, llvm::join(attributes, ", ")});
}

Result Generator::makeTranspose(const Form &form) {
  int64_t rank = form.getRank();
  if (rank < 2)
    return {};
  auto permutation = llvm::to_vector(llvm::seq(rank));
  std::swap(permutation[0], permutation[draw(1, rank - 1)]);
  std::swap(permutation[1], permutation[draw(1, rank - 1)]);
  Form source = form;
  for (int64_t axis : llvm::seq(rank))
    source.shape[permutation[axis]] = form.shape[axis];
  return emit(
      form, "linalg.transpose ins($0 : ^0) outs($1 : ^1) permutation = [$2]",
      {make(source), emitEmpty(form),
       formatList(rank, [&](int64_t axis) { return permutation[axis]; })});
}

Result Generator::makeBroadcast(const Form &form) {
  if (form.getRank() == 0)
    return {};
  int64_t axis = draw(0, form.getRank() - 1);
  return emit(form,
              "linalg.broadcast ins($0 : ^0) outs($1 : ^1) dimensions = [$2]",
              {make(form.withoutAxis(axis)), emitEmpty(form), axis});
}

Term Generator::emitSum(const Form &form, const Term &input, int64_t axis,
                        Result init) {
  Form tensor{form.element, form.shape};
  if (!init)
    init = chance(30) ? make(tensor)
                      : emitFilled(tensor, emitConstant(form.element, 0));
  Term sum = emit(
      tensor, "linalg.reduce {$0} ins($1 : ^1) outs($2 : ^2) dimensions = [$3]",
      {getAddition(form.element), input, *init, axis});
  return form.isScalar ? emit(form, "tensor.extract $0[] : ^0", {sum}) : sum;
}

Result Generator::makeReduction(const Form &form) {
  if (form.getRank() >= maxRank)
    return {};
  int64_t axis = draw(0, form.getRank());
  return emitSum(form, make(form.withAxis(axis, drawExtent())), axis);
}

/// Sums a slice whose length depends on data.
Result Generator::makeRaggedSum(const Form &form) {
  if (form.getRank() >= maxRank || chance(50))
    return {};
  int64_t axis = draw(0, form.getRank());
  Term whole = make(form.withAxis(axis, 4));
  Term length = makeBelow(5);
  Term head =
      emit(form.withAxis(axis, ShapedType::kDynamic),
           "tensor.extract_slice $0$1 : ^0 to ^9",
           {whole, formatSlice(whole.form, axis, emitSize(0), length.name)});
  return emitSum(form, head, axis);
}

Result Generator::makeProduct(const Form &form) {
  int64_t rank = form.getRank();
  if (form.isScalar || form.element == Element::Flag || rank > 3)
    return {};
  int64_t inner = drawExtent();
  const char *ops[] = {"dot", "matvec", "matmul", "batch_matmul"};
  const char *op = ops[rank];
  Form vector{form.element, {inner}};
  Form lhs =
      rank < 2 ? form.withAxis(rank, inner) : form.withExtent(rank - 1, inner);
  Form rhs = rank < 2 ? vector : form.withExtent(rank - 2, inner);
  if (rank == 1 && chance(50)) {
    op = "vecmat";
    lhs = vector;
    rhs = form.withAxis(0, inner);
  }
  Term product =
      emit(form, "linalg.$0 ins($1, $2 : ^1, ^2) outs($3 : ^3) -> ^9",
           {op, make(lhs), make(rhs),
            chance(30) ? make(form)
                       : emitFilled(form, emitConstant(form.element, 0))});
  return form.element == Element::Real
             ? emit(form, "math.tanh $0 : ^9", {product})
             : product;
}

/// A generic op that reads a table, at indices from an operand and its own.
Result Generator::makeLookup(const Form &form) {
  int64_t rank = form.getRank();
  if (rank == 0)
    return {};
  int64_t dropped = draw(0, 1);
  Form integers = form.with(Element::Integer);
  Term keys = make(dropped ? integers.withoutAxis(0) : integers);
  Term table = make({form.element, {drawExtent()}});
  Term size = emitSize(table.form.shape[0]);
  Term key = declare(Form::scalar(Element::Integer), 0);
  std::string body = nest([&] {
    emitLine("^bb0($0: i64, $1: ^1):",
             {key, declare(Form::scalar(form.element), 0)});
    Term sum =
        emit(size.form, "arith.addi $0, $1 : index",
             {emit(size.form, "arith.index_cast $0 : i64 to index", {key}),
              emit(size.form, "linalg.index $0 : index", {draw(0, rank - 1)})});
    Term index = emit(size.form, "arith.remui $0, $1 : index", {sum, size});
    emitLine("linalg.yield $0 : ^0",
             {emit(Form::scalar(form.element), "tensor.extract $0[$1] : ^0",
                   {table, index})});
  });
  return emit(form,
              "linalg.generic {indexing_maps = [affine_map<($0) -> ($1)>, "
              "affine_map<($0) -> ($0)>], iterator_types = [$2]} "
              "ins($3 : ^3) outs($4 : ^4) {\n$5} -> ^9",
              {formatAxes(rank), formatAxes(rank - dropped, dropped),
               formatList(rank, [](int64_t) { return "\"parallel\""; }), keys,
               emitEmpty(form), body});
}

Result Generator::makeElementAccess(const Form &form) {
  if (!form.isScalar)
    return emit(
        form, "tensor.insert $0 into $1[$2] : ^9",
        {make(Form::scalar(form.element)), make(form), makeIndices(form)});
  Form source{form.element, drawForm().shape};
  return emit(form, "tensor.extract $0[$1] : ^0",
              {make(source), makeIndices(source)});
}

Result Generator::makeFromScalars(const Form &form) {
  if (form.isScalar)
    return {};
  Form scalar = Form::scalar(form.element);
  if (form.isDynamic() || chance(25))
    return emitFilled(form, make(scalar));
  if (int64_t count = ShapedType::getNumElements(form.shape); count <= 4)
    return emit(form, "tensor.from_elements $0 : ^9",
                {formatList(count, [&](int64_t) { return make(scalar); })});
  if (chance(40))
    return emit(form, "tensor.splat $0 : ^9", {make(scalar)});

  Term lhs = make(scalar), rhs = make(scalar), two = emitSize(2);
  std::string body = nest([&] {
    SmallVector<Term> indices;
    emitLine("^bb0($0):", {formatList(form.getRank(), [&](int64_t) {
               return fill("$0: index",
                           {indices.emplace_back(declare(two.form, 0))});
             })});
    Term isEarly =
        emit(Form::scalar(Element::Flag), "arith.cmpi ult, $0, $1 : index",
             {indices[draw(0, form.getRank() - 1)], two});
    emitLine(
        "tensor.yield $0 : ^0",
        {emit(scalar, "arith.select $0, $1, $2 : ^9", {isEarly, lhs, rhs})});
  });
  return emit(form, "tensor.generate {\n$0} : ^9", {body});
}

Result Generator::makeSlice(const Form &form) {
  if (form.getRank() == 0)
    return {};
  int64_t axis = draw(0, form.getRank() - 1);
  int64_t size = form.shape[axis];
  if (ShapedType::isDynamic(size) || size > 6)
    return {};
  int64_t stride = pick({1, 1, 2}), slack = draw(1, 3);
  Term whole = make(form.withExtent(axis, (size - 1) * stride + slack));
  return emit(form, "tensor.extract_slice $0$1 : ^0 to ^9",
              {whole, formatSlice(form, axis, makeBelow(slack),
                                  std::to_string(size), stride)});
}

Result Generator::makeInsertion(const Form &form) {
  if (form.getRank() == 0)
    return {};
  int64_t axis = draw(0, form.getRank() - 1);
  int64_t extent = form.shape[axis];
  int64_t size = ShapedType::isDynamic(extent) ? 1 : draw(1, extent);
  Term offset = makeBelow(size == 1 ? extent : extent - size + 1);
  return emit(form, "tensor.insert_slice $0 into $1$2 : ^0 into ^9",
              {make(form.withExtent(axis, size)), make(form),
               formatSlice(form, axis, offset, std::to_string(size))});
}

/// A concatenation, or padding.
Result Generator::makeJoin(const Form &form) {
  int64_t rank = form.getRank();
  if (rank == 0)
    return {};
  int64_t axis = draw(0, rank - 1);
  if (form.shape[axis] < 2)
    return {};
  int64_t added = draw(1, form.shape[axis] - 1);
  Term rest = make(form.withExtent(axis, form.shape[axis] - added));
  if (chance(50))
    return emit(form, "tensor.concat dim($0) $1, $2 : (^1, ^2) -> ^9",
                {axis, rest, make(form.withExtent(axis, added))});

  auto formatAmounts = [&](int64_t amount) {
    return formatList(rank,
                      [&](int64_t one) { return one == axis ? amount : 0; });
  };
  int64_t low = draw(0, added);
  std::string indices = formatList(rank, [&](int64_t) {
    return fill("$0: index", {declare(Form::scalar(Element::Index), 0)});
  });
  return emit(form,
              "tensor.pad $0 low[$1] high[$2] {\n^bb0($3):\n"
              "tensor.yield $4 : ^4\n} : ^0 to ^9",
              {rest, formatAmounts(low), formatAmounts(added - low), indices,
               make(Form::scalar(form.element))});
}

Result Generator::makeReshape(const Form &form) {
  int64_t rank = form.getRank();
  if (rank == 0 || form.isDynamic())
    return {};
  bool expands = rank > 1 && (rank >= maxRank || chance(50));
  int64_t groups = rank - expands;
  int64_t axis = draw(0, groups - 1);
  std::string grouping = formatList(groups, [&](int64_t group) {
    return group == axis ? fill("[$0, $1]", {group, group + 1})
                         : fill("[$0]", {group + (group > axis)});
  });
  int64_t extent = form.shape[axis];
  if (expands) {
    Form source = form.withoutAxis(axis + 1).withExtent(
        axis, extent * form.shape[axis + 1]);
    return emit(
        form, "tensor.expand_shape $0 [$1] output_shape [$2] : ^0 into ^9",
        {make(source), grouping,
         formatList(rank, [&](int64_t one) { return form.shape[one]; })});
  }
  int64_t factor = extent % 2 == 0 && chance(70) ? 2 : 1;
  Form source = form.withExtent(axis, extent / factor)
                    .withAxis(axis + draw(0, 1), factor);
  return emit(form, "tensor.collapse_shape $0 [$1] : ^0 into ^9",
              {make(source), grouping});
}
