//===- ShapeInference.cpp - Symbolic shapes of primitives -----------------===//

#include "VmapDialect/IR/ShapeInference.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

int64_t vmap::getStaticExtent(Extent extent) {
  auto constant = dyn_cast<AffineConstantExpr>(extent);
  return constant ? constant.getValue() : ShapedType::kDynamic;
}

RankedTensorType SymbolicTensor::getType() const {
  return RankedTensorType::get(llvm::map_to_vector(shape, getStaticExtent),
                               elementType);
}

static bool areStatic(Extent lhs, Extent rhs) {
  return isa<AffineConstantExpr>(lhs) && isa<AffineConstantExpr>(rhs);
}

/// Returns a shape as in "[2, ?, 3]".
static std::string toString(ArrayRef<Extent> shape) {
  auto extents = llvm::map_range(shape, [](Extent extent) {
    int64_t value = getStaticExtent(extent);
    return ShapedType::isDynamic(value) ? "?" : std::to_string(value);
  });
  return "[" + llvm::join(llvm::to_vector(extents), ", ") + "]";
}

ShapeInference::ShapeInference(MLIRContext *context, TypeRange operandTypes,
                               ErrorEmitter emitError)
    : context(context), errorEmitter(std::move(emitError)) {
  for (auto [position, type] : llvm::enumerate(operandTypes)) {
    auto tensor = cast<RankedTensorType>(type);
    Shape shape;
    for (auto [axis, extent] : llvm::enumerate(tensor.getShape()))
      shape.push_back(ShapedType::isStatic(extent)
                          ? getConstant(extent)
                          : addSymbol({static_cast<int64_t>(position),
                                       static_cast<int64_t>(axis)}));
    operands.push_back({shape, tensor.getElementType()});
  }
}

Extent ShapeInference::addSymbol(Symbol symbol) {
  symbols.push_back(symbol);
  return getAffineSymbolExpr(symbols.size() - 1, context);
}

Extent ShapeInference::getConstant(int64_t value) const {
  return getAffineConstantExpr(value, context);
}

Extent ShapeInference::getUnknown() { return addSymbol({-1, 0}); }

LogicalResult ShapeInference::peelBatchAxes(int64_t batchRank) {
  if (batchRank < 0)
    return emitError() << "batch_rank must not be negative";
  SmallVector<SymbolicTensor> batches;
  for (SymbolicTensor &operand : operands) {
    if (failed(requireMinRank(operand, batchRank,
                              "with this batch_rank, each operand")))
      return failure();
    Extent *end = operand.shape.begin() + batchRank;
    batches.push_back({Shape(operand.shape.begin(), end), operand.elementType});
    operand.shape.erase(operand.shape.begin(), end);
  }
  FailureOr<Shape> shape = broadcast(batches);
  if (failed(shape))
    return failure();
  batchShape = *shape;
  return success();
}

Extent ShapeInference::getDataDependent() {
  return addSymbol({-1, 0, /*isDataDependent=*/true});
}

LogicalResult ShapeInference::requireRank(const SymbolicTensor &tensor,
                                          int64_t rank, const Twine &name) {
  if (tensor.getRank() == rank)
    return success();
  return emitError() << name << " must have rank " << rank << ", but has shape "
                     << toString(tensor.shape);
}

LogicalResult ShapeInference::requireMinRank(const SymbolicTensor &tensor,
                                             int64_t rank, const Twine &name) {
  if (tensor.getRank() >= rank)
    return success();
  return emitError() << name << " must have rank " << rank
                     << " or more, but has shape " << toString(tensor.shape);
}

LogicalResult ShapeInference::requireAxis(int64_t axis, int64_t rank,
                                          const Twine &name) {
  if (axis >= -rank && axis < rank)
    return success();
  return emitError() << name << " " << axis << " is out of range for rank "
                     << rank;
}

LogicalResult ShapeInference::requireEqual(Extent lhs, Extent rhs,
                                           const Twine &rule) {
  if (lhs == rhs)
    return success();
  if (areStatic(lhs, rhs))
    return emitError() << rule << " (" << getStaticExtent(lhs) << " is not "
                       << getStaticExtent(rhs) << ")";
  runtimeChecks.push_back({lhs, rhs, /*isEquality=*/true, rule.str()});
  return success();
}

