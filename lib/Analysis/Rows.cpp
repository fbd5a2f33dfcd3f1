//===- Rows.cpp - Work that treats the rows of a tensor alike -------------===//

#include "Analysis/Rows.h"

#include "Analysis/BatchOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;

using LengthFn = function_ref<Value(Value)>;

std::optional<ExtentRef>
vmap::traceLength(ExtentRef extent, function_ref<bool(ExtentRef)> isKnown) {
  while (!isKnown(extent)) {
    Operation *op = extent.value.getDefiningOp();
    std::optional<ExtentRef> origin =
        op ? traceExtent(extent.value, extent.axis, op) : std::nullopt;
    if (!origin)
      return std::nullopt;
    extent = *origin;
  }
  return extent;
}

/// One parallel loop has to run over the rows, and to do nothing else.
static bool isRowWiseNest(linalg::LinalgOp op, LengthFn getLength) {
  auto rows = dyn_cast<AffineDimExpr>(
      op.getMatchingIndexingMap(op.getDpsInitOperand(0)).getResult(0));
  if (!rows || !linalg::isParallelIterator(
                   op.getIteratorTypesArray()[rows.getPosition()]))
    return false;
  for (OpOperand &operand : op->getOpOperands()) {
    ArrayRef<AffineExpr> indices =
        op.getMatchingIndexingMap(&operand).getResults();
    if (getLength(operand.get())) {
      if (indices.empty() || indices.consume_front() != rows)
        return false;
    }
    if (llvm::any_of(indices, [&](AffineExpr index) {
          return index.isFunctionOfDim(rows.getPosition());
        }))
      return false;
  }
  return !op->walk([&](linalg::IndexOp index) {
              return WalkResult(failure(index.getDim() == rows.getPosition()));
            }).wasInterrupted();
}

/// Its examples have to be the rows, and to know nothing of each other.
static bool isRowWiseMap(MapOp map, LengthFn getLength) {
  for (auto [position, input] : llvm::enumerate(map.getInputs()))
    if (map.getInAxis(position) !=
        (getLength(input) ? BatchAxis(0) : std::nullopt))
      return false;
  for (unsigned position : llvm::seq(map.getNumResults()))
    if (map.getOutAxis(position) != 0)
      return false;
  return !map.walk([&](Operation *op) {
               MapOp owner = isBatchOp(op) ? getOwningMap(op) : MapOp();
               return WalkResult(failure(owner && owner->isAncestor(map)));
             })
              .wasInterrupted();
}

bool vmap::isRowWise(Operation *op, LengthFn getLength) {
  auto isRows = [&](Value value) {
    return isa<TensorType>(value.getType()) && getLength(value);
  };
  // Scalars are shared, and tensors have rows.
  auto isPlain = [&](Value value) {
    return isa<TensorType>(value.getType()) == bool(getLength(value));
  };
  auto keepsRows = [&](Value source) {
    return getLength(source) == getLength(op->getResult(0));
  };
  if (op->getNumResults() == 0 || !llvm::all_of(op->getResults(), isRows))
    return false;

  // An op that takes sizes has a length only where its result has rows.
  return TypeSwitch<Operation *, bool>(op)
      .Case(
          [&](linalg::LinalgOp nest) { return isRowWiseNest(nest, getLength); })
      .Case([&](MapOp map) { return isRowWiseMap(map, getLength); })
      .Case([&](linalg::SoftmaxOp softmax) {
        return softmax.getDimension() != 0 && isRows(softmax.getInput());
      })
      .Case<tensor::EmptyOp>([](auto) { return true; })
      .Case([&](tensor::SplatOp splat) { return isPlain(splat.getInput()); })
      .Case<tensor::CastOp, tensor::BitcastOp, tensor::CollapseShapeOp,
            tensor::ExpandShapeOp>(
          [&](auto) { return keepsRows(op->getOperand(0)); })
      .Case([&](tensor::ExtractSliceOp slice) {
        return keepsRows(slice.getSource()) && !slice.getDroppedDims()[0] &&
               isZeroInteger(slice.getMixedOffsets().front()) &&
               isOneInteger(slice.getMixedStrides().front()) &&
               llvm::all_of(slice.getOffsets(), isPlain) &&
               llvm::all_of(slice.getStrides(), isPlain);
      })
      .Case([&](tensor::ConcatOp concat) {
        return concat.getDim() != 0 && llvm::all_of(concat.getInputs(), isRows);
      })
      .Default([&](auto) {
        return OpTrait::hasElementwiseMappableTraits(op) &&
               llvm::all_of(op->getOperands(), isPlain);
      });
}
