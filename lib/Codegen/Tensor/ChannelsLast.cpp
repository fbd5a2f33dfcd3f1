//===- ChannelsLast.cpp - The layout of images ----------------------------===//
//
//   conv_nchw (relu (conv_nchw %x, %v)), %w
//     ->  transpose (conv_nhwc (relu (conv_nhwc (transpose %x), %vT)), %wT)
//
// With the pixels last, the matrix kernel has to pack each image, once for each
// place in the window. With the channels last it reads the image where that
// lies, and packs only the filter.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Tensor/ChannelsLast.h"

#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Tensor/Placement.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using linalg::LinalgOp;

/// Returns `items` with the one at `position` last.
template <typename Range>
static auto moveLast(const Range &items, int64_t position) {
  auto moved = llvm::to_vector(items);
  std::rotate(&moved[position], &moved[position] + 1, moved.end());
  return moved;
}

/// Returns `tensor` with `axis` last.
static Value turn(ImplicitLocOpBuilder &builder, Value tensor, int64_t axis) {
  if (auto fill = tensor.getDefiningOp<linalg::FillOp>();
      fill && fill.value().getType() == getElementTypeOrSelf(tensor))
    return createFilled(builder,
                        moveLast(getSizes(builder, fill.output()), axis),
                        fill.value());
  return moveAxis(builder, tensor, axis, getRank(tensor) - 1);
}

/// Returns the axis of `operand` that `loop` alone indexes.
static std::optional<unsigned> findAxis(OpOperand &operand, unsigned loop) {
  auto op = cast<LinalgOp>(operand.getOwner());
  return op.getMatchingIndexingMap(&operand).getResultPosition(
      getAffineDimExpr(loop, op.getContext()));
}

/// Likewise, unless its elements are neighbours already.
static std::optional<unsigned> findOuterAxis(OpOperand &operand,
                                             unsigned loop) {
  std::optional<unsigned> axis = findAxis(operand, loop);
  bool isOuter =
      axis &&
      cost::estimateCount(
          getTensorType(operand.get()).getShape().drop_front(*axis + 1)) > 1;
  return isOuter ? axis : std::nullopt;
}

/// Moves the axis of `loop` last in `operand`, outside any loops that would
/// only repeat that.
static void turnOperand(OpOperand &operand, unsigned loop) {
  std::optional<unsigned> axis = findOuterAxis(operand, loop);
  if (!axis)
    return;
  auto op = cast<linalg::GenericOp>(operand.getOwner());
  bool isInit = op.isDpsInit(&operand);
  ImplicitLocOpBuilder builder(op.getLoc(),
                               isInit ? op : findOutermostUser(operand));
  Value tensor = operand.get();
  if (isInit && !op.payloadUsesValueFromOperand(&operand) &&
      op.getMatchingIndexingMap(&operand).isPermutation())
    tensor = tensor::EmptyOp::create(builder, getSizes(builder, tensor),
                                     getElementTypeOrSelf(tensor));
  operand.set(castTo(builder, turn(builder, tensor, *axis),
                     getTensorType(operand.get())
                         .clone(moveLast(op.getShape(&operand), *axis))));
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  AffineMap &map = maps[operand.getOperandNumber()];
  map = AffineMap::get(map.getNumDims(), 0, moveLast(map.getResults(), *axis),
                       op.getContext());
  op.setIndexingMapsAttr(builder.getAffineMapArrayAttr(maps));
}

namespace {
/// The loops of a product of an image and a filter that all examples share.
struct Convolution {
  static std::optional<Convolution> match(LinalgOp op);

  /// The loop that sums the image's channels, and that of the result's.
  unsigned channels, features;
  /// Whether a window is more than one pixel.
  bool hasWindows;
  /// Whether it is faster with the channels last, by more than that costs.
  bool paysToTurn;
};

/// Each op that takes its channels last is followed by a transposition back,
/// which the next such op cancels.
class Turner {
public:
  void visit(Operation *op);

private:
  void visitStructured(LinalgOp op);
  void visitPad(tensor::PadOp op);
  void visitConcat(tensor::ConcatOp op);
  void visitExpand(tensor::ExpandShapeOp op);
  void visitCollapse(tensor::CollapseShapeOp op);

  void turnConvolution(LinalgOp op, const Convolution &loops);
  void turnResults(linalg::GenericOp op, unsigned loop);
  std::optional<unsigned> findTurnedLoop(LinalgOp op) const;
  /// Replaces `old` with `turned`, whose last axis goes back to `axis`.
  void replace(Value old, Value turned, int64_t axis);

