//===- TensorIndexing.cpp - Rules for slices, gathers and scatters --------===//
//
// An index that differs between examples gets the example's number as one more
// coordinate, so it cannot reach another example's data. tensor.extract needs
// no rule of its own: it is a scalar op.
//
//===----------------------------------------------------------------------===//

#include "Rules/Upstream/Payload.h"
#include "Rules/Upstream/Upstream.h"

using namespace mlir;
using namespace mlir::vmap;

using Values = SmallVector<Value>;

//===----------------------------------------------------------------------===//
// Coordinates
//===----------------------------------------------------------------------===//

namespace {
/// The coordinate tuples with which one example indexes a tensor.
struct Coordinates {
  /// The axes of the tensor that a tuple indexes, in ascending order.
  SmallVector<int64_t> axes;
  /// The shape in which the tuples are arranged.
  Sizes sizes;
  std::function<Values(ImplicitLocOpBuilder &, ValueRange position)> getTuple;
};
} // namespace

/// Reads the tuples from `indices`, the operand of a gather or scatter.
static Coordinates readCoordinates(Batcher &batcher, Value indices,
                                   ArrayRef<int64_t> axes) {
  Sizes sizes = getSizes(batcher, indices);
  sizes.pop_back();
  auto getTuple = [indices, length = axes.size()](ImplicitLocOpBuilder &builder,
                                                  ValueRange position) {
    Values tuple;
    for (size_t entry : llvm::seq(length)) {
      Values at = position;
      at.push_back(arith::ConstantIndexOp::create(builder, entry));
      Value index = tensor::ExtractOp::create(builder, indices, at);
      if (!index.getType().isIndex())
        index = arith::IndexCastUIOp::create(builder, builder.getIndexType(),
                                             index);
      tuple.push_back(index);
    }
    return tuple;
  };
  return {SmallVector<int64_t>(axes), sizes, getTuple};
}

/// Builds the tuples of all examples, for a tensor with the batch on
/// `batchAxis`. Returns them and the axes that they index.
static std::pair<Value, SmallVector<int64_t>>
batchCoordinates(Batcher &batcher, const Coordinates &coordinates,
                 int64_t batchAxis) {
  int64_t batchEntry =
      llvm::lower_bound(coordinates.axes, batchAxis) - coordinates.axes.begin();
  SmallVector<int64_t> axes = inserting(
      shiftEachAxis(coordinates.axes, batchAxis), batchEntry, batchAxis);
  Sizes sizes = coordinates.sizes;
  sizes.push_back(batcher.getIndexAttr(axes.size()));

  auto getEntry = [&](ImplicitLocOpBuilder &builder, Value example,
                      ValueRange position) {
    Values tuple =
        inserting(coordinates.getTuple(builder, position.drop_back()),
                  batchEntry, example);
    Value chosen = tuple.front();
    for (auto [entry, index] : llvm::drop_begin(llvm::enumerate(tuple))) {
      Value isEntry = arith::CmpIOp::create(
          builder, arith::CmpIPredicate::eq, position.back(),
          arith::ConstantIndexOp::create(builder, entry));
      chosen = arith::SelectOp::create(builder, isEntry, index, chosen);
    }
    return chosen;
  };
  return {generateBatch(batcher, sizes, batcher.getIndexType(), getEntry),
          axes};
}

//===----------------------------------------------------------------------===//
// Gather and scatter
//===----------------------------------------------------------------------===//

/// Returns the unit axes that `dense`, the result of a gather or the source of
/// a scatter, keeps for the indexed `axes`, once the batch is in front.
static SmallVector<int64_t> getKeptUnitAxes(Value dense, Value indexed,
                                            Value indices,
                                            ArrayRef<int64_t> axes) {
  int64_t numLeading = getRank(indices) - 1;
  if (getRank(dense) < numLeading + getRank(indexed))
    return {};
  return llvm::map_to_vector<6>(
      axes, [&](int64_t axis) { return 1 + numLeading + axis; });
}

static Value buildGather(Batcher &batcher, Value source, Value indices,
                         ArrayRef<int64_t> axes, bool rankReduced) {
  return tensor::GatherOp::create(
      batcher,
      tensor::GatherOp::inferResultType(
          getTensorType(source), getTensorType(indices), axes, rankReduced),
      source, indices, axes);
}

