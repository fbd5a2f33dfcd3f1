//===- LookThrough.cpp - Clear the way for fusion -------------------------===//
//
//   %i = concat(%x[:, None], %y[:, None]);  generic { %t[%i[n, 0], %i[n, 1]] }
//     ->  generic ins(%x, %y) { %t[%x, %y] }
//
// Exporters wrap each gather in such changes of layout, and fusion stops at
// them.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/LookThrough.h"

#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::GenericOp;

/// Returns whether `op` computes each element of one result on its own.
static bool isPlain(GenericOp op) {
  return op && op.hasPureTensorSemantics() && op.getNumResults() == 1 &&
         op.getIndexingMapsArray().back().isIdentity() &&
         llvm::none_of(op->getOperandTypes(), [](Type type) {
           auto tensor = dyn_cast<RankedTensorType>(type);
           return tensor && tensor.getEncoding();
         });
}

/// Returns the axes of `wide` that are left in `narrow`, if `groups` only add
/// axes of extent 1.
static std::optional<SmallVector<int64_t>>
findKeptAxes(RankedTensorType wide, ArrayRef<ReassociationIndices> groups) {
  SmallVector<int64_t> kept;
  for (const ReassociationIndices &group : groups) {
    auto others = llvm::filter_to_vector(
        group, [&](int64_t axis) { return wide.getDimSize(axis) != 1; });
    if (others.size() > 1)
      return std::nullopt;
    kept.push_back(others.empty() ? group.front() : others.front());
  }
  return kept;
}

/// Returns `kept` in their places among `rank` axes, and 0 for the others.
static SmallVector<AffineExpr> spread(ArrayRef<AffineExpr> kept,
                                      ArrayRef<int64_t> places, int64_t rank,
                                      MLIRContext *context) {
  SmallVector<AffineExpr> all(rank, getAffineConstantExpr(0, context));
  for (auto [place, expr] : llvm::zip_equal(places, kept))
    all[place] = expr;
  return all;
}

/// generic { tensor.extract %t[index 0, 1] }  ->  generic ins(%t[d0, 1])
static void readAsOperand(GenericOp op, tensor::ExtractOp read) {
  TypedValue<RankedTensorType> tensor = read.getTensor();
  if (op.getRegion().isAncestor(tensor.getParentRegion()) ||
      tensor.getType().getEncoding())
    return;
  Value init = op.getOutputs().front();
  SmallVector<AffineExpr> position;
  for (auto [axis, index] : llvm::enumerate(read.getIndices())) {
    std::optional<int64_t> known = getConstantIntValue(index);
    auto counter = index.getDefiningOp<linalg::IndexOp>();
    if (known && *known >= 0 && *known < tensor.getType().getDimSize(axis))
      position.push_back(getAffineConstantExpr(*known, op.getContext()));
    else if (counter && counter->getParentOp() == op &&
             ValueBoundsConstraintSet::areEqual(
                 {tensor, int64_t(axis)}, {init, int64_t(counter.getDim())})
                 .value_or(false))
      position.push_back(getAffineDimExpr(counter.getDim(), op.getContext()));
    else
      return;
  }
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps.insert(std::prev(maps.end()),
              AffineMap::get(op.getNumLoops(), 0, position, op.getContext()));
  Value element = op.getBody()->insertArgument(op.getNumDpsInputs(),
                                               read.getType(), read.getLoc());
  op.getInputsMutable().append(tensor);
  op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
  IRRewriter(read).replaceOp(read, element);
}

