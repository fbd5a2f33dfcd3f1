//===- TensorOps.cpp - Tensor ops that upstream cannot lower --------------===//

#include "Conversion/Lowering.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the element of the indexed tensor that goes with `position` in the
/// dense one: the result of a gather, or the source of a scatter. The leading
/// entries of `position` pick a coordinate tuple, and the rest run over a
/// slice.
static Values getIndexedPosition(ImplicitLocOpBuilder &builder,
                                 ValueRange position, Value coordinates,
                                 ArrayRef<int64_t> indexedAxes, int64_t rank) {
  int64_t numLeading = getRank(coordinates) - 1;
  Values inSlice = position.drop_front(numLeading);
  bool isRankReduced = static_cast<int64_t>(inSlice.size()) < rank;
  for (auto [entry, axis] : llvm::enumerate(indexedAxes)) {
    Values at = position.take_front(numLeading);
    at.push_back(arith::ConstantIndexOp::create(builder, entry));
    Value index = tensor::ExtractOp::create(builder, coordinates, at);
    Type type = index.getType();
    // A coordinate is never negative, so a narrow one may use all its bits.
    if (!type.isIndex())
      index =
          arith::IndexCastUIOp::create(builder, builder.getIndexType(), index);
    if (isRankReduced)
      inSlice.insert(inSlice.begin() + axis, index);
    else
      inSlice[axis] = index;
  }
  return inSlice;
}

/// Builds a tensor of `sizes` from each element's position.
static Value generate(ImplicitLocOpBuilder &builder,
                      ArrayRef<OpFoldResult> sizes, Type elementType,
                      function_ref<Value(ValueRange)> getElement) {
  Value empty = tensor::EmptyOp::create(builder, sizes, elementType);
  auto generic = linalg::GenericOp::create(
      builder, empty.getType(), ValueRange(), empty,
      builder.getMultiDimIdentityMap(sizes.size()),
      SmallVector(sizes.size(), utils::IteratorType::parallel));
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&generic.getRegion(), {}, elementType, builder.getLoc());
  Values position;
  for (size_t loop : llvm::seq(sizes.size()))
    position.push_back(linalg::IndexOp::create(builder, loop));
  linalg::YieldOp::create(builder, getElement(position));
  return generic.getResult(0);
}

// tensor.gather %source[%coordinates]
//   =>  linalg.generic { tensor.extract %source[tensor.extract %coordinates] }
static LogicalResult lowerGather(tensor::GatherOp op,
                                 PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  int64_t rank = getRank(op.getSource());
  Sizes sizes = getSizes(builder, op.getIndices());
  sizes.pop_back();
  bool isRankReduced = getRank(op) < static_cast<int64_t>(sizes.size()) + rank;
  for (int64_t axis : llvm::seq(rank)) {
    if (!llvm::is_contained(op.getGatherDims(), axis))
      sizes.push_back(getSize(builder, op.getSource(), axis));
    else if (!isRankReduced)
      sizes.push_back(builder.getIndexAttr(1));
  }
  rewriter.replaceOp(
      op, generate(builder, sizes, op.getType().getElementType(),
                   [&](ValueRange position) {
                     return tensor::ExtractOp::create(
                         builder, op.getSource(),
                         getIndexedPosition(builder, position, op.getIndices(),
                                            op.getGatherDims(), rank));
                   }));
  return success();
}

// tensor.scatter %source into %dest[%coordinates]
//   =>  scf.for ... { tensor.insert (tensor.extract %source) into %dest[...] }
//
// The loops cover the source alone, so the update is in place and costs what is
// written.
static LogicalResult lowerScatter(tensor::ScatterOp op,
                                  PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  ImplicitLocOpBuilder outer(loc, rewriter);
  Values ends = getValueOrCreateConstantIndexOp(
      rewriter, loc, getSizes(outer, op.getSource()));
  Values begins(ends.size(), arith::ConstantIndexOp::create(outer, 0));
  Values steps(ends.size(), arith::ConstantIndexOp::create(outer, 1));
  scf::LoopNest nest = scf::buildLoopNest(
      rewriter, loc, begins, ends, steps, op.getDest(),
      [&](OpBuilder &nested, Location, ValueRange position,
          ValueRange dest) -> scf::ValueVector {
        ImplicitLocOpBuilder builder(loc, nested);
        Value element =
            tensor::ExtractOp::create(builder, op.getSource(), position);
        return {tensor::InsertOp::create(
            builder, element, dest.front(),
            getIndexedPosition(builder, position, op.getIndices(),
                               op.getScatterDims(), getRank(op.getDest())))};
      });
  rewriter.replaceOp(op, nest.results);
  return success();
}

// tensor.bitcast %x  =>  linalg.generic { arith.bitcast }
static LogicalResult lowerBitcast(tensor::BitcastOp op,
                                  PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type || !isa<RankedTensorType>(op.getSource().getType()))
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);

  // arith takes signless integers only, and LLVM will not see the difference.
  auto retype = [&](Value value, Type type) -> Value {
    if (value.getType() == type)
      return value;
    return UnrealizedConversionCastOp::create(builder, type, value)
        .getResult(0);
  };
  auto getSignless = [&](Type type) -> Type {
    return type.isInteger()
               ? builder.getIntegerType(type.getIntOrFloatBitWidth())
               : type;
  };
  Type elementType = type.getElementType();
  Value result = generate(
      builder, getSizes(builder, op.getSource()), elementType,
      [&](ValueRange position) {
        Value x = tensor::ExtractOp::create(builder, op.getSource(), position);
        return retype(
            builder.createOrFold<arith::BitcastOp>(
                getSignless(elementType), retype(x, getSignless(x.getType()))),
            elementType);
      });
  rewriter.replaceOp(op, castTo(builder, result, type));
  return success();
}

// arith.xori %x, %y : tensor<?xi32>  =>  linalg.map { arith.xori }
//
// UPSTREAM(fold-of-dynamic-tensor): `x ^ x` and `x < x` fold to constants,
// which cannot have a dynamic shape.
template <typename OpT>
static LogicalResult lowerIfDynamic(OpT op, PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getType());
  if (!type || type.hasStaticShape())
    return failure();
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  Value init = tensor::EmptyOp::create(builder, getSizes(builder, op.getLhs()),
                                       type.getElementType());
  auto map = linalg::MapOp::create(
      builder, op->getOperands(), init,
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        Operation *scalar = body.clone(*op);
        scalar->setOperands(elements.take_front(2));
        scalar->getResult(0).setType(type.getElementType());
        linalg::YieldOp::create(body, loc, scalar->getResults());
      });
  rewriter.replaceOp(op, map);
  return success();
}

void vmap::populateTensorLowerings(RewritePatternSet &patterns) {
  patterns.add(lowerGather)
      .add(lowerScatter)
      .add(lowerBitcast)
      .add(lowerIfDynamic<arith::CmpIOp>)
      .add(lowerIfDynamic<arith::XOrIOp>);
}
