//===- Pointwise.cpp - Rules for scalar and elementwise ops ---------------===//
//
// These serve arith, math, complex, index and affine.apply, and likewise any
// other dialect's ops that have the same traits.
//
//===----------------------------------------------------------------------===//

#include "IR/BatchTypes.h"
#include "Rules/Upstream/Payload.h"
#include "Rules/Upstream/Upstream.h"

using namespace mlir;
using namespace mlir::vmap;

/// Builds `op` again with other operands and result types.
static ResultRange cloneAs(OpBuilder &builder, Operation *op,
                           ValueRange operands,
                           function_ref<Type(Type)> getResultType) {
  Operation *copy = builder.clone(*op);
  copy->setOperands(operands);
  for (Value result : copy->getResults())
    result.setType(getResultType(result.getType()));
  return copy->getResults();
}

// arith.addf %x, %y : tensor<3xf32>  =>  arith.addf %xs, %ys : tensor<Bx3xf32>
static LogicalResult batchAsSameOp(Operation *op, Batcher &batcher,
                                   int64_t axis) {
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [](Value value) { return getBatched(value).value; });
  return batcher.replace(cloneAs(batcher, op, operands,
                                 [&](Type type) {
                                   return getBatchedType(
                                       type, axis, getStaticBatchSize(batcher));
                                 }),
                         axis);
}

// arith.addf %x, %shared  =>  linalg.generic ins(%xs, %shared) { arith.addf }
//
// The indexing maps take the place of broadcasts and transposes.
static LogicalResult batchAsGeneric(Operation *op, Batcher &batcher) {
  SmallVector<Value> tensors;
  if (isa<TensorType>(op->getResult(0).getType()))
    tensors = llvm::filter_to_vector(op->getOperands(), [](Value operand) {
      return isa<TensorType>(operand.getType());
    });
  int64_t axis = Batcher::getPreferredAxis(tensors);
  Sizes sizes = getBatchedSizes(
      batcher, tensors.empty() ? op->getResult(0) : tensors.front(), axis);

  AffineMap shared =
      batcher.getMultiDimIdentityMap(sizes.size()).dropResult(axis);
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
  for (Value tensor : tensors) {
    auto [value, from] = getBatched(tensor);
    inputs.push_back(value);
    maps.push_back(
        from ? shared.insertResult(batcher.getAffineDimExpr(axis), *from)
             : shared);
  }

  auto getElementType = [](Type type) { return getElementTypeOrSelf(type); };
  auto buildBody = [&](ImplicitLocOpBuilder &builder, ValueRange elements) {
    IRMapping mapping;
    mapping.map(tensors, elements);
    SmallVector<Value> operands =
        llvm::map_to_vector(op->getOperands(), [&](Value operand) {
          return mapping.lookupOrDefault(operand);
        });
    return SmallVector<Value>(cloneAs(builder, op, operands, getElementType));
  };
  return batcher.replace(
      buildParallel(batcher, sizes, axis,
                    llvm::map_to_vector(op->getResultTypes(), getElementType),
                    inputs, maps, buildBody),
      axis);
}

/// Returns whether `op` can run in a linalg body as it is. It writes no memory,
/// since a map that does is never expanded.
static bool isScalarOp(Operation *op) {
  if (!isa<MemoryEffectOpInterface>(op) ||
      !llvm::all_of(op->getResultTypes(), isScalarType))
    return false;
  return isa<tensor::ExtractOp>(op) ||
         llvm::all_of(op->getOperands(), [](Value operand) {
           return !isMapped(operand) || isScalarType(operand.getType());
         });
}

static LogicalResult batchPointwise(Operation *op, Batcher &batcher) {
  if (op->getNumRegions() != 0 || op->getNumResults() == 0)
    return failure();
  bool isMappable = OpTrait::hasElementwiseMappableTraits(op);
  if (!isMappable && !isScalarOp(op))
    return failure();

  BatchAxis axis = getCommonAxis(op->getOperands());
  if (isMappable && axis &&
      llvm::all_equal(llvm::map_range(op->getOperands(), getRank)))
    return batchAsSameOp(op, batcher, *axis);
  return batchAsGeneric(op, batcher);
}

// unrealized_conversion_cast %x : tensor<3xui8> to tensor<3xi8>
//   =>  unrealized_conversion_cast %xs : tensor<Bx3xui8> to tensor<Bx3xi8>
//
// TOSA's conversions leave these around unsigned tensors.
static LogicalResult batchConversionCast(UnrealizedConversionCastOp op,
                                         Batcher &batcher) {
  if (op.getNumOperands() != 1 || op.getNumResults() != 1)
    return failure();
  auto from = dyn_cast<RankedTensorType>(op.getOperand(0).getType());
  auto to = dyn_cast<RankedTensorType>(op.getType(0));
  if (!from || !to || from.getShape() != to.getShape())
    return failure();
  return batchAsSameOp(op, batcher, *getBatched(op.getOperand(0)).axis);
}

/// For a cast that gives the same bits another type.
static LogicalResult batchBitcast(Operation *op, Batcher &batcher) {
  Value source = op->getOperand(0);
  if (!isa<TensorType>(source.getType()))
    return failure();
  return batchAsSameOp(op, batcher, *getBatched(source).axis);
}

void vmap::populatePointwiseRules(RewritePatternSet &patterns) {
  addRule(patterns, /*name=*/"", batchPointwise, kGeneralBenefit);
  addRule(patterns, batchConversionCast);
  addRule<tensor::BitcastOp>(patterns, batchBitcast);
  addRule(patterns, "quant.scast", batchBitcast);
}
