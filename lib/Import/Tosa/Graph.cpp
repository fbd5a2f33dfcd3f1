//===- Graph.cpp - Constants, shapes and control flow ---------------------===//

#include "Import/Conversions.h"
#include "Import/Tosa/Tosa.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

/// Returns the number of bits that the index `x` needs.
static Scalar countBits(Importer &b, Scalar x) {
  Scalar zeros = x.to(b.getI64Type()).apply<math::CountLeadingZerosOp>();
  return (64 - zeros).to(b.getIndexType());
}

/// Returns one entry of the result of an elementwise op on shapes.
static Scalar computeEntry(Importer &b, Operation *op, Scalar x, Scalar y) {
  if (isa<tosa::DivCeilShapeOp, tosa::DivFloorShapeOp, tosa::ModShapeOp>(op))
    b.require((x >= 0) & (y > 0), "a shape is divided with a negative entry, "
                                  "or by 0");
  if (isa<tosa::Log2CeilShapeOp, tosa::Log2FloorShapeOp>(op))
    b.require(x > 0, "a shape has the logarithm of an entry below 1");
  if (isa<tosa::Exp2ShapeOp>(op))
    b.require((x >= 0) & (x < 63), "a shape has a power of 2 out of range");
  return TypeSwitch<Operation *, Scalar>(op)
      .Case([&](tosa::AddShapeOp) { return x + y; })
      .Case([&](tosa::SubShapeOp) { return x - y; })
      .Case([&](tosa::MulShapeOp) { return x * y; })
      .Case([&](tosa::DivFloorShapeOp) { return x / y; })
      .Case([&](tosa::DivCeilShapeOp) { return (x + y - 1) / y; })
      .Case([&](tosa::ModShapeOp) { return x % y; })
      .Case([&](tosa::MaxShapeOp) { return max(x, y); })
      .Case([&](tosa::MinShapeOp) { return min(x, y); })
      .Case(
          [&](tosa::Exp2ShapeOp) { return Scalar::apply<arith::ShLIOp>(1, x); })
      .Case([&](tosa::Log2FloorShapeOp) { return countBits(b, x) - 1; })
      .Case([&](tosa::Log2CeilShapeOp) { return countBits(b, x - 1); })
      .DefaultUnreachable("not an elementwise op on shapes");
}

static int64_t getLength(Value shape) {
  return cast<tosa::shapeType>(shape.getType()).getRank();
}

/// Computes the result of `op`, given those of its operands that are shapes.
static Scalars computeShape(Importer &b, Operation *op,
                            const DenseMap<Value, Scalars> &known) {
  Scalars entries;
  if (auto constant = dyn_cast<tosa::ConstShapeOp>(op)) {
    for (int64_t entry : constant.getValues().getValues<int64_t>())
      entries.push_back(entry);
  } else if (auto dim = dyn_cast<tosa::DimOp>(op)) {
    Value tensor = dim.getInput1();
    if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
      tensor = cast.getSource();
    if (dim.getAxis() < getRank(tensor))
      entries.push_back(b.size(tensor, dim.getAxis()));
  } else if (auto slice = dyn_cast<tosa::SliceShapeOp>(op)) {
    if (!isa<RankedTensorType>(slice.getStart().getType()))
      return {};
    // The start need not be a constant.
    const Scalars &source = known.at(slice.getInput());
    Scalar start = b.readScalar(slice.getStart()).to(b.getIndexType());
    int64_t length = getLength(slice), spare = source.size() - length;
    b.require((start >= 0) & (start <= spare),
              "a slice of a shape is out of bounds");
    std::optional<int64_t> fixed = getConstantIntValue(b.fold(start));
    for (int64_t first = 0; first <= spare; ++first) {
      if (fixed && fixed != first)
        continue;
      if (entries.empty())
        llvm::append_range(entries, ArrayRef(source).slice(first, length));
      else
        for (auto [position, entry] : llvm::enumerate(entries))
          entry = select(start == first, source[first + position], entry);
    }
  } else if (isa<tosa::ConcatShapeOp>(op)) {
    for (Value part : op->getOperands())
      entries.append(known.at(part));
  } else if (op->hasTrait<OpTrait::tosa::TosaShapeOperatorWithSameRanks>()) {
    for (auto [x, y] : llvm::zip(known.at(op->getOperands().front()),
                                 known.at(op->getOperands().back())))
      entries.push_back(computeEntry(b, op, x, y));
  }
  return entries;
}