LogicalResult ShapeInference::requireAtLeast(Extent lhs, Extent rhs,
                                             const Twine &rule) {
  if (!areStatic(lhs, rhs))
    runtimeChecks.push_back({lhs, rhs, /*isEquality=*/false, rule.str()});
  else if (getStaticExtent(lhs) < getStaticExtent(rhs))
    return emitError() << rule << " (" << getStaticExtent(lhs)
                       << " is less than " << getStaticExtent(rhs) << ")";
  return success();
}

LogicalResult ShapeInference::requireShape(const SymbolicTensor &tensor,
                                           ArrayRef<Extent> shape,
                                           const Twine &name) {
  auto mayEqual = [](Extent lhs, Extent rhs) {
    return lhs == rhs || !areStatic(lhs, rhs);
  };
  if (!llvm::all_of_zip(tensor.shape, shape, mayEqual))
    return emitError() << name << " must have shape " << toString(shape)
                       << ", but has " << toString(tensor.shape);
  for (auto [axis, actual, expected] : llvm::enumerate(tensor.shape, shape))
    (void)requireEqual(actual, expected,
                       name + " has the wrong extent on axis " + Twine(axis));
  return success();
}

LogicalResult ShapeInference::requireBroadcastsTo(const SymbolicTensor &tensor,
                                                  ArrayRef<Extent> shape,
                                                  const Twine &name) {
  auto refuse = [&] {
    return emitError() << name << " of shape " << toString(tensor.shape)
                       << " does not broadcast to " << toString(shape);
  };
  if (tensor.shape.size() > shape.size())
    return refuse();
  for (auto [actual, expected] :
       llvm::zip(tensor.shape, shape.take_back(tensor.getRank()))) {
    if (actual == 1 || actual == expected)
      continue;
    if (areStatic(actual, expected))
      return refuse();
    (void)requireEqual(actual, expected,
                       name + " has an extent that differs from the others; "
                              "a dynamic extent does not stretch");
  }
  return success();
}

FailureOr<Shape> ShapeInference::broadcast(ArrayRef<SymbolicTensor> tensors) {
  Shape shape;
  for (const SymbolicTensor &tensor : tensors) {
    if (tensor.shape.size() > shape.size())
      shape.insert(shape.begin(), tensor.getRank() - shape.size(),
                   getConstant(1));
    // A static extent says more than a dynamic one.
    for (auto [extent, common] :
         llvm::zip(llvm::reverse(tensor.shape), llvm::reverse(shape)))
      if (common == 1 || (extent != 1 && isa<AffineConstantExpr>(extent) &&
                          !isa<AffineConstantExpr>(common)))
        common = extent;
  }
  for (const SymbolicTensor &tensor : tensors)
    if (failed(requireBroadcastsTo(tensor, shape, "an operand")))
      return failure();
  return shape;
}

LogicalResult ShapeInference::addResult(ArrayRef<Extent> shape,
                                        Type elementType) {
  for (Extent extent : shape)
    if (isa<AffineConstantExpr>(extent) && getStaticExtent(extent) < 0)
      return emitError() << "would have a result with a negative extent: "
                         << toString(shape);
  results.push_back({batchShape, elementType});
  llvm::append_range(results.back().shape, shape);
  return success();
}

LogicalResult ShapeInference::addResult(const SymbolicTensor &like) {
  return addResult(like.shape, like.elementType);
}

LogicalResult ShapeInference::addElementwiseResult(Type elementType) {
  FailureOr<Shape> shape = broadcast(operands);
  if (failed(shape))
    return failure();
  return addResult(*shape,
                   elementType ? elementType : operands.front().elementType);
}

OpFoldResult ShapeInference::reify(OpBuilder &builder, Location loc,
                                   ValueRange values, Extent extent) const {
  SmallVector<OpFoldResult> sizes(symbols.size(), builder.getIndexAttr(0));
  for (auto [position, symbol] : llvm::enumerate(symbols)) {
    if (!extent.isFunctionOfSymbol(position))
      continue;
    if (symbol.operand < 0)
      return {};
    sizes[position] = builder.createOrFold<tensor::DimOp>(
        loc, values[symbol.operand], symbol.axis);
  }
  if (auto symbol = dyn_cast<AffineSymbolExpr>(extent))
    return sizes[symbol.getPosition()];
  if (auto constant = dyn_cast<AffineConstantExpr>(extent))
    return builder.getIndexAttr(constant.getValue());
  // An extent that is dynamic in the type stays a value, even if it folds.
  return builder.createOrFold<affine::AffineApplyOp>(
      loc, AffineMap::get(0, sizes.size(), extent),
      getValueOrCreateConstantIndexOp(builder, loc, sizes));
}
