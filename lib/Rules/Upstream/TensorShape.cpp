//===- TensorShape.cpp - Rules that build and reshape tensors -------------===//

#include "IR/BatchTypes.h"
#include "Rules/Explanation.h"
#include "Rules/Upstream/Payload.h"
#include "Rules/Upstream/Upstream.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

static LogicalResult replaceWithExample(Batcher &batcher, Operation *op,
                                        Value example) {
  batcher.getRewriter().replaceOp(
      op, castTo(batcher, example, op->getResult(0).getType()));
  return success();
}

// tensor.dim %x, 0  =>  tensor.dim %xs, 1
static LogicalResult batchDim(tensor::DimOp op, Batcher &batcher) {
  if (!isa<RankedTensorType>(op.getSource().getType()))
    return failure();
  Value source = op.getSource();
  std::optional<int64_t> index = op.getConstantIndex();
  if (!index || *index < 0 || *index >= getRank(source)) {
    Value extents = tensor::FromElementsOp::create(
        batcher, RankedTensorType::get(getRank(source), op.getType()),
        getValueOrCreateConstantIndexOp(batcher, op.getLoc(),
                                        getSizes(batcher, source)));
    return replaceWithExample(
        batcher, op,
        tensor::ExtractOp::create(batcher, extents, op.getIndex()));
  }
  auto [batched, axis] = getBatched(source);
  return replaceWithExample(
      batcher, op,
      batcher.createOrFold<tensor::DimOp>(batched, shiftAxis(*index, *axis)));
}

// tensor.rank %x : tensor<2x3xf32>  =>  arith.constant 2
static LogicalResult batchRank(tensor::RankOp op, Batcher &batcher) {
  return replaceWithExample(
      batcher, op,
      arith::ConstantIndexOp::create(batcher, getRank(op.getTensor())));
}

/// For an op whose result holds what its first operand does.
static LogicalResult forwardFirstOperand(Operation *op, Batcher &batcher) {
  if (op->getNumResults() != 1 ||
      !isa<RankedTensorType>(op->getOperand(0).getType()))
    return failure();
  return batcher.replace(getBatched(op->getOperand(0)));
}

/// Gives the batch a group of its own, at `position` among `groups`.
static SmallVector<ReassociationIndices>
addBatchGroup(SmallVector<ReassociationIndices, 4> groups, int64_t position,
              int64_t expandedAxis) {
  for (ReassociationIndices &group : groups)
    for (int64_t &axis : group)
      axis = shiftAxis(axis, expandedAxis);
  return inserting(groups, position, ReassociationIndices{expandedAxis});
}

/// Returns where group `position` starts among the `rank` expanded axes.
static int64_t getGroupStart(ArrayRef<ReassociationIndices> groups,
                             size_t position, int64_t rank) {
  return position < groups.size() ? groups[position].front() : rank;
}

static SmallVector<int64_t> getAxesAfterBatch(Value example) {
  return llvm::to_vector(llvm::seq<int64_t>(1, getRank(example) + 1));
}

// tensor.collapse_shape %x [[0, 1]]  =>  tensor.collapse_shape %xs [[0], [1,
// 2]]
static LogicalResult batchCollapse(tensor::CollapseShapeOp op,
                                   Batcher &batcher) {
  Value source = op.getSrc();
  auto groups = op.getReassociationIndices();
  if (groups.empty()) {
    Value units = batcher.moveTo(source, 0);
    return batcher.replace(mergeAxes(batcher, units, 0, getRank(units)), 0);
  }
  // A batch axis inside a group moves in front of it.
  int64_t from = *getBatched(source).axis;
  int64_t position = llvm::count_if(groups, [&](ReassociationIndicesRef group) {
    return group.back() < from;
  });
  int64_t axis = getGroupStart(groups, position, getRank(source));
  return batcher.replace(
      batcher.createOrFold<tensor::CollapseShapeOp>(
          batcher.moveTo(source, axis), addBatchGroup(groups, position, axis)),
      position);
}

// tensor.expand_shape %x [[0, 1]]  =>  tensor.expand_shape %xs [[0], [1, 2]]
static LogicalResult batchExpand(tensor::ExpandShapeOp op, Batcher &batcher) {
  if (anyMapped(op.getOutputShape()))
    return batcher.decline(kMappedSize);
  auto [source, position] = getBatched(op.getSrc());
  auto groups = op.getReassociationIndices();
  if (groups.empty())
    return batcher.replace(
        insertUnitAxes(batcher, source, getAxesAfterBatch(op)), 0);
  int64_t axis = getGroupStart(groups, *position, getRank(op));
  return batcher.replace(
      batcher.createOrFold<tensor::ExpandShapeOp>(
          getBatchedType(op.getType(), axis, getStaticBatchSize(batcher)),
          source, addBatchGroup(groups, *position, axis),
          inserting(op.getMixedOutputShape(), axis, batcher.getBatchSize())),
      axis);
}