// tensor.gather %x[%i] gather_dims([0])  =>  %xs[(b, %is)] gather_dims([0, 1])
static LogicalResult batchGather(tensor::GatherOp op, Batcher &batcher) {
  ArrayRef<int64_t> axes = op.getGatherDims();
  SmallVector<int64_t> unitAxes =
      getKeptUnitAxes(op, op.getSource(), op.getIndices(), axes);
  bool rankReduced = unitAxes.empty();
  auto [source, axis] = getBatched(op.getSource());
  if (!axis)
    return batcher.replace(buildGather(batcher, source,
                                       batcher.moveTo(op.getIndices(), 0), axes,
                                       rankReduced),
                           0);

  // With shared indices, the batch is one more axis of each slice.
  if (!isMapped(op.getIndices())) {
    int64_t numDropped =
        rankReduced ? llvm::lower_bound(axes, *axis) - axes.begin() : 0;
    return batcher.replace(buildGather(batcher, source, op.getIndices(),
                                       shiftEachAxis(axes, *axis), rankReduced),
                           getRank(op.getIndices()) - 1 + *axis - numDropped);
  }

  auto [indices, batchedAxes] = batchCoordinates(
      batcher, readCoordinates(batcher, op.getIndices(), axes), *axis);
  Value gathered =
      buildGather(batcher, source, indices, batchedAxes, /*rankReduced=*/true);
  return batcher.replace(insertUnitAxes(batcher, gathered, unitAxes), 0);
}

/// Replaces the op with a scatter into `dest`. `slices` has the batch on axis
/// 0, then the axes of the tuples, then the axes that no tuple indexes.
static LogicalResult replaceWithScatter(Batcher &batcher, Value slices,
                                        Value dest,
                                        const Coordinates &coordinates) {
  int64_t axis = Batcher::getPreferredAxis(dest);
  Value batched = batcher.moveTo(dest, axis);
  auto [indices, axes] = batchCoordinates(batcher, coordinates, axis);
  slices = castTo(batcher, slices,
                  tensor::GatherOp::inferResultType(
                      getTensorType(batched), getTensorType(indices), axes,
                      /*rankReduced=*/true));
  Value result = tensor::ScatterOp::create(batcher, batched.getType(), slices,
                                           batched, indices, axes,
                                           /*unique=*/true);
  return batcher.replace(result, axis);
}

// tensor.scatter %v into %x[%i]  =>  tensor.scatter %vs into %xs[(b, %is)]
static LogicalResult batchScatter(tensor::ScatterOp op, Batcher &batcher) {
  ArrayRef<int64_t> axes = op.getScatterDims();
  Value slices = dropUnitAxes(
      batcher, batcher.moveTo(op.getSource(), 0),
      getKeptUnitAxes(op.getSource(), op.getDest(), op.getIndices(), axes));
  return replaceWithScatter(batcher, slices, op.getDest(),
                            readCoordinates(batcher, op.getIndices(), axes));
}

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

namespace {
/// The part of a tensor that a slice op reads or writes, at full rank. Next to
/// a batch of extent 1, a rank-reducing slice would be ambiguous.
struct Window {
  Sizes offsets, sizes, strides;

  Window addBatch(Batcher &batcher, int64_t axis) const {
    return {inserting(offsets, axis, batcher.getIndexAttr(0)),
            inserting(sizes, axis, batcher.getBatchSize()),
            inserting(strides, axis, batcher.getIndexAttr(1))};
  }

  /// Returns the indices of the element at `position`, on its leading axes.
  Values locate(ImplicitLocOpBuilder &builder, ValueRange position) const {
    auto toValue = [&](OpFoldResult size) {
      return getValueOrCreateConstantIndexOp(builder, builder.getLoc(), size);
    };
    Values indices;
    for (auto [index, offset, stride] : llvm::zip(position, offsets, strides))
      indices.push_back(builder.createOrFold<arith::AddIOp>(
          builder.createOrFold<arith::MulIOp>(index, toValue(stride)),
          toValue(offset)));
    return indices;
  }
};
} // namespace

static Window getWindow(OffsetSizeAndStrideOpInterface op) {
  return {op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides()};
}

static bool hasMappedPosition(OffsetSizeAndStrideOpInterface op) {
  return anyMapped(op.getOffsets()) || anyMapped(op.getStrides());
}

static SmallVector<int64_t> shiftDroppedAxes(llvm::SmallBitVector dropped,
                                             int64_t batchAxis) {
  return shiftEachAxis(llvm::to_vector_of<int64_t>(dropped.set_bits()),
                       batchAxis);
}

/// Returns where `axis` of a full-rank slice is once `dropped` are gone.
static int64_t getReducedAxis(int64_t axis, ArrayRef<int64_t> dropped) {
  return axis - (llvm::lower_bound(dropped, axis) - dropped.begin());
}

