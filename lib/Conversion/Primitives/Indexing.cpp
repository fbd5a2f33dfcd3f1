//===- Indexing.cpp - Reading and writing at indices ----------------------===//

#include "Conversion/Primitives/Indexing.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

IndexLayout IndexLayout::slicesAlongAxis(int64_t inputRank, int64_t indicesRank,
                                         int64_t axis, int64_t batchDims) {
  axis = normalizeAxis(axis, inputRank);
  batchDims = normalizeAxis(batchDims, indicesRank);
  IndexLayout layout = {llvm::to_vector(llvm::seq(batchDims)), axis,
                        indicesRank - batchDims};
  llvm::append_range(layout.entryAxes, llvm::seq(axis, axis + layout.count));
  return layout;
}

IndexLayout IndexLayout::slicesAtTuples(ArrayRef<int64_t> indicesShape) {
  int64_t count = indicesShape.size() - 1;
  return {llvm::to_vector(llvm::seq(count)), /*first=*/0, count,
          indicesShape.back()};
}

IndexLayout IndexLayout::elementsAlongAxis(int64_t rank, int64_t axis) {
  return {llvm::to_vector(llvm::seq(rank)), normalizeAxis(axis, rank),
          /*count=*/1};
}

Scalars
vmap::loopOver(Lowering &b, ArrayRef<OpFoldResult> sizes,
               ArrayRef<Scalar> carried,
               function_ref<Scalars(ArrayRef<Scalar>, ArrayRef<Scalar>)> body) {
  if (sizes.empty())
    return body({}, carried);
  return loopOver(
      b, sizes.drop_back(), carried,
      [&](ArrayRef<Scalar> outer, ArrayRef<Scalar> initial) {
        return b.loop(0, b.wrap(sizes.back()), initial,
                      [&](Scalar i, ArrayRef<Scalar> current) {
                        return body(inserting(outer, outer.size(), i), current);
                      });
      });
}

Value vmap::generateBatched(
    Lowering &b, ArrayRef<OpFoldResult> sizes, Type elementType,
    int64_t batchRank,
    function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)> fn) {
  return b.generate(sizes, [&](ArrayRef<Scalar> at) -> Scalars {
    return {
        fn(at.take_front(batchRank), at.drop_front(batchRank)).to(elementType)};
  })[0];
}

namespace {
/// A position in the indexed tensor. An index that is out of range is 0 in it.
struct Target {
  Scalars position;
  Scalar isInRange;
};
} // namespace

/// Returns the extents of the axes that an entry of the indices addresses.
static Sizes getIndexedSizes(Lowering &b, const IndexLayout &layout,
                             int64_t batchRank, Value input) {
  Sizes sizes;
  for (int64_t part : llvm::seq(layout.tupleSize.value_or(1)))
    sizes.push_back(getSize(b, input, batchRank + layout.first + part));
  return sizes;
}

/// `dense` may leave out trailing axes that have no say in the entry, and the
/// target then does too.
static Target findTarget(Lowering &b, const IndexLayout &layout,
                         ArrayRef<OpFoldResult> indexedSizes, Value indices,
                         ArrayRef<Scalar> batch, ArrayRef<Scalar> dense) {
  Scalars entry;
  for (int64_t axis : layout.entryAxes)
    entry.push_back(dense[axis]);

  Target target = {Scalars(dense.take_front(layout.first)),
                   b.constant(true, b.getI1Type())};
  for (auto [part, size] : llvm::enumerate(indexedSizes)) {
    Scalars at = entry;
    if (layout.tupleSize)
      at.push_back(part);
    Scalar extent = b.wrap(size);
    Scalar index = b.extract(indices, batch, at).to(b.getIndexType());
    if (layout.wraps)
      index = select(index < 0, index + extent, index);
    Scalar isInRange = (index >= 0) & (index < extent);
    target.position.push_back(select(isInRange, index, 0));
    target.isInRange = target.isInRange & isInRange;
  }
  llvm::append_range(target.position,
                     dense.drop_front(layout.first + layout.count));
  return target;
}