// tensor.reshape %x(%shape)  =>  expand_shape(collapse_shape %xs)
static LogicalResult batchReshape(tensor::ReshapeOp op, Batcher &batcher) {
  auto type = cast<RankedTensorType>(op.getType());
  if (!isa<RankedTensorType>(op.getSource().getType()))
    return batcher.decline("its source has no rank");
  if (isMapped(op.getShape()) && !type.hasStaticShape())
    return batcher.decline(kMappedSize);
  Sizes sizes;
  for (auto [axis, extent] : llvm::enumerate(type.getShape())) {
    if (ShapedType::isStatic(extent)) {
      sizes.push_back(batcher.getIndexAttr(extent));
      continue;
    }
    Value entry = batcher.createOrFold<tensor::ExtractOp>(
        op.getShape(),
        arith::ConstantIndexOp::create(batcher, axis).getResult());
    sizes.push_back(getValueOrCreateCastToIndexLike(
        batcher, op.getLoc(), batcher.getIndexType(), entry));
  }

  // In front or at the end, the batch is out of the way.
  int64_t rank = getRank(op.getSource());
  bool isLast = rank > 0 && getBatched(op.getSource()).axis == rank;
  int64_t first = isLast ? 0 : 1;
  Value flat = batcher.moveTo(op.getSource(), isLast ? rank : 0);
  flat = rank == 0 ? insertUnitAxes(batcher, flat, 1)
                   : mergeAxes(batcher, flat, first, rank);
  if (sizes.empty())
    return batcher.replace(mergeAxes(batcher, flat, 0), 0);
  return batcher.replace(splitAxis(batcher, flat, first, sizes),
                         isLast ? type.getRank() : 0);
}

// tensor.concat dim(0) %x, %shared  =>  tensor.concat dim(1) %xs, broadcast
static LogicalResult batchConcat(tensor::ConcatOp op, Batcher &batcher) {
  int64_t axis = Batcher::getPreferredAxis(op.getInputs());
  SmallVector<Value> inputs;
  for (Value input : op.getInputs())
    inputs.push_back(batcher.moveTo(input, axis));
  Value joined =
      tensor::ConcatOp::create(batcher, shiftAxis(op.getDim(), axis), inputs);
  return batcher.replace(joined, axis);
}

// tensor.from_elements %x, %y  =>  tensor.concat dim(0) [1,B], [1,B]
//
// With the batch last, each element is copied as one contiguous row.
static LogicalResult batchFromElements(tensor::FromElementsOp op,
                                       Batcher &batcher) {
  int64_t rank = getRank(op);
  if (rank == 0)
    return batcher.replace(getBatched(op.getElements().front()));
  SmallVector<Value> rows;
  for (Value element : op.getElements())
    rows.push_back(insertUnitAxes(batcher, batcher.moveTo(element, 0), 0));
  Value matrix = batcher.createOrFold<tensor::ConcatOp>(/*dim=*/0, rows);
  return batcher.replace(splitAxis(batcher, matrix, 0, getSizes(batcher, op)),
                         rank);
}

/// Builds the ops of `body` for the element at `position`.
static Value inlineElement(OpBuilder &builder, Region &body,
                           ValueRange position) {
  IRMapping mapping;
  mapping.map(body.getArguments(), position);
  for (Operation &op : body.front().without_terminator())
    builder.clone(op, mapping);
  return mapping.lookupOrDefault(body.front().back().getOperand(0));
}

/// Replaces `op`, which has a static shape or shared `dynamicSizes`, with a
/// linalg.generic.
static LogicalResult replaceWithGenerated(Batcher &batcher, Operation *op,
                                          ValueRange dynamicSizes,
                                          ElementFn getElement) {
  if (anyMapped(dynamicSizes))
    return batcher.decline(kMappedSize);
  if (llvm::any_of(op->getRegions(), findUnbindableUser))
    return batcher.decline("its body needs more than single elements");
  RankedTensorType type = getTensorType(op->getResult(0));
  return batcher.replace(
      generateBatch(batcher,
                    getMixedValues(type.getShape(), dynamicSizes, batcher),
                    type.getElementType(), getElement),
      0);
}

// tensor.splat %x  =>  linalg.generic ins(%xs[b]) outs([B,...])
static LogicalResult batchSplat(tensor::SplatOp op, Batcher &batcher) {
  return replaceWithGenerated(
      batcher, op, op.getDynamicSizes(),
      [&](OpBuilder &, Value, ValueRange) { return op.getInput(); });
}

