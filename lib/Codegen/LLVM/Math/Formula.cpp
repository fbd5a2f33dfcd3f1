//===- Formula.cpp - Scalar formulas that replace elementwise ops ---------===//

#include "Codegen/LLVM/Math/Formula.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

FormulaBuilder::FormulaBuilder(Operation *op, SymbolTable &symbols,
                               bool hasFusedMultiplyAdd)
    : ImplicitLocOpBuilder(op->getLoc(), op),
      hasFusedMultiplyAdd(hasFusedMultiplyAdd), op(op), symbols(symbols) {}

Type FormulaBuilder::addShape(Type element) const {
  auto vector = dyn_cast<VectorType>(op->getResult(0).getType());
  return vector ? vector.clone(element) : element;
}

/// Makes the condition of `branch` hold if it does in any lane.
static void reduceCondition(Operation *branch) {
  ImplicitLocOpBuilder builder(branch->getLoc(), branch);
  Value lanes = branch->getOperand(0);
  auto type = cast<VectorType>(lanes.getType());
  lanes = builder.createOrFold<vector::ShapeCastOp>(
      VectorType::get(type.getNumElements(), type.getElementType()), lanes);
  branch->setOperand(0, vector::ReductionOp::create(
                            builder, vector::CombiningKind::OR, lanes));
}

/// Builds `formula` on the scalar arguments of `block`, and then gives all of
/// its values the shape of the op.
SmallVector<Value> FormulaBuilder::buildInto(Block &block, Formula formula) {
  InsertionGuard guard(*this);
  setInsertionPointToEnd(&block);
  Scalars arguments;
  for (Value argument : block.getArguments())
    arguments.emplace_back(*this, argument);
  SmallVector<Value> results = llvm::map_to_vector(
      formula(arguments), [](const Scalar &x) { return x.getValue(); });
  if (!isa<VectorType>(op->getResult(0).getType()))
    return results;

  auto widen = [&](ValueRange values) {
    for (Value value : values)
      value.setType(addShape(value.getType()));
  };
  widen(block.getArguments());
  block.walk([&](Operation *built) {
    widen(built->getResults());
    for (Region &region : built->getRegions())
      widen(region.getArguments());
    if (auto constant = dyn_cast<arith::ConstantOp>(built))
      constant.setValueAttr(
          DenseElementsAttr::get(cast<ShapedType>(constant.getType()),
                                 Attribute(constant.getValue())));
  });
  block.walk([](Operation *built) {
    if (isa<scf::IfOp, scf::ConditionOp>(built))
      reduceCondition(built);
  });
  return results;
}

void FormulaBuilder::replaceWith(Formula formula) {
  Block block;
  for (Value operand : op->getOperands())
    block.addArgument(getElementTypeOrSelf(operand), getLoc());
  op->replaceAllUsesWith(buildInto(block, formula));
  for (auto [argument, operand] :
       llvm::zip(block.getArguments(), op->getOperands()))
    argument.replaceAllUsesWith(operand);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         block.getOperations());
  op->erase();
}

Scalars FormulaBuilder::call(StringRef name, ArrayRef<Scalar> operands,
                             Formula formula, bool isRare) {
  SmallVector<Value> values = llvm::map_to_vector(
      operands, [](const Scalar &x) { return x.getValue(); });
  std::string symbol = "vmap." + name.str();
  llvm::raw_string_ostream stream(symbol);
  if (auto vector = dyn_cast<VectorType>(op->getResult(0).getType())) {
    stream << ".v";
    llvm::interleave(vector.getShape(), stream, "x");
  }
  for (Value value : values)
    stream << '.' << value.getType();

  auto function = symbols.lookup<func::FuncOp>(symbol);
  if (!function) {
    function = func::FuncOp::create(
        getLoc(), symbol, getFunctionType(ValueRange(values).getTypes(), {}));
    Block *body = function.addEntryBlock();
    SmallVector<Value> results = buildInto(*body, formula);
    OpBuilder end = OpBuilder::atBlockEnd(body);
    func::ReturnOp::create(end, getLoc(), results);
    function.setType(getFunctionType(body->getArgumentTypes(),
                                     ValueRange(results).getTypes()));
    function.setPrivate();
    function.setNoInline(isRare);
    // LLVM then merges equal calls before it inlines them.
    function->setAttr(LLVM::LLVMDialect::getReadnoneAttrName(), getUnitAttr());
    symbols.insert(function);
  }

  SmallVector<Type> types =
      llvm::map_to_vector(function.getResultTypes(),
                          [](Type type) { return getElementTypeOrSelf(type); });
  Scalars results;
  for (Value result :
       func::CallOp::create(*this, function.getName(), types, values)
           .getResults())
    results.emplace_back(*this, result);
  return results;
}

