//===- TensorUtils.cpp - Building reshapes and transposes -----------------===//

#include "IR/TensorUtils.h"

#include "IR/BatchTypes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace mlir::vmap;

int64_t vmap::getRank(Value value) {
  return getExampleShape(value.getType()).size();
}

OpFoldResult vmap::getSize(ImplicitLocOpBuilder &builder, Value tensor,
                           int64_t axis) {
  return tensor::getMixedSize(builder, builder.getLoc(), tensor, axis);
}

Sizes vmap::getSizes(ImplicitLocOpBuilder &builder, Value value) {
  Sizes sizes;
  for (int64_t axis : llvm::seq(getRank(value)))
    sizes.push_back(getSize(builder, value, axis));
  return sizes;
}

Value vmap::castTo(ImplicitLocOpBuilder &builder, Value tensor, Type type) {
  if (tensor.getType() == type)
    return tensor;
  return tensor::CastOp::create(builder, type, tensor);
}

Value vmap::createFilled(ImplicitLocOpBuilder &builder,
                         ArrayRef<OpFoldResult> sizes, Value scalar) {
  Value empty = tensor::EmptyOp::create(builder, sizes, scalar.getType());
  return linalg::FillOp::create(builder, scalar, empty).getResult(0);
}

Value vmap::transpose(ImplicitLocOpBuilder &builder, Value tensor,
                      ArrayRef<int64_t> permutation) {
  if (isIdentityPermutation(permutation))
    return tensor;
  if (auto previous = tensor.getDefiningOp<linalg::TransposeOp>()) {
    if (isa<RankedTensorType>(previous.getInput().getType()))
      return castTo(
          builder,
          transpose(builder, previous.getInput(),
                    applyPermutation(previous.getPermutation(), permutation)),
          getTensorType(tensor).clone(
              applyPermutation(getTensorType(tensor).getShape(), permutation)));
  }
  Value empty = tensor::EmptyOp::create(
      builder, applyPermutation(getSizes(builder, tensor), permutation),
      getTensorType(tensor).getElementType());
  if (tensor.getDefiningOp<tensor::EmptyOp>())
    return empty;
  return linalg::TransposeOp::create(builder, tensor, empty, permutation)
      ->getResult(0);
}

Value vmap::moveAxis(ImplicitLocOpBuilder &builder, Value tensor, int64_t from,
                     int64_t to) {
  SmallVector<int64_t> permutation =
      llvm::to_vector(llvm::seq(getRank(tensor)));
  permutation.erase(permutation.begin() + from);
  return transpose(builder, tensor, inserting(permutation, to, from));
}

/// Groups `rank` axes so that each of `unitAxes` goes with the axis after it,
/// or with the last one.
static SmallVector<ReassociationIndices>
groupUnitAxes(int64_t rank, ArrayRef<int64_t> unitAxes) {
  SmallVector<ReassociationIndices> groups;
  ReassociationIndices pending;
  for (int64_t axis : llvm::seq(rank)) {
    pending.push_back(axis);
    if (!llvm::is_contained(unitAxes, axis))
      groups.push_back(std::exchange(pending, {}));
  }
  if (!groups.empty())
    llvm::append_range(groups.back(), pending);
  return groups;
}

/// Groups `rank` axes so that only `count` of them, from `first` on, merge.
static SmallVector<ReassociationIndices> groupRun(int64_t rank, int64_t first,
                                                  int64_t count) {
  return groupUnitAxes(rank,
                       llvm::to_vector(llvm::seq(first, first + count - 1)));
}

static RankedTensorType getTypeWithSizes(Value tensor,
                                         ArrayRef<OpFoldResult> sizes) {
  return getTensorType(tensor).clone(decomposeMixedValues(sizes).first);
}

static Value expand(ImplicitLocOpBuilder &builder, Value tensor,
                    ArrayRef<ReassociationIndices> groups,
                    ArrayRef<OpFoldResult> sizes) {
  RankedTensorType type = getTypeWithSizes(tensor, sizes);
  // An extent must be static before the expansion exactly if it is after.
  tensor = castTo(builder, tensor,
                  tensor::CollapseShapeOp::inferCollapsedType(type, groups));
  return builder.createOrFold<tensor::ExpandShapeOp>(type, tensor, groups,
                                                     sizes);
}

Value vmap::insertUnitAxes(ImplicitLocOpBuilder &builder, Value tensor,
                           ArrayRef<int64_t> axes) {
  if (axes.empty())
    return tensor;
  Sizes sizes = getSizes(builder, tensor);
  for (int64_t axis : llvm::seq<int64_t>(sizes.size() + axes.size()))
    if (llvm::is_contained(axes, axis))
      sizes.insert(sizes.begin() + axis, builder.getIndexAttr(1));
  return expand(builder, tensor, groupUnitAxes(sizes.size(), axes), sizes);
}

Value vmap::dropUnitAxes(ImplicitLocOpBuilder &builder, Value tensor,
                         ArrayRef<int64_t> axes) {
  if (axes.empty())
    return tensor;
  return builder.createOrFold<tensor::CollapseShapeOp>(
      tensor, groupUnitAxes(getRank(tensor), axes));
}

Value vmap::mergeAxes(ImplicitLocOpBuilder &builder, Value tensor,
                      int64_t first, int64_t count) {
  if (count == 1)
    return tensor;
  return builder.createOrFold<tensor::CollapseShapeOp>(
      tensor, groupRun(getRank(tensor), first, count));
}

static Value reshapeDynamically(ImplicitLocOpBuilder &builder, Value tensor,
                                ArrayRef<OpFoldResult> sizes) {
  Value shape = tensor::FromElementsOp::create(
      builder,
      getValueOrCreateConstantIndexOp(builder, builder.getLoc(), sizes));
  return tensor::ReshapeOp::create(builder, getTypeWithSizes(tensor, sizes),
                                   tensor, shape);
}

Value vmap::splitAxis(ImplicitLocOpBuilder &builder, Value tensor, int64_t axis,
                      ArrayRef<OpFoldResult> sizes) {
  Sizes all = getSizes(builder, tensor);
  all.insert(all.erase(all.begin() + axis), sizes.begin(), sizes.end());
  if (sizes.size() == 1)
    return castTo(builder, tensor, getTypeWithSizes(tensor, all));

  // UPSTREAM(expand-by-division): an expand_shape with several dynamic extents,
  // or with one and a 0, has no lowering.
  int64_t numDynamic = llvm::count_if(sizes, llvm::IsaPred<Value>);
  if (numDynamic > 1 || (numDynamic == 1 && llvm::any_of(sizes, isZeroInteger)))
    return reshapeDynamically(builder, tensor, all);
  return expand(builder, tensor, groupRun(all.size(), axis, sizes.size()), all);
}

Value vmap::reshape(ImplicitLocOpBuilder &builder, Value tensor,
                    ArrayRef<OpFoldResult> sizes) {
  RankedTensorType type = getTypeWithSizes(tensor, sizes);
  if (type == tensor.getType() && type.hasStaticShape())
    return tensor;
  int64_t rank = getRank(tensor);
  Value flat = rank == 0 ? insertUnitAxes(builder, tensor, {0})
                         : mergeAxes(builder, tensor, 0, rank);
  if (sizes.empty())
    return dropUnitAxes(builder, castTo(builder, flat, type.clone({1})), {0});
  return splitAxis(builder, flat, 0, sizes);
}

void vmap::eraseDeadOps(Region &region) {
  region.walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}