// UPSTREAM(tosa-computed-shapes): only tosa.const_shape is converted.
Scalars vmap::readShape(Importer &b, Value shape) {
  DenseMap<Value, Scalars> known;
  Values pending = {shape};
  while (!pending.empty()) {
    Value next = pending.back();
    Operation *op = next.getDefiningOp();
    size_t numPending = pending.size();
    for (Value operand : op ? op->getOperands() : ValueRange())
      if (isa<tosa::shapeType>(operand.getType()) && !known.contains(operand))
        pending.push_back(operand);
    if (pending.size() > numPending || known.contains(pending.pop_back_val()))
      continue;

    Scalars entries = op ? computeShape(b, op, known) : Scalars();
    // A constant of no entries holds one all the same.
    if (getLength(next) > static_cast<int64_t>(entries.size()))
      b.refuse(
          "its shape cannot be computed from ranked tensors and constants");
    entries.resize(getLength(next), 1);
    for (Scalar &entry : entries)
      entry = b.wrap(b.fold(entry));
    known[next] = std::move(entries);
  }
  return known[shape];
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

static Values castAll(Importer &b, ValueRange values, TypeRange types) {
  Values results;
  for (auto [value, type] : llvm::zip_equal(values, types))
    results.push_back(castTo(b, value, type));
  return results;
}

/// Moves `graph` to the end of `block`, and goes on building there. Returns
/// what it yields for `inputs`.
static Values moveGraph(Importer &b, Region &graph, Block *block,
                        ValueRange inputs) {
  b.setInsertionPointToEnd(block);
  Operation *yield = graph.front().getTerminator();
  IRRewriter(b).mergeBlocks(&graph.front(), block,
                            castAll(b, inputs, graph.getArgumentTypes()));
  Values results = yield->getOperands();
  yield->erase();
  return results;
}

// tosa.cond_if %c (%a = %x) {A} else {B}  =>  scf.if %c[0] {A} else {B}
//
// UPSTREAM(tosa-condition-rank): a condition is taken to have rank 0.
static Values convertIf(tosa::IfOp op, Importer &b) {
  Value condition = b.readScalar(op.getCondition()).getValue();
  if (b.getRefusal())
    return {};
  auto branch = scf::IfOp::create(b, op.getResultTypes(), condition,
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  OpBuilder::InsertionGuard guard(b);
  for (auto [graph, region] :
       llvm::zip_equal(op->getRegions(), branch->getRegions())) {
    Values results = moveGraph(b, graph, &region.front(), op.getInputList());
    scf::YieldOp::create(b, castAll(b, results, op.getResultTypes()));
  }
  return branch.getResults();
}

// tosa.while_loop (%a = %x) {C} do {B}  =>  scf.while (%a = %x) {C} do {B}
static Values convertWhile(tosa::WhileOp op, Importer &b) {
  Operation *test = op.getCondGraph().front().getTerminator();
  if (!isa<RankedTensorType>(test->getOperand(0).getType()))
    return {b.refuse("the rank of its condition is not known")};

  // The body's types are those that hold in every round.
  SmallVector<Type> types(op.getBodyGraph().getArgumentTypes());
  SmallVector<Location> locations(types.size(), op.getLoc());
  auto loop =
      scf::WhileOp::create(b, types, castAll(b, op.getInputList(), types));
  OpBuilder::InsertionGuard guard(b);

  Block *before = b.createBlock(&loop.getBefore(), {}, types, locations);
  Value goesOn =
      moveGraph(b, op.getCondGraph(), before, before->getArguments())[0];
  scf::ConditionOp::create(b, b.readScalar(goesOn).getValue(),
                           before->getArguments());

  Block *after = b.createBlock(&loop.getAfter(), {}, types, locations);
  Values next = moveGraph(b, op.getBodyGraph(), after, after->getArguments());
  scf::YieldOp::create(b, castAll(b, next, types));
  return loop.getResults();
}

void vmap::populateTosaConversions(Conversions &conversions) {
  addConversion(conversions, convertIf);
  addConversion(conversions, convertWhile);
  addConversion(conversions, [](tosa::ConstOp op, Importer &b) {
    return b.readConstant(op.getValues());
  });
  addConversion(conversions, [](tosa::IdentityOp op, Importer &b) {
    return b.read(op.getInput1());
  });
  addConversion(conversions, [](tosa::CustomOp op, Importer &b) {
    return b.refuse("only the backend of '" + op.getDomainName() +
                    "' knows what '" + op.getOperatorName() + "' computes");
  });
  populateTosaElementwise(conversions);
  populateTosaLayout(conversions);
  populateTosaProducts(conversions);
  populateTosaReductions(conversions);
}