// tensor.generate { %x }  =>  linalg.generic ins(%xs[b]) outs([B,...])
static LogicalResult batchGenerate(tensor::GenerateOp op, Batcher &batcher) {
  return replaceWithGenerated(
      batcher, op, op.getDynamicExtents(),
      [&](OpBuilder &builder, Value, ValueRange position) {
        return inlineElement(builder, op.getBody(), position);
      });
}

// tensor.pad %x low[%mapped]  =>  linalg.generic { inside ? %x[i - low] : pad }
static LogicalResult batchPadByElement(tensor::PadOp op, Batcher &batcher) {
  if (findUnbindableUser(op.getRegion()))
    return batcher.decline("its body needs more than single elements");
  Sizes low = op.getMixedLowPad(), high = op.getMixedHighPad();
  auto isMappedSize = [](OpFoldResult size) {
    return isa<Value>(size) && isMapped(cast<Value>(size));
  };
  for (auto [extent, before, after] :
       llvm::zip_equal(op.getType().getShape(), low, high))
    if (ShapedType::isDynamic(extent) &&
        (isMappedSize(before) || isMappedSize(after)))
      return batcher.decline(kMappedSize);

  auto toValues = [&](ArrayRef<OpFoldResult> sizes) {
    return getValueOrCreateConstantIndexOp(batcher, op.getLoc(), sizes);
  };
  SmallVector<Value> starts = toValues(low), margins = toValues(high);
  SmallVector<Value> extents = toValues(getSizes(batcher, op.getSource()));
  SmallVector<Value> dynamicSizes;
  for (int64_t axis : llvm::seq(getRank(op)))
    if (op.getType().isDynamicDim(axis))
      dynamicSizes.push_back(arith::AddIOp::create(
          batcher, arith::AddIOp::create(batcher, starts[axis], extents[axis]),
          margins[axis]));

  auto getElement = [&](ImplicitLocOpBuilder &builder, Value,
                        ValueRange position) {
    SmallVector<Value> inSource;
    Value isInside = arith::ConstantIntOp::create(builder, 1, /*width=*/1);
    for (auto [index, start, extent] : llvm::zip(position, starts, extents)) {
      inSource.push_back(arith::SubIOp::create(builder, index, start));
      isInside = arith::AndIOp::create(
          builder, isInside,
          arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                inSource.back(), extent));
    }
    auto read = [&](OpBuilder &nested, Location loc) {
      Value element =
          tensor::ExtractOp::create(nested, loc, op.getSource(), inSource);
      scf::YieldOp::create(nested, loc, element);
    };
    auto pad = [&](OpBuilder &nested, Location loc) {
      scf::YieldOp::create(nested, loc,
                           inlineElement(nested, op.getRegion(), position));
    };
    return scf::IfOp::create(builder, isInside, read, pad).getResult(0);
  };
  return replaceWithGenerated(batcher, op, dynamicSizes, getElement);
}

// tensor.pad %x low[1] high[2]  =>  tensor.pad %xs low[0, 1] high[0, 2]
static LogicalResult batchPad(tensor::PadOp op, Batcher &batcher) {
  llvm::SetVector<Value> captured;
  getUsedValuesDefinedAbove(op.getRegion(), captured);
  if (anyMapped(captured.getArrayRef()) || anyMapped(op.getLow()) ||
      anyMapped(op.getHigh()) || findUnbindableUser(op.getRegion()))
    return batchPadByElement(op, batcher);

  auto [source, axis] = getBatched(op.getSource());
  OpFoldResult none = batcher.getIndexAttr(0);
  auto padded = tensor::PadOp::create(
      batcher, getBatchedType(op.getType(), *axis, getStaticBatchSize(batcher)),
      source, inserting(op.getMixedLowPad(), *axis, none),
      inserting(op.getMixedHighPad(), *axis, none), op.getNofold());
  padded.getRegion().takeBody(op.getRegion());
  padded.getBody()->insertArgument(*axis, batcher.getIndexType(), op.getLoc());
  return batcher.replace(padded.getResult(), *axis);
}

void vmap::populateTensorShapeRules(RewritePatternSet &patterns) {
  addRule<tensor::CastOp, bufferization::AllocTensorOp,
          bufferization::MaterializeInDestinationOp>(patterns,
                                                     forwardFirstOperand);
  addRule(patterns, batchDim);
  addRule(patterns, batchRank);
  addRule(patterns, batchCollapse);
  addRule(patterns, batchExpand);
  addRule(patterns, batchReshape);
  addRule(patterns, batchConcat);
  addRule(patterns, batchFromElements);
  addRule(patterns, batchSplat);
  addRule(patterns, batchGenerate);
  addRule(patterns, batchPad);
}