  /// The tensors that were transposed back, and where their channels went.
  DenseMap<Value, int64_t> channelAxes;
};
} // namespace

std::optional<Convolution> Convolution::match(LinalgOp op) {
  if (!matchProduct(op))
    return std::nullopt;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> extents = op.getStaticLoopRanges();
  SmallVector<unsigned> channels, features;
  SmallVector<int64_t> pixels, window;
  for (auto [loop, extent] : llvm::enumerate(extents)) {
    bool isWhole = findAxis(op->getOpOperand(0), loop).has_value();
    if (extent == 1)
      continue;
    if (!maps[2].isFunctionOfDim(loop))
      isWhole ? channels.push_back(loop) : window.push_back(extent);
    else if (!maps[0].isFunctionOfDim(loop))
      features.push_back(loop);
    else if (maps[1].isFunctionOfDim(loop))
      return std::nullopt;
    else if (!isWhole)
      pixels.push_back(extent);
  }
  if (channels.size() != 1 || features.size() != 1 ||
      !maps[1].isProjectedPermutation() || !maps[2].isProjectedPermutation())
    return std::nullopt;
  int64_t numFeatures = extents[features[0]];
  bool fillsPanels =
      numFeatures > 0 && numFeatures % cost::kTurnedFeatures == 0;
  bool paysToTurn = fillsPanels &&
                    cost::estimateCount(pixels) >= cost::kMinTurnedPixels &&
                    findOuterAxis(*op.getDpsInitOperand(0), features[0]);
  return Convolution{channels[0], features[0], !window.empty(), paysToTurn};
}

void Turner::replace(Value old, Value turned, int64_t axis) {
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(old.getUses()));
  ImplicitLocOpBuilder builder(old.getLoc(), old.getContext());
  builder.setInsertionPointAfterValue(turned);
  Value restored = moveAxis(builder, turned, getRank(turned) - 1, axis);
  for (OpOperand *use : uses)
    use->set(restored);
  channelAxes[restored] = axis;
}

void Turner::turnResults(linalg::GenericOp op, unsigned loop) {
  for (OpOperand &init : op.getDpsInitsMutable())
    if (std::optional<unsigned> axis = findOuterAxis(init, loop)) {
      turnOperand(init, loop);
      Value result = op.getTiedOpResult(&init);
      result.setType(init.get().getType());
      replace(result, result, *axis);
    }
}

static linalg::GenericOp generalize(LinalgOp op) {
  IRRewriter rewriter(op);
  if (auto generic = dyn_cast<linalg::GenericOp>(*op))
    return generic;
  return linalg::generalizeNamedOp(rewriter, op).value_or(nullptr);
}

/// %y[f, i] += %x[c, i + k] * %w[f, c, k]
///   ->  %y[i, f] += %x[i + k, c] * %w[c, k, f], with c the innermost loop
void Turner::turnConvolution(LinalgOp op, const Convolution &loops) {
  linalg::GenericOp generic = generalize(op);
  if (!generic)
    return;
  OpOperand &image = generic->getOpOperand(0),
            &filter = generic->getOpOperand(1);
  // A few colours are read as well from where they are.
  bool turnsImage =
      channelAxes.contains(image.get()) ||
      cost::estimateCount(generic.getStaticLoopRanges()[loops.channels]) >=
          cost::kTypicalLanes;
  if (turnsImage)
    turnOperand(image, loops.channels);
  if (loops.hasWindows)
    turnOperand(filter, loops.features);
  turnResults(generic, loops.features);
  if (!turnsImage)
    return;
  IRRewriter rewriter(generic);
  (void)linalg::interchangeGenericOp(
      rewriter, generic,
      moveLast(llvm::seq(generic.getNumLoops()), loops.channels));
}

/// Returns the loop that goes through the channels of an input that has them
/// last.
std::optional<unsigned> Turner::findTurnedLoop(LinalgOp op) const {
  for (OpOperand *input : op.getDpsInputOperands())
    if (auto found = channelAxes.find(input->get()); found != channelAxes.end())
      if (auto loop = dyn_cast<AffineDimExpr>(
              op.getMatchingIndexingMap(input).getResult(found->second)))
        return loop.getPosition();
  return std::nullopt;
}

void Turner::visitStructured(LinalgOp op) {
  std::optional<unsigned> loop = findTurnedLoop(op);
  if (std::optional<Convolution> loops = Convolution::match(op)) {
    if (loops->hasWindows ? loops->paysToTurn : loop == loops->channels)
      turnConvolution(op, *loops);
    return;
  }
  if (!loop || !llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
        return findAxis(init, *loop);
      }))
    return;
  if (linalg::GenericOp generic = generalize(op)) {
    for (OpOperand &input : generic.getInputsMutable())
      turnOperand(input, *loop);
    turnResults(generic, *loop);
  }
}