// tensor.extract_slice %x[%shared] [4]  =>  tensor.extract_slice %xs[0,
// %shared] tensor.extract_slice %x[%mapped] [4]  =>  linalg.generic {
// %x[%mapped + i] }
static LogicalResult batchExtractSlice(tensor::ExtractSliceOp op,
                                       Batcher &batcher) {
  if (anyMapped(op.getSizes()))
    return batcher.decline("its size differs between examples");
  Window window = getWindow(op);
  int64_t axis = 0;
  Value slice;
  if (hasMappedPosition(op)) {
    slice = generateBatch(
        batcher, window.sizes, op.getType().getElementType(),
        [&](ImplicitLocOpBuilder &builder, Value, ValueRange position) {
          return tensor::ExtractOp::create(builder, op.getSource(),
                                           window.locate(builder, position));
        });
  } else {
    axis = Batcher::getPreferredAxis(op.getSource());
    window = window.addBatch(batcher, axis);
    slice = tensor::ExtractSliceOp::create(
        batcher, batcher.moveTo(op.getSource(), axis), window.offsets,
        window.sizes, window.strides);
  }
  SmallVector<int64_t> dropped = shiftDroppedAxes(op.getDroppedDims(), axis);
  return batcher.replace(dropUnitAxes(batcher, slice, dropped),
                         getReducedAxis(axis, dropped));
}

/// Returns the number of leading axes on which `window` may not cover `dest`.
static int64_t countPartialAxes(const Window &window, Value dest) {
  ArrayRef<int64_t> shape = getTensorType(dest).getShape();
  int64_t count = shape.size();
  while (count > 0 && isZeroInteger(window.offsets[count - 1]) &&
         isOneInteger(window.strides[count - 1]) &&
         isConstantIntValue(window.sizes[count - 1], shape[count - 1]))
    --count;
  return count;
}

/// Replaces the op with one that writes `source`, which lacks the axes
/// `dropped`, to a window of `dest`.
static LogicalResult writeWindow(Batcher &batcher, Value source, Value dest,
                                 Window window, llvm::SmallBitVector dropped,
                                 bool isPositionMapped) {
  auto getSlices = [&](int64_t axis) {
    SmallVector<int64_t> unitAxes = shiftDroppedAxes(dropped, axis);
    return insertUnitAxes(
        batcher, batcher.moveTo(source, getReducedAxis(axis, unitAxes)),
        unitAxes);
  };
  if (isPositionMapped) {
    int64_t count = countPartialAxes(window, dest);
    return replaceWithScatter(
        batcher, getSlices(0), dest,
        {llvm::to_vector(llvm::seq(count)),
         Sizes(ArrayRef(window.sizes).take_front(count)),
         [&](ImplicitLocOpBuilder &builder, ValueRange position) {
           return window.locate(builder, position);
         }});
  }

  int64_t axis = Batcher::getPreferredAxis(dest);
  window = window.addBatch(batcher, axis);
  Value slices = getSlices(axis);
  slices = castTo(
      batcher, slices,
      getTensorType(slices).clone(decomposeMixedValues(window.sizes).first));
  Value result = tensor::InsertSliceOp::create(
      batcher, slices, batcher.moveTo(dest, axis), window.offsets, window.sizes,
      window.strides);
  return batcher.replace(result, axis);
}

// tensor.insert_slice %v into %x[%shared]  =>  ... %vs into %xs[0, %shared]
// tensor.insert_slice %v into %x[%mapped]  =>  tensor.scatter %vs into %xs
static LogicalResult batchInsertSlice(tensor::InsertSliceOp op,
                                      Batcher &batcher) {
  if (anyMapped(op.getSizes()))
    return batcher.decline("its size differs between examples");
  return writeWindow(batcher, op.getSource(), op.getDest(), getWindow(op),
                     op.getDroppedDims(), hasMappedPosition(op));
}

// tensor.insert %v into %x[%i]  is  tensor.insert_slice %v into %x[%i] [1] [1]
static LogicalResult batchInsert(tensor::InsertOp op, Batcher &batcher) {
  size_t rank = op.getIndices().size();
  Sizes ones(rank, batcher.getIndexAttr(1));
  return writeWindow(batcher, op.getScalar(), op.getDest(),
                     {getAsOpFoldResult(op.getIndices()), ones, ones},
                     llvm::SmallBitVector(rank, true),
                     anyMapped(op.getIndices()));
}

void vmap::populateTensorIndexingRules(RewritePatternSet &patterns) {
  addRule(patterns, batchGather);
  addRule(patterns, batchScatter);
  addRule(patterns, batchExtractSlice);
  addRule(patterns, batchInsertSlice);
  addRule(patterns, batchInsert);
}
