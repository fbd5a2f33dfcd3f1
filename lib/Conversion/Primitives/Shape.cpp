//===- Shape.cpp - Lowering of the shape primitives -----------------------===//

#include "Conversion/Primitives/Indexing.h"
#include "Conversion/Windows.h"
#include "IR/Subscript.h"
#include "VmapDialect/IR/ShapeOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;

static Value castToSizes(Lowering &b, Value tensor,
                         ArrayRef<OpFoldResult> sizes) {
  return castTo(b, tensor,
                getTensorType(tensor).clone(decomposeMixedValues(sizes).first));
}

//===----------------------------------------------------------------------===//
// Rearranging and repeating
//===----------------------------------------------------------------------===//

static Value lowerReshape(ReshapeOp op, Lowering &b) {
  auto [first, last] = op.getReplacedAxes();
  Sizes all = b.getResultSizes();
  Value flat = first == last ? insertUnitAxes(b, op.getInput(), first)
                             : mergeAxes(b, op.getInput(), first, last - first);
  if (op.getShape().empty())
    return dropUnitAxes(b, splitAxis(b, flat, first, {b.getIndexAttr(1)}),
                        first);
  return splitAxis(b, flat, first,
                   ArrayRef(all).slice(first, op.getShape().size()));
}

static Value lowerBroadcastTo(BroadcastToOp op, Lowering &b) {
  return b.broadcast(op.getInput(), b.getResultSizes());
}

// tile [2,3] by [1,4]  =>  broadcast to [2,4,3], collapse to [2,12]
static Value lowerTile(TileOp op, Lowering &b) {
  int64_t rank = getRank(op);
  Value tiled =
      insertUnitAxes(b, op.getInput(),
                     llvm::to_vector(llvm::seq(rank - getRank(op.getInput()))));

  Sizes sizes = getSizes(b, tiled);
  SmallVector<int64_t> repeats;
  int64_t axis = rank - op.getMultiples().size();
  for (int64_t multiple : op.getMultiples()) {
    if (multiple != 1) {
      sizes.insert(sizes.begin() + axis, b.getIndexAttr(multiple));
      repeats.push_back(axis++);
    }
    ++axis;
  }
  tiled = b.broadcast(insertUnitAxes(b, tiled, repeats), sizes);
  for (int64_t repeat : llvm::reverse(repeats))
    tiled = mergeAxes(b, tiled, repeat);
  return tiled;
}

static Value lowerStack(StackOp op, Lowering &b) {
  Sizes sizes = b.getResultSizes();
  int64_t axis = normalizeAxis(op.getAxis(), sizes.size());
  sizes.erase(sizes.begin() + axis);
  Values slices;
  for (Value input : op.getInputs())
    slices.push_back(insertUnitAxes(b, castToSizes(b, input, sizes), axis));
  return tensor::ConcatOp::create(b, axis, slices);
}

static Values lowerMeshgrid(MeshgridOp op, Lowering &b) {
  Sizes sizes = b.getResultSizes();
  bool swaps = op.getIndexing() == "xy" && op.getInputs().size() > 1;
  Values grids;
  for (auto [position, input] : llvm::enumerate(op.getInputs())) {
    SmallVector<int64_t> others =
        llvm::to_vector(llvm::seq<int64_t>(op.getBatchRank(), sizes.size()));
    others.erase(others.begin() +
                 (swaps && position < 2 ? 1 - position : position));
    grids.push_back(b.broadcast(insertUnitAxes(b, input, others), sizes));
  }
  return grids;
}

static Value lowerReverseSequence(ReverseSequenceOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  int64_t seqDim = normalizeAxis(op.getSeqDim(), getRank(op) - batchRank);
  int64_t batchDim = normalizeAxis(op.getBatchDim(), getRank(op) - batchRank);
  Sizes sizes = b.getResultSizes();
  Scalar extent = b.wrap(sizes[batchRank + seqDim]);
  return generateBatched(
      b, sizes, op.getType().getElementType(), batchRank,
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
        Scalar given = b.extract(op.getLengths(), batch, at[batchDim]);
        Scalar length = min(given.to(b.getIndexType()), extent);
        Scalars from(at);
        from[seqDim] =
            select(at[seqDim] < length, length - 1 - at[seqDim], at[seqDim]);
        return b.extract(op.getInput(), batch, from);
      });
}

