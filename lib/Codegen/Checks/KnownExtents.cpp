//===- KnownExtents.cpp - Extents as formulas, and facts of them ----------===//

#include "Codegen/Checks/KnownExtents.h"

#include "Codegen/Checks/Counting.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Formulas share their parts, so a long one could take exponential time.
static bool isShort(AffineExpr formula) {
  int64_t budget = 32;
  return !formula
              .walk([&](AffineExpr) { return WalkResult(success(--budget)); })
              .wasInterrupted();
}

/// Numbers the symbols of `formula` from 0, and adds their old numbers to
/// `positions`.
static AffineExpr renumber(AffineExpr formula,
                           SmallVectorImpl<unsigned> &positions) {
  DenseMap<AffineExpr, AffineExpr> renamed;
  formula.walk([&](AffineExpr part) {
    auto symbol = dyn_cast<AffineSymbolExpr>(part);
    if (!symbol || renamed.contains(symbol))
      return;
    renamed[symbol] = getAffineSymbolExpr(positions.size(), part.getContext());
    positions.push_back(symbol.getPosition());
  });
  return formula.replace(renamed);
}

KnownExtents::~KnownExtents() {
  for (Operation *query : queries) {
    if (!query->use_empty())
      continue;
    Operation *axis = query->getOperand(1).getDefiningOp();
    query->erase();
    axis->erase();
  }
}

//===----------------------------------------------------------------------===//
// Formulas
//===----------------------------------------------------------------------===//

