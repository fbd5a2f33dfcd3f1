//===- TracedSizes.cpp - The extents of an example, without running one ---===//

#include "Analysis/Collectives.h"
#include "Analysis/Hazards.h"
#include "IR/BatchTypes.h"
#include "IR/Extents.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
/// Repeats, outside a map, the arithmetic that leads to an extent in it.
class ExtentRebuilder {
public:
  ExtentRebuilder(MapOp map, Block *block)
      : map(map), builder(map.getLoc(), map.getContext()) {
    builder.setInsertionPointToEnd(block);
  }

  /// Returns null if only an example could tell.
  Value build(ExtentRef extent) {
    if (auto known = built.find(extent.getKey()); known != built.end())
      return known->second;
    Value size = compute(skipCopies(extent));
    return built[extent.getKey()] = size;
  }

private:
  bool isOutside(Value value) {
    return !map.getRegion().isAncestor(value.getParentRegion());
  }
  ExtentRef skipCopies(ExtentRef extent);
  Value compute(ExtentRef extent);
  Value repeat(OpResult result);

  MapOp map;
  ImplicitLocOpBuilder builder;
  DenseMap<std::pair<Value, int64_t>, Value> built;
};
} // namespace

ExtentRef ExtentRebuilder::skipCopies(ExtentRef extent) {
  while (!extent.isScalar() && !isOutside(extent.value) &&
         isa<OpResult>(extent.value)) {
    std::optional<ExtentSources> sources =
        getExtentSources(cast<OpResult>(extent.value), extent.axis);
    if (!sources || !sources->isCopy)
      break;
    extent = sources->refs.front();
  }
  return extent;
}

/// Repeats the op of a number, or of a list of numbers.
Value ExtentRebuilder::repeat(OpResult result) {
  Operation *op = result.getOwner();
  if (auto dim = dyn_cast<tensor::DimOp>(op))
    return isHarmless(dim) && dim.getConstantIndex()
               ? build({dim.getSource(), *dim.getConstantIndex()})
               : Value();
  if (isa<AxisSizeOp>(op) && getOwningMap(op) == map)
    return getValueOrCreateConstantIndexOp(builder, op->getLoc(),
                                           buildBatchSize(builder, map));
  bool isCheap = isScalarType(result.getType()) || op->getNumOperands() == 0 ||
                 isa<tensor::FromElementsOp>(op);
  if (!isCheap || !isPure(op) || op->getNumRegions() ||
      isa_and_nonnull<linalg::LinalgDialect>(op->getDialect()) ||
      !isHarmless(op))
    return {};

  IRMapping mapping;
  for (Value operand : op->getOperands()) {
    Value copy = build({operand});
    if (!copy)
      return {};
    mapping.map(operand, copy);
  }
  return builder.clone(*op, mapping)->getResult(result.getResultNumber());
}

Value ExtentRebuilder::compute(ExtentRef extent) {
  auto [value, axis] = extent;
  // A size may be a narrower integer, as an element of a shape is.
  auto toIndex = [&](Value size) {
    return getValueOrCreateCastToIndexLike(builder, builder.getLoc(),
                                           builder.getIndexType(), size);
  };
  if (!extent.isScalar())
    if (int64_t size = getExampleShape(value.getType())[axis];
        ShapedType::isStatic(size))
      return arith::ConstantIndexOp::create(builder, size);
  if (isOutside(value))
    return buildExtent(builder, builder.getLoc(), extent);

  auto result = dyn_cast<OpResult>(value);
  Operation *owner =
      result ? result.getOwner() : value.getParentBlock()->getParentOp();
  if (isa<AllGatherOp>(owner) && axis == 0 && getOwningMap(owner) == map)
    return getValueOrCreateConstantIndexOp(builder, builder.getLoc(),
                                           buildBatchSize(builder, map));
  if (owner == map && extent.isScalar()) {
    unsigned position = cast<BlockArgument>(value).getArgNumber();
    return map.getInAxis(position) ? Value() : map.getInputs()[position];
  }
  if (result && extent.isScalar())
    if (Value copy = repeat(result))
      return copy;

  std::optional<ExtentSources> sources;
  if (result && !extent.isScalar())
    sources = getExtentSources(result, axis);
  if (sources && sources->formula) {
    SmallVector<Value> sizes;
    for (ExtentRef source : sources->refs) {
      Value size = build(source);
      if (!size)
        return {};
      sizes.push_back(toIndex(size));
    }
    return affine::expandAffineExpr(builder, builder.getLoc(), sources->formula,
                                    /*dimValues=*/{}, sizes);
  }

  if (extent.isScalar() && !value.getType().isIndex())
    return {};
  std::optional<ExtentRef> origin = traceExtent(value, axis, owner);
  return origin ? build(*origin) : Value();
}

Value vmap::buildTracedSize(OpBuilder &builder, MapOp map, Value value,
                            int64_t axis) {
  // A failed attempt leaves nothing behind.
  Block attempt;
  Value size = ExtentRebuilder(map, &attempt).build({value, axis});
  if (!size)
    return {};
  while (!attempt.empty()) {
    Operation *op = &attempt.front();
    op->remove();
    builder.insert(op);
  }
  return getValueOrCreateCastToIndexLike(builder, map.getLoc(),
                                         builder.getIndexType(), size);
}

SmallVector<OpFoldResult> vmap::buildTracedSizes(OpBuilder &builder, MapOp map,
                                                 Value value) {
  SmallVector<OpFoldResult> sizes;
  for (auto [axis, size] : llvm::enumerate(getExampleShape(value.getType()))) {
    OpFoldResult &built = sizes.emplace_back();
    if (ShapedType::isStatic(size))
      built = builder.getIndexAttr(size);
    else if (Value traced = buildTracedSize(builder, map, value, axis))
      built = traced;
  }
  return sizes;
}