/// Returns the order in which [batch..., offsets..., N, C..., blocks...] takes
/// its axes from [batch..., N, C..., block, offset, block, offset, ...].
template <typename OpT>
static SmallVector<int64_t> getOffsetsFirst(OpT op) {
  int64_t batchRank = op.getBatchRank(), numSpatial = op.getBlockShape().size();
  int64_t firstSpatial = getRank(op) - numSpatial;
  SmallVector<int64_t> order = llvm::to_vector(llvm::seq(firstSpatial));
  for (int64_t i : llvm::seq(numSpatial)) {
    order.push_back(firstSpatial + 2 * i);
    order.insert(order.begin() + batchRank + i, firstSpatial + 2 * i + 1);
  }
  return order;
}

/// Returns the amounts before (`side` 0) or after each of `rank` axes.
static Sizes getMargins(Lowering &b, std::optional<ArrayRef<int64_t>> margins,
                        int64_t rank, size_t side) {
  Sizes sizes(rank, b.getIndexAttr(0));
  size_t numSpatial = margins ? margins->size() / 2 : 0;
  for (size_t i : llvm::seq(numSpatial))
    sizes[rank - numSpatial + i] = b.getIndexAttr((*margins)[2 * i + side]);
  return sizes;
}

static Value lowerSpaceToBatch(SpaceToBatchOp op, Lowering &b) {
  int64_t rank = getRank(op), axis = rank;
  Sizes sizes = b.getResultSizes();
  Value image = padWith(b, op.getInput(), /*fill=*/0,
                        getMargins(b, op.getPadding(), rank, /*side=*/0),
                        getMargins(b, op.getPadding(), rank, /*side=*/1));
  for (int64_t block : llvm::reverse(op.getBlockShape())) {
    --axis;
    image = splitAxis(b, image, axis, {sizes[axis], b.getIndexAttr(block)});
  }
  return mergeAxes(b, transpose(b, image, getOffsetsFirst(op)),
                   op.getBatchRank(), op.getBlockShape().size() + 1);
}

static Value lowerBatchToSpace(BatchToSpaceOp op, Lowering &b) {
  int64_t rank = getRank(op), batchRank = op.getBatchRank();
  Sizes sizes = b.getResultSizes();
  Sizes parts = getAsIndexOpFoldResult(b.getContext(), op.getBlockShape());
  parts.push_back(sizes[batchRank]);
  Value image = transpose(b, splitAxis(b, op.getInput(), batchRank, parts),
                          invertPermutationVector(getOffsetsFirst(op)));
  for (int64_t axis :
       llvm::seq<int64_t>(rank - op.getBlockShape().size(), rank))
    image = mergeAxes(b, image, axis);
  if (!op.getCrops())
    return image;
  return extractBlock(b, image, getMargins(b, op.getCrops(), rank, /*side=*/0),
                      sizes);
}

//===----------------------------------------------------------------------===//
// Slicing
//===----------------------------------------------------------------------===//

namespace {
/// A slice at full rank and with positive strides.
struct Cutout {
  /// Starts as the whole of a tensor of `sizes`.
  Cutout(Builder &builder, ArrayRef<OpFoldResult> sizes)
      : offsets(sizes.size(), builder.getIndexAttr(0)), sizes(sizes),
        strides(sizes.size(), builder.getIndexAttr(1)) {}

  Value extractFrom(Lowering &b, Value tensor) const {
    if (isStaticallyEmpty(sizes))
      return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(tensor));
    return tensor::ExtractSliceOp::create(b, tensor, offsets, sizes, strides);
  }

  Sizes offsets, sizes, strides;
};

/// A subscript as a cutout, which is then reversed on some axes, loses others,
/// and gains new ones.
struct SubscriptCutout : Cutout {
  SubscriptCutout(Lowering &b, const Subscript &terms,
                  ArrayRef<OpFoldResult> extents);

  SmallVector<int64_t> reversedAxes, droppedAxes, newAxes;

private:
  void narrow(Lowering &b, int64_t axis, const SubscriptTerm &term);
};
} // namespace

SubscriptCutout::SubscriptCutout(Lowering &b, const Subscript &terms,
                                 ArrayRef<OpFoldResult> extents)
    : Cutout(b, extents) {
  int64_t axis = 0;
  for (auto [position, term] : llvm::enumerate(terms)) {
    if (term.kind == SubscriptTerm::NewAxis) {
      newAxes.push_back(position - droppedAxes.size());
      continue;
    }
    if (term.kind == SubscriptTerm::Index)
      droppedAxes.push_back(axis);
    if (term.stride < 0)
      reversedAxes.push_back(axis);
    narrow(b, axis++, term);
  }
}