Format::Format(Type type)
    : semantics(cast<FloatType>(type).getFloatSemantics()),
      width(type.getIntOrFloatBitWidth()),
      fractionBits(APFloat::semanticsPrecision(semantics) - 1),
      minExponent(APFloat::semanticsMinExponent(semantics)),
      maxExponent(APFloat::semanticsMaxExponent(semantics)) {}

Scalar codegen::constantLike(Scalar like, Scalar literal) {
  ImplicitLocOpBuilder &builder = like.getBuilder();
  return {builder, literal.materialize(builder, like.getType())};
}

Scalar codegen::constantLike(Scalar like, const APInt &bits) {
  ImplicitLocOpBuilder &builder = like.getBuilder();
  Type type = like.getType();
  return {builder,
          arith::ConstantIntOp::create(
              builder, type, bits.zextOrTrunc(type.getIntOrFloatBitWidth()))};
}

Scalar codegen::toBits(Scalar x) {
  return fromBits(
      x, x.getBuilder().getIntegerType(x.getType().getIntOrFloatBitWidth()));
}

Scalar codegen::fromBits(Scalar bits, Type type) {
  ImplicitLocOpBuilder &builder = bits.getBuilder();
  return {builder, arith::BitcastOp::create(builder, type, bits.getValue())};
}

Scalar codegen::resize(Scalar bits, unsigned width) {
  ImplicitLocOpBuilder &builder = bits.getBuilder();
  Type type = builder.getIntegerType(width);
  if (bits.getType() == type)
    return bits;
  if (bits.getType().getIntOrFloatBitWidth() < width)
    return {builder, arith::ExtUIOp::create(builder, type, bits.getValue())};
  return {builder, arith::TruncIOp::create(builder, type, bits.getValue())};
}

Scalar codegen::operator<<(Scalar bits, Scalar count) {
  return Scalar::apply<arith::ShLIOp>(bits, count);
}

Scalar codegen::operator>>(Scalar bits, Scalar count) {
  return Scalar::apply<arith::ShRUIOp>(bits, count);
}

Scalar codegen::atMost(Scalar x, Scalar limit) {
  return select(x > limit, limit, x);
}

Scalar codegen::atLeast(Scalar x, Scalar limit) {
  return select(x < limit, limit, x);
}

Scalar codegen::copySign(Scalar magnitude, Scalar sign) {
  return Scalar::apply<math::CopySignOp>(magnitude, sign);
}

Scalar codegen::mulAdd(Scalar a, Scalar b, Scalar c) {
  FormulaBuilder &builder = FormulaBuilder::of(a);
  if (!builder.hasFusedMultiplyAdd)
    return a * b + c;
  Value factor = b.materialize(builder, a.getType());
  return {builder, math::FmaOp::create(builder, a.getValue(), factor,
                                       c.materialize(builder, a.getType()))};
}

Scalar codegen::mulAddExactly(Scalar a, Scalar b, Scalar c) {
  if (FormulaBuilder::of(a).hasFusedMultiplyAdd)
    return mulAdd(a, b, c);
  Pair product = multiplyExactly(a, b);
  return (product.high + c) + product.low;
}

/// Knuth's two-sum.
Pair codegen::addExactly(Scalar a, Scalar b) {
  Scalar sum = a + b, fromB = sum - a;
  Scalar lostOfA = a - (sum - fromB);
  return {sum, lostOfA + (b - fromB)};
}

/// Veltkamp's split, into halves whose products are exact.
static Pair splitInHalves(Scalar x) {
  int64_t half = Format(x.getType()).fractionBits / 2 + 1;
  Scalar scaled = x * (std::ldexp(1, half) + 1), high = scaled - (scaled - x);
  return {high, x - high};
}

Pair codegen::multiplyExactly(Scalar a, Scalar b) {
  Scalar product = a * b;
  if (FormulaBuilder::of(a).hasFusedMultiplyAdd)
    return {product, mulAdd(a, b, -product)};
  // Dekker's product.
  Pair x = splitInHalves(a), y = splitInHalves(constantLike(a, b));
  Scalar lost = mulAdd(x.high, y.high, -product);
  lost = mulAdd(x.low, y.high, mulAdd(x.high, y.low, lost));
  return {product, mulAdd(x.low, y.low, lost)};
}

Whole codegen::roundProduct(Scalar x, double factor) {
  // The last bit of a sum with this is worth 1.
  Scalar shifter =
      constantLike(x, std::ldexp(1.5, Format(x.getType()).fractionBits));
  Scalar sum = mulAdd(x, factor, shifter), bits = toBits(sum);
  return {sum - shifter, bits - toBits(shifter)};
}

Scalar codegen::polynomial(Scalar x, ArrayRef<double> coefficients) {
  Scalar sum = coefficients.back();
  for (double coefficient : llvm::reverse(coefficients.drop_back()))
    sum = mulAdd(x, sum, coefficient);
  return sum;
}

Scalar codegen::square(Scalar x) { return mulAdd(x, x, 0x1p-100); }