Value vmap::createGather(Lowering &b, const IndexLayout &layout,
                         int64_t batchRank, Value input, Value indices,
                         ArrayRef<OpFoldResult> sizes) {
  Sizes indexedSizes = getIndexedSizes(b, layout, batchRank, input);
  // Reading element 0 in place of one out of range saves a branch.
  bool hasFirstElement = llvm::all_of(indexedSizes, [](OpFoldResult size) {
    return isa<Attribute>(size) && !isZeroInteger(size);
  });
  Type type = getTensorType(input).getElementType();
  return generateBatched(
      b, sizes, type, batchRank,
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> dense) {
        Target target =
            findTarget(b, layout, indexedSizes, indices, batch, dense);
        auto read = [&]() -> Scalars {
          return {b.extract(input, batch, target.position)};
        };
        if (hasFirstElement)
          return select(target.isInRange, read()[0], 0);
        return b.when(target.isInRange, read,
                      b.constant(0, getComputeType(type)))[0];
      });
}

static Sizes getDenseSizes(Lowering &b, const IndexLayout &layout, Value input,
                           Value indices) {
  Sizes sizes = getSizes(b, input);
  OpFoldResult *indexed = sizes.begin() + layout.first;
  sizes.insert(sizes.erase(indexed, indexed + layout.tupleSize.value_or(1)),
               layout.count, OpFoldResult());
  for (auto [entryAxis, axis] : llvm::enumerate(layout.entryAxes))
    sizes[axis] = getSize(b, indices, entryAxis);
  return sizes;
}

using UpdateFn = function_ref<Scalar(Value dest, ArrayRef<Scalar> to,
                                     ArrayRef<Scalar> from)>;

// for each entry of the indices: if it is in range: for each element of its
// slice: input[to] = getElement(input, to, from)
static Value updateTargets(Lowering &b, const IndexLayout &layout, Value input,
                           Value indices, UpdateFn getElement) {
  Sizes indexedSizes = getIndexedSizes(b, layout, /*batchRank=*/0, input);
  Sizes sizes = getDenseSizes(b, layout, input, indices);
  size_t numOuter =
      std::max<size_t>(layout.first + layout.count, layout.entryAxes.size());

  auto updateSlice = [&](ArrayRef<Scalar> outer, ArrayRef<Scalar> tensor) {
    Target target = findTarget(b, layout, indexedSizes, indices, {}, outer);
    auto updateElement = [&](ArrayRef<Scalar> inner,
                             ArrayRef<Scalar> current) -> Scalars {
      Scalars from(outer), to = target.position;
      llvm::append_range(from, inner);
      llvm::append_range(to, inner);
      Value dest = current[0].getValue();
      return {b.wrap(b.insert(getElement(dest, to, from), dest, to))};
    };
    return b.when(
        target.isInRange,
        [&] {
          return loopOver(b, ArrayRef(sizes).drop_front(numOuter), tensor,
                          updateElement);
        },
        tensor);
  };
  return loopOver(b, ArrayRef(sizes).take_front(numOuter), b.wrap(input),
                  updateSlice)[0]
      .getValue();
}

static Value scatterExample(Lowering &b, const IndexLayout &layout, Value input,
                            Value indices, Value updates,
                            function_ref<Scalar(Scalar, Scalar)> combine,
                            bool accumulates) {
  auto applyUpdates = [&](Value tensor) {
    return updateTargets(
        b, layout, tensor, indices,
        [&](Value dest, ArrayRef<Scalar> to, ArrayRef<Scalar> from) {
          Scalar element = b.extract(dest, to);
          return combine(element,
                         b.extract(updates, from.take_front(getRank(updates))));
        });
  };
  Type type = getTensorType(input).getElementType();
  bool hasOneEntry = llvm::all_of(
      getTensorType(indices).getShape().take_front(layout.entryAxes.size()),
      [](int64_t extent) { return extent == 1; });
  if (!accumulates || hasOneEntry || getComputeType(type) == type)
    return applyUpdates(input);

  // Only the targets are widened, so the time is still that of the updates.
  auto copyTargets = [&](Value source, Value dest) {
    return updateTargets(b, layout, dest, indices,
                         [&](Value, ArrayRef<Scalar> to, ArrayRef<Scalar>) {
                           return b.extract(source, to);
                         });
  };
  Value wide =
      tensor::EmptyOp::create(b, getSizes(b, input), getComputeType(type));
  return copyTargets(applyUpdates(copyTargets(input, wide)), input);
}

Value vmap::createScatter(Lowering &b, const IndexLayout &layout,
                          int64_t batchRank, Value input, Value indices,
                          Value updates,
                          function_ref<Scalar(Scalar, Scalar)> combine,
                          bool accumulates) {
  auto scatter = [&](ValueRange inputs, ValueRange inits) -> Values {
    return {scatterExample(b, layout, inits[0], inputs[0], inputs[1], combine,
                           accumulates)};
  };
  return b.forEachExample(batchRank, {indices, updates}, input, scatter)[0];
}