void SubscriptCutout::narrow(Lowering &b, int64_t axis,
                             const SubscriptTerm &term) {
  if (term.takesAll())
    return;
  int64_t stride = term.stride;
  if (isa<Attribute>(sizes[axis])) {
    auto [first, count] = term.resolve(*getConstantIntValue(sizes[axis]));
    sizes[axis] = b.getIndexAttr(count);
    if (count <= 1)
      stride = 1;
    offsets[axis] =
        b.getIndexAttr(stride > 0 ? first : first + (count - 1) * stride);
  } else {
    auto [first, count] = term.resolve(b.wrap(sizes[axis]));
    sizes[axis] = b.getIndexAttr(1);
    if (term.kind == SubscriptTerm::Range)
      sizes[axis] = count.getValue();
    if (stride < 0)
      first = max(first + max(count - 1, 0) * stride, 0);
    offsets[axis] = first.materialize(b, b.getIndexType());
  }
  strides[axis] = b.getIndexAttr(std::abs(stride));
}

static Value reverse(Lowering &b, Value tensor, ArrayRef<int64_t> axes) {
  if (axes.empty())
    return tensor;
  Sizes sizes = getSizes(b, tensor);
  return generateBatched(b, sizes, getTensorType(tensor).getElementType(),
                         /*batchRank=*/0,
                         [&](ArrayRef<Scalar>, ArrayRef<Scalar> at) {
                           Scalars from(at);
                           for (int64_t axis : axes)
                             from[axis] = b.wrap(sizes[axis]) - 1 - at[axis];
                           return b.extract(tensor, from);
                         });
}

static Value lowerStridedSlice(StridedSliceOp op, Lowering &b) {
  Sizes extents = getSizes(b, op.getInput());
  SubscriptCutout cutout(b, EncodedSubscript::of(op).decode(extents.size()),
                         extents);
  Value slice =
      reverse(b, cutout.extractFrom(b, op.getInput()), cutout.reversedAxes);
  return insertUnitAxes(b, dropUnitAxes(b, slice, cutout.droppedAxes),
                        cutout.newAxes);
}

static Value lowerStridedSliceGrad(StridedSliceGradOp op, Lowering &b) {
  Sizes extents = b.getResultSizes();
  Subscript terms = EncodedSubscript::of(op).decode(op.getShape().size());
  terms.insert(terms.begin(), op.getBatchRank(), SubscriptTerm());
  SubscriptCutout cutout(b, terms, extents);
  Value zeros = createFilled(b, extents, 0, op.getType().getElementType());
  if (isStaticallyEmpty(cutout.sizes))
    return zeros;

  Sizes gradSizes = cutout.sizes;
  for (int64_t axis : llvm::reverse(cutout.droppedAxes))
    gradSizes.erase(gradSizes.begin() + axis);
  for (int64_t axis : cutout.newAxes)
    gradSizes.insert(gradSizes.begin() + axis, b.getIndexAttr(1));
  Value grad =
      dropUnitAxes(b, castToSizes(b, op.getGrad(), gradSizes), cutout.newAxes);
  grad = reverse(b, insertUnitAxes(b, grad, cutout.droppedAxes),
                 cutout.reversedAxes);
  return tensor::InsertSliceOp::create(b, grad, zeros, cutout.offsets,
                                       cutout.sizes, cutout.strides);
}

/// Cuts `count` neighbouring pieces of `size` along `axis`.
static Values cut(Lowering &b, Value tensor, int64_t axis, OpFoldResult size,
                  int64_t count) {
  Cutout cutout(b, getSizes(b, tensor));
  cutout.sizes[axis] = size;
  Values pieces;
  for (int64_t piece : llvm::seq(count)) {
    if (std::optional<int64_t> known = getConstantIntValue(size))
      cutout.offsets[axis] = b.getIndexAttr(*known * piece);
    else
      cutout.offsets[axis] = (b.wrap(size) * piece).getValue();
    pieces.push_back(cutout.extractFrom(b, tensor));
  }
  return pieces;
}