/// Makes `input` and its `map` name the same elements in the tensor that they
/// were laid out from. Returns false if there is none.
static bool stepBack(OpOperand &input, AffineMap &map) {
  MLIRContext *context = map.getContext();
  auto readFrom = [&](Value source, ArrayRef<AffineExpr> position) {
    if (getTensorType(source).getEncoding())
      return false;
    input.set(source);
    map = AffineMap::get(map.getNumDims(), 0, position, context);
    return true;
  };
  Operation *source = input.get().getDefiningOp();
  if (auto expand = dyn_cast_if_present<tensor::ExpandShapeOp>(source)) {
    auto kept =
        findKeptAxes(expand.getResultType(), expand.getReassociationIndices());
    return kept && readFrom(expand.getSrc(),
                            llvm::map_to_vector(*kept, [&](int64_t axis) {
                              return map.getResult(axis);
                            }));
  }
  if (auto concat = dyn_cast_if_present<tensor::ConcatOp>(source)) {
    SmallVector<AffineExpr> position(map.getResults());
    AffineExpr &along = position[concat.getDim()];
    for (Value piece : concat.getInputs()) {
      auto offset = dyn_cast<AffineConstantExpr>(along);
      int64_t extent = getTensorType(piece).getDimSize(concat.getDim());
      if (!offset || ShapedType::isDynamic(extent))
        return false;
      if (offset.getValue() < extent)
        return readFrom(piece, position);
      along = along - extent;
    }
  }
  // A broadcast, which keeps the order of the axes.
  auto view = dyn_cast_if_present<GenericOp>(source);
  if (!isPlain(view) || view.getNumDpsInputs() != 1 ||
      view.getBody()->back().getOperand(0) != view.getBody()->getArgument(0) ||
      !isa<TensorType>(view.getInputs()[0].getType()))
    return false;
  AffineMap own = view.getIndexingMapsArray().front();
  return compressUnusedDims(own).isIdentity() &&
         readFrom(view.getInputs()[0], own.compose(map).getResults());
}

/// collapse_shape (generic : tensor<8x1xf32>)  ->  generic : tensor<8xf32>
static void dropUnitLoops(GenericOp op) {
  auto collapse = op->hasOneUse()
                      ? dyn_cast<tensor::CollapseShapeOp>(*op->user_begin())
                      : nullptr;
  if (!collapse || op.payloadUsesValueFromOperand(op.getDpsInitOperand(0)))
    return;
  auto kept =
      findKeptAxes(collapse.getSrcType(), collapse.getReassociationIndices());
  if (!kept)
    return;

  ImplicitLocOpBuilder builder(op.getLoc(), op);
  AffineMap identity = builder.getMultiDimIdentityMap(kept->size());
  AffineMap loops = AffineMap::get(
      kept->size(), 0,
      spread(identity.getResults(), *kept, op.getNumLoops(), op.getContext()),
      op.getContext());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (AffineMap &map : maps)
    map = map.compose(loops);
  maps.back() = identity;
  Sizes all = getSizes(builder, op.getOutputs().front());
  Value init = tensor::EmptyOp::create(
      builder,
      llvm::map_to_vector(*kept, [&](int64_t axis) { return all[axis]; }),
      collapse.getType().getElementType());
  auto narrow = GenericOp::create(
      builder, collapse.getType(), op.getInputs(),
      castTo(builder, init, collapse.getType()), maps,
      SmallVector(kept->size(), utils::IteratorType::parallel));
  narrow.getRegion().takeBody(op.getRegion());
  narrow.walk([&](linalg::IndexOp index) {
    if (index->getParentOfType<linalg::LinalgOp>() != narrow)
      return;
    if (auto *place = llvm::find(*kept, index.getDim()); place != kept->end())
      return index.setDim(place - kept->begin());
    IRRewriter(index).replaceOpWithNewOp<arith::ConstantIndexOp>(index, 0);
  });
  IRRewriter(collapse).replaceOp(collapse, narrow);
  op.erase();
}

void codegen::lookThroughLayouts(Operation *root) {
  SmallVector<GenericOp> ops;
  root->walk([&](GenericOp op) {
    if (isPlain(op))
      ops.push_back(op);
  });
  for (GenericOp op : ops) {
    for (auto read :
         llvm::make_early_inc_range(op.getBody()->getOps<tensor::ExtractOp>()))
      readAsOperand(op, read);
    SmallVector<AffineMap> maps = op.getIndexingMapsArray();
    for (auto [input, map] : llvm::zip(op.getInputsMutable(), maps))
      while (stepBack(input, map))
        ;
    op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
    dropUnitLoops(op);
  }
  // What is no longer read would keep its operands from fusing.
  for (Region &region : root->getRegions())
    eraseDeadOps(region);
}