void Turner::visitPad(tensor::PadOp op) {
  int64_t axis = channelAxes.at(op.getSource());
  Value padding = op.getConstantPaddingValue();
  if (!padding || op.getRegion().isAncestor(padding.getParentRegion()))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  RankedTensorType type = op.getType();
  replace(op,
          tensor::PadOp::create(builder,
                                type.clone(moveLast(type.getShape(), axis)),
                                turn(builder, op.getSource(), axis),
                                moveLast(op.getMixedLowPad(), axis),
                                moveLast(op.getMixedHighPad(), axis), padding),
          axis);
}

void Turner::visitConcat(tensor::ConcatOp op) {
  int64_t axis = channelAxes.at(op.getInputs().front());
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  RankedTensorType type = op.getType();
  auto axes = moveLast(llvm::seq(type.getRank()), axis);
  replace(op,
          tensor::ConcatOp::create(
              builder, type.clone(moveLast(type.getShape(), axis)),
              llvm::find(axes, op.getDim()) - axes.begin(),
              llvm::map_to_vector(
                  op.getInputs(),
                  [&](Value input) { return turn(builder, input, axis); })),
          axis);
}

/// Returns `groups` for the same tensors once the axis that is alone in `group`
/// has gone last.
static SmallVector<ReassociationIndices>
moveGroupLast(ArrayRef<ReassociationIndices> groups, int64_t group) {
  auto moved = moveLast(groups, group);
  int64_t next = 0;
  for (ReassociationIndices &axes : moved)
    for (int64_t &axis : axes)
      axis = next++;
  return moved;
}

void Turner::visitExpand(tensor::ExpandShapeOp op) {
  int64_t group = channelAxes.at(op.getSrc());
  auto groups = op.getReassociationIndices();
  if (groups[group].size() != 1)
    return;
  int64_t axis = groups[group].front();
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  RankedTensorType type = op.getResultType();
  replace(op,
          tensor::ExpandShapeOp::create(
              builder, type.clone(moveLast(type.getShape(), axis)),
              turn(builder, op.getSrc(), group), moveGroupLast(groups, group),
              moveLast(op.getMixedOutputShape(), axis)),
          axis);
}

void Turner::visitCollapse(tensor::CollapseShapeOp op) {
  int64_t axis = channelAxes.at(op.getSrc());
  auto groups = op.getReassociationIndices();
  int64_t group =
      llvm::find(groups, ReassociationIndices{axis}) - groups.begin();
  if (group == int64_t(groups.size()))
    return;
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  replace(op,
          tensor::CollapseShapeOp::create(builder,
                                          turn(builder, op.getSrc(), axis),
                                          moveGroupLast(groups, group)),
          group);
}

/// transpose (transpose %x)  ->  transpose %x, or %x
static void mergeTranspositions(linalg::TransposeOp op) {
  ImplicitLocOpBuilder builder(op.getLoc(), op);
  Value merged = transpose(builder, op.getInput(), op.getPermutation());
  IRRewriter(op).replaceOp(op, castTo(builder, merged, op.getInit().getType()));
}

void Turner::visit(Operation *op) {
  if (llvm::any_of(op->getOperandTypes(), [](Type type) {
        auto tensor = dyn_cast<RankedTensorType>(type);
        return tensor ? bool(tensor.getEncoding()) : isa<ShapedType>(type);
      }))
    return;
  if (auto structured = dyn_cast<LinalgOp>(op);
      structured && !isa<linalg::TransposeOp>(op))
    return visitStructured(structured);
  if (op->getNumOperands() == 0 || !channelAxes.contains(op->getOperand(0)))
    return;
  llvm::TypeSwitch<Operation *>(op)
      .Case(mergeTranspositions)
      .Case([&](tensor::PadOp pad) { visitPad(pad); })
      .Case([&](tensor::ConcatOp concat) { visitConcat(concat); })
      .Case([&](tensor::ExpandShapeOp expand) { visitExpand(expand); })
      .Case([&](tensor::CollapseShapeOp collapse) { visitCollapse(collapse); });
}

void codegen::putChannelsLast(Operation *root) {
  if (Target::of(root).isGPU())
    return;
  Turner turner;
  root->walk([&](Operation *op) { turner.visit(op); });
}