static Values lowerSplit(SplitOp op, Lowering &b) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getInput()));
  return cut(b, op.getInput(), axis, b.getResultSizes()[axis],
             op.getNumResults());
}

static Values lowerUnstack(UnstackOp op, Lowering &b) {
  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getInput()));
  return llvm::map_to_vector(
      cut(b, op.getInput(), axis, b.getIndexAttr(1), op.getNumResults()),
      [&](Value piece) { return dropUnitAxes(b, piece, axis); });
}

//===----------------------------------------------------------------------===//
// Evenly spaced numbers
//===----------------------------------------------------------------------===//

// Each half counts from its own end, so that both ends are exact.
static Value lowerLinspace(LinspaceOp op, Lowering &b) {
  int64_t last = op.getNum() - 1;
  return generateBatched(
      b, b.getResultSizes(), op.getType().getElementType(), op.getBatchRank(),
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
        Scalar start = b.extract(op.getStart(), batch, {});
        if (last == 0)
          return start;
        Scalar stop = b.extract(op.getStop(), batch, {});
        Scalar step = (stop - start) / last;
        Scalar rising = start + at[0].to(step.getType()) * step;
        Scalar falling = stop - (last - at[0]).to(step.getType()) * step;
        return select(at[0] <= last / 2, rising, falling);
      });
}

/// Returns the length of a range, as an i64 that saturates.
static Scalar countRange(Lowering &b, Scalar start, Scalar stop, Scalar step) {
  constexpr int64_t kMaxCount = int64_t(1) << 62;
  Type i64 = b.getI64Type();
  Scalar ascends = step > 0;
  Scalar isEmpty = ~select(ascends, start < stop, (step < 0) & (start > stop));
  if (isa<FloatType>(step.getType())) {
    // The quotient is NaN or 0 for an infinite step, which takes one value.
    Scalar steps = ((stop - start) / step).apply<math::CeilOp>();
    return select(isEmpty, 0, select(steps > 1, min(steps, kMaxCount), 1))
        .to(i64);
  }
  // As unsigned numbers these cannot overflow.
  Scalar direction = select(ascends, b.constant(1, i64), -1);
  Scalar span = (stop.to(i64) - start.to(i64)) * direction;
  Scalar stride = select(isEmpty, 1, step.to(i64) * direction);
  Scalar steps = Scalar::apply<arith::DivUIOp>(span - 1, stride) + 1;
  return select(isEmpty, 0, Scalar::apply<arith::MinUIOp>(steps, kMaxCount));
}

static Values lowerRange(RangeOp op, Lowering &b) {
  Value counts =
      b.map(op->getOperands(), [&](Scalar start, Scalar stop, Scalar step) {
        return countRange(b, start, stop, step);
      });
  Sizes sizes = b.getResultSizes();
  if (!op.getCapacity()) {
    Scalar count = b.extract(counts, {});
    cf::AssertOp::create(b, (count <= op.getMaxlen()).getValue(),
                         "vmap.range: the range has more values than maxlen");
    sizes[0] = count.to(b.getIndexType()).getValue();
  }
  Value values = generateBatched(
      b, sizes, getElementTypeOrSelf(op.getValues()), op.getBatchRank(),
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> at) {
        Scalar start = b.extract(op.getStart(), batch, {});
        Scalar step = b.extract(op.getStep(), batch, {});
        Scalar count = b.extract(counts, batch, {}).to(b.getIndexType());
        // 0 * step is NaN if the step is infinite.
        Scalar value =
            select(at[0] == 0, start, start + at[0].to(step.getType()) * step);
        return select(at[0] < count, value, 0);
      });
  return {values, counts};
}

void vmap::populateShapeLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerReshape);
  addLowering(patterns, lowerBroadcastTo);
  addLowering(patterns, lowerTile);
  addLowering(patterns, lowerStack);
  addLowering(patterns, lowerMeshgrid);
  addLowering(patterns, lowerReverseSequence);
  addLowering(patterns, lowerSpaceToBatch);
  addLowering(patterns, lowerBatchToSpace);
  addLowering(patterns, lowerStridedSlice);
  addLowering(patterns, lowerStridedSliceGrad);
  addLowering(patterns, lowerSplit);
  addLowering(patterns, lowerUnstack);
  addLowering(patterns, lowerLinspace, Fusing::Forbidden);
  addLowering(patterns, lowerRange, Fusing::Forbidden);
}