AffineExpr KnownExtents::explainNumber(Value number) {
  if (std::optional<int64_t> constant = getConstantIntValue(number))
    return getAffineConstantExpr(*constant, number.getContext());
  Operation *op = number.getDefiningOp();
  if (auto dim = dyn_cast_if_present<tensor::DimOp>(op)) {
    auto type = dyn_cast<RankedTensorType>(dim.getSource().getType());
    std::optional<int64_t> axis = dim.getConstantIndex();
    if (type && axis && *axis >= 0 && *axis < type.getRank())
      return get({dim.getSource(), *axis});
  }
  if (!isa_and_present<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return {};
  AffineExpr lhs = get(ExtentRef{op->getOperand(0)});
  AffineExpr rhs = get(ExtentRef{op->getOperand(1)});
  if (isa<arith::MulIOp>(op))
    return lhs * rhs;
  return isa<arith::AddIOp>(op) ? lhs + rhs : lhs - rhs;
}

/// Returns null if `extent` has to be a symbol.
AffineExpr KnownExtents::explain(ExtentRef extent) {
  auto [value, axis] = extent;
  if (extent.isScalar())
    if (AffineExpr formula = explainNumber(value))
      return formula;

  auto result = dyn_cast<OpResult>(value);
  Operation *owner =
      result ? result.getOwner() : value.getParentBlock()->getParentOp();
  if (isa_and_present<scf::SCFDialect>(owner->getDialect()) ||
      isa<MapOp, func::CallOp>(owner)) {
    if (!extent.isScalar() && !isa<RankedTensorType>(value.getType()))
      return {};
    std::optional<ExtentRef> origin = traceExtent(value, axis, owner);
    return origin ? get(*origin) : AffineExpr();
  }

  std::optional<ExtentSources> sources;
  if (result && !extent.isScalar())
    sources = getExtentSources(result, axis);
  if (!sources || (!sources->isCopy && !sources->formula))
    return {};
  SmallVector<AffineExpr> parts;
  for (ExtentRef source : sources->refs) {
    if (source.isScalar() && !source.value.getType().isIndex())
      return {};
    parts.push_back(get(source));
  }
  return sources->isCopy ? parts.front()
                         : sources->formula.replaceSymbols(parts);
}

AffineExpr KnownExtents::get(ExtentRef extent) {
  MLIRContext *context = extent.value.getContext();
  if (auto type = dyn_cast<ShapedType>(extent.value.getType());
      type && type.hasRank() && !type.isDynamicDim(extent.axis))
    return getAffineConstantExpr(type.getDimSize(extent.axis), context);
  if (AffineExpr known = formulas.lookup(extent.getKey()))
    return known;

  // In code that is never reached, a value can depend on itself.
  AffineExpr symbol = getAffineSymbolExpr(symbols.size(), context);
  symbols.push_back({extent, Value()});
  formulas[extent.getKey()] = symbol;
  AffineExpr formula = explain(extent);
  return formulas[extent.getKey()] =
             formula && isShort(formula) ? formula : symbol;
}

AffineExpr KnownExtents::get(OpFoldResult size) {
  if (auto number = dyn_cast<Value>(size))
    return get(ExtentRef{number});
  return getAffineConstantExpr(*getConstantIntValue(size), size.getContext());
}

SmallVector<AffineExpr> KnownExtents::getShape(Value value) {
  SmallVector<AffineExpr> shape;
  if (isa<RankedTensorType, MemRefType>(value.getType()))
    for (int64_t axis : llvm::seq(cast<ShapedType>(value.getType()).getRank()))
      shape.push_back(get({value, axis}));
  return shape;
}

std::optional<ExtentRef> KnownExtents::getOrigin(AffineExpr extent) const {
  if (auto symbol = dyn_cast<AffineSymbolExpr>(extent))
    return symbols[symbol.getPosition()].first;
  return std::nullopt;
}

/// An extent is read where its tensor is made, outside any loop that uses it.
Value KnownExtents::buildSymbol(ImplicitLocOpBuilder &builder,
                                unsigned position) {
  auto &[extent, built] = symbols[position];
  if (extent.isScalar())
    return extent.value;
  if (built)
    return built;
  OpBuilder::InsertionGuard guard(builder);
  bool hasRank = cast<ShapedType>(extent.value.getType()).hasRank();
  if (hasRank)
    builder.setInsertionPointAfterValue(extent.value);
  Operation *query =
      isa<TensorType>(extent.value.getType())
          ? tensor::DimOp::create(builder, extent.value, extent.axis)
                .getOperation()
          : memref::DimOp::create(builder, extent.value, extent.axis);
  if (hasRank) {
    queries.push_back(query);
    built = query->getResult(0);
  }
  return query->getResult(0);
}

Value KnownExtents::build(ImplicitLocOpBuilder &builder, AffineExpr extent) {
  if (auto constant = dyn_cast<AffineConstantExpr>(normalize(extent)))
    return arith::ConstantIndexOp::create(builder, constant.getValue());
  SmallVector<unsigned> positions;
  AffineExpr formula = renumber(extent, positions);
  SmallVector<Value> values = llvm::map_to_vector(
      positions, [&](unsigned one) { return buildSymbol(builder, one); });
  return affine::expandAffineExpr(builder, builder.getLoc(), formula,
                                  /*dimValues=*/{}, values);
}

//===----------------------------------------------------------------------===//
// Facts
//===----------------------------------------------------------------------===//

AffineExpr KnownExtents::normalize(AffineExpr extent) {
  if (auto binary = dyn_cast<AffineBinaryOpExpr>(extent))
    extent = getAffineBinaryOpExpr(binary.getKind(), normalize(binary.getLHS()),
                                   normalize(binary.getRHS()));
  while (AffineExpr replacement = replacements.lookup(extent))
    extent = replacement;
  return extent;
}

std::optional<int64_t> KnownExtents::subtract(AffineExpr lhs, AffineExpr rhs) {
  lhs = normalize(lhs);
  rhs = normalize(rhs);
  if (lhs == rhs)
    return 0;
  SmallVector<unsigned> positions;
  AffineExpr difference = renumber(lhs - rhs, positions);
  if (difference.isPureAffine())
    difference = simplifyAffineExpr(difference, 0, positions.size());
  if (auto constant = dyn_cast<AffineConstantExpr>(difference))
    return constant.getValue();
  return std::nullopt;
}

void KnownExtents::learnEqual(AffineExpr lhs, AffineExpr rhs) {
  bool areSizes = isSize(lhs) || isSize(rhs);
  lhs = normalize(lhs);
  rhs = normalize(rhs);
  // The simpler one stands for both.
  if (isa<AffineConstantExpr>(lhs) || isa<AffineBinaryOpExpr>(rhs))
    std::swap(lhs, rhs);
  if (lhs != rhs && !isa<AffineConstantExpr>(lhs))
    replacements.insert(lhs, rhs);
  if (areSizes)
    learnSize(rhs);
}

bool KnownExtents::isSize(AffineExpr extent) {
  AffineExpr normal = normalize(extent);
  if (auto constant = dyn_cast<AffineConstantExpr>(normal))
    return constant.getValue() >= 0 && constant.getValue() <= kMaxCount;
  std::optional<ExtentRef> origin = getOrigin(extent);
  return (origin && !origin->isScalar()) || sizes.count(normal);
}

void KnownExtents::learnSize(AffineExpr extent) {
  sizes.insert(normalize(extent), true);
}
