//===- WindowAccess.cpp - Gathering and scattering windows ----------------===//

#include "Conversion/Combinator/WindowAccess.h"

#include "Conversion/Combinator/Elements.h"
#include "Conversion/Primitives/Indexing.h"
#include "IR/WindowLayout.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

/// From this extent on, the rows of a window are worth updating in vectors.
static constexpr int64_t kMinVectorRow = 32;

template <typename Range>
static auto pick(const Range &values, ArrayRef<int64_t> axes) {
  return llvm::map_to_vector<4>(axes,
                                [&](int64_t axis) { return values[axis]; });
}

static Sizes getExampleSizes(Lowering &b, Value tensor, int64_t batchRank) {
  Sizes sizes = getSizes(b, tensor);
  sizes.erase(sizes.begin(), sizes.begin() + batchRank);
  return sizes;
}

static Scalar toIndex(Lowering &b, Scalar index, bool isUnsigned) {
  if (!isUnsigned)
    return index.to(b.getIndexType());
  if (index.getType().isIndex() || index.getType().isInteger(64))
    return select(index < 0, kOutOfRange, index).to(b.getIndexType());
  return {b,
          arith::IndexCastUIOp::create(b, b.getIndexType(), index.getValue())};
}

/// Returns the corner in the input of the window whose position among the
/// starts is `entry`. It is the literal 0 where the layout does not move it.
static Scalars readStart(Lowering &b, const WindowLayout &layout,
                         int64_t inputRank, Scalar indices,
                         ArrayRef<Scalar> entry, ArrayRef<Scalar> batch = {}) {
  Scalars start(inputRank, 0), at(entry);
  bool hasVectorAxis = getRank(indices.getValue()) >
                       static_cast<int64_t>(batch.size() + entry.size());
  if (hasVectorAxis)
    at.insert(at.begin() + layout.indexVectorAxis, 0);
  for (auto [ofInput, ofIndices] :
       llvm::zip(layout.inputBatchingAxes, layout.indicesBatchingAxes))
    start[ofInput] = at[ofIndices];
  for (auto [part, axis] : llvm::enumerate(layout.indexedAxes)) {
    if (hasVectorAxis)
      at[layout.indexVectorAxis] = part;
    start[axis] = toIndex(b, readAll(b, indices, at, batch)[0],
                          layout.hasUnsignedIndices);
  }
  return start;
}

/// Returns the position in the input of the element `offsets` of a window.
static Scalars addOffsets(const WindowLayout &layout, Scalars start,
                          ArrayRef<Scalar> offsets) {
  for (auto [axis, offset] :
       llvm::zip_equal(layout.getSpannedAxes(start.size()), offsets))
    start[axis] = start[axis].isLiteral() ? offset : start[axis] + offset;
  return start;
}

/// Returns the last start at which a window fits, for each axis of the input.
static Scalars getLastStart(Lowering &b, const WindowLayout &layout,
                            ArrayRef<OpFoldResult> inputSizes,
                            ArrayRef<OpFoldResult> denseSizes) {
  Scalars window(inputSizes.size(), 1), last;
  for (auto [axis, dense] : llvm::zip_equal(
           layout.getSpannedAxes(inputSizes.size()), layout.windowAxes))
    window[axis] = b.wrap(denseSizes[dense]);
  for (auto [size, extent] : llvm::zip(inputSizes, window))
    last.push_back(b.wrap(size) - extent);
  return last;
}

static Value createZero(Lowering &b, Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  if (!complex)
    return b.constant(0, type).getValue();
  Value zero = createZero(b, complex.getElementType());
  return complex::CreateOp::create(b, type, zero, zero);
}

Value vmap::lowerGatherWindows(GatherWindowsOp op, Lowering &b) {
  WindowLayout layout = WindowLayout::get(op);
  int64_t batchRank = op.getBatchRank();
  Sizes sizes = b.getResultSizes();
  Type type = getElementTypeOrSelf(op.getInput());
  if (isStaticallyEmpty(op.getInput()) ||
      llvm::is_contained(pick(op.getWindowSizes(), layout.collapsedAxes), 0))
    return b.generate(sizes, [&](ArrayRef<Scalar>) {
      return Scalars{b.wrap(createZero(b, type))};
    })[0];

  Scalars last =
      getLastStart(b, layout, getExampleSizes(b, op.getInput(), batchRank),
                   ArrayRef(sizes).drop_front(batchRank));
  return generateBatched(
      b, sizes, type, batchRank,
      [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> dense) {
        Scalars start =
            readStart(b, layout, last.size(), b.wrap(op.getIndices()),
                      pick(dense, layout.getStartAxes(dense.size())), batch);
        for (int64_t axis : layout.indexedAxes)
          start[axis] = clamp(start[axis], 0, last[axis]);
        return readAll(
            b, b.wrap(op.getInput()),
            addOffsets(layout, start, pick(dense, layout.windowAxes)),
            batch)[0];
      });
}

/// Updates the window at `start` with one structured op on slices.
static Scalars updateSlices(ScatterWindowsOp op, Lowering &b,
                            ArrayRef<Scalar> batch, ArrayRef<Scalar> inputs,
                            ArrayRef<Scalar> start, ArrayRef<Scalar> updates,
                            ArrayRef<Scalar> entry) {
  WindowLayout layout = WindowLayout::get(op);
  Sizes window = pick(getSizes(b, updates[0].getValue()), layout.windowAxes);
  SmallVector<tensor::ExtractSliceOp> slices;
  auto getWindows = [&](ArrayRef<Scalar> tensors, ArrayRef<Scalar> corner,
                        ArrayRef<int64_t> axes) {
    Sizes offsets, ones(corner.size(), b.getIndexAttr(1)), sizes = ones;
    for (const Scalar &index : corner)
      offsets.push_back(b.constant(index, b.getIndexType()).getValue());
    for (auto [axis, size] : llvm::zip_equal(axes, window))
      sizes[axis] = size;
    return llvm::map_to_vector(unwrapAll(tensors), [&](Value tensor) -> Value {
      auto type =
          getTensorType(tensor).clone(decomposeMixedValues(window).first);
      return slices.emplace_back(tensor::ExtractSliceOp::create(
          b, type, tensor, offsets, sizes, ones));
    });
  };
  Scalars corner(entry);
  for (int64_t axis : layout.windowAxes)
    corner.insert(corner.begin() + axis, 0);
  Values present =
      getWindows(inputs, start, layout.getSpannedAxes(start.size()));
  Values given = getWindows(updates, corner, layout.windowAxes);

  SmallVector maps(2 * inputs.size(), b.getMultiDimIdentityMap(window.size()));
  Values updated =
      b.structured(given, present, maps, [&](ArrayRef<Scalar> all) {
        Scalars pair =
            join(all.take_back(inputs.size()), all.take_front(inputs.size()));
        for (auto [element, type] :
             llvm::zip(pair, op.getBody()->getArgumentTypes()))
          element = element.to(type);
        return inlineBody(b, *op.getBody(), join(pair, batch));
      });
  Scalars results;
  for (auto [part, slice] : llvm::zip(updated, slices))
    results.emplace_back(b, insertBack(b, part, slice));
  return results;
}

// for each start: if its window fits: for each element of the window:
//   inputs[to] = body(inputs[to], updates[from])
static Scalars scatterExample(ScatterWindowsOp op, Lowering &b,
                              ArrayRef<Scalar> batch, ArrayRef<Scalar> inputs,
                              Scalar indices, ArrayRef<Scalar> updates) {
  WindowLayout layout = WindowLayout::get(op);
  Sizes inputSizes = getSizes(b, inputs[0].getValue());
  Sizes denseSizes = getSizes(b, updates[0].getValue());
  Scalars lastStart = getLastStart(b, layout, inputSizes, denseSizes);
  Scalars lastElement = llvm::map_to_vector<4>(
      inputSizes, [&](OpFoldResult size) { return b.wrap(size) - 1; });
  auto isWithin = [&](ArrayRef<Scalar> position, ArrayRef<Scalar> last) {
    Scalar result = b.constant(true, b.getI1Type());
    for (int64_t axis : layout.indexedAxes)
      result = result & (position[axis] >= 0) & (position[axis] <= last[axis]);
    // Such an axis can be empty, and leave no room even at 0.
    for (int64_t axis : layout.collapsedAxes)
      if (!llvm::is_contained(layout.indexedAxes, axis))
        result = result & (last[axis] >= 0);
    return result;
  };

  bool hasLongRows = !layout.windowAxes.empty() &&
                     getConstantIntValue(
                         denseSizes[layout.windowAxes.back()]) >= kMinVectorRow;
  auto updateWindow = [&](ArrayRef<Scalar> entry, ArrayRef<Scalar> before) {
    Scalars start = readStart(b, layout, inputSizes.size(), indices, entry);
    auto updateElement = [&](ArrayRef<Scalar> offsets, ArrayRef<Scalar> now) {
      // A sum that wraps is negative, and so still outside.
      Scalars from(entry), to = addOffsets(layout, start, offsets);
      for (auto [axis, offset] : llvm::zip(layout.windowAxes, offsets))
        from.insert(from.begin() + axis, offset);
      auto update = [&] {
        Scalars present = readAll(b, now, to);
        Scalars arguments =
            join(join(present, readAll(b, updates, from)), batch);
        return writeAll(b, inlineBody(b, *op.getBody(), arguments), now, to);
      };
      return op.getPartialWindows()
                 ? b.when(isWithin(to, lastElement), update, now)
                 : update();
    };
    auto updateAll = [&] {
      if (hasLongRows && !op.getPartialWindows())
        return updateSlices(op, b, batch, before, start, updates, entry);
      return loopOver(b, pick(denseSizes, layout.windowAxes), before,
                      updateElement);
    };
    return op.getPartialWindows()
               ? updateAll()
               : b.when(isWithin(start, lastStart), updateAll, before);
  };
  return loopOver(b, pick(denseSizes, layout.getStartAxes(denseSizes.size())),
                  inputs, updateWindow);
}

Values vmap::lowerScatterWindows(ScatterWindowsOp op, Lowering &b) {
  Sizes sizes = b.getResultSizes();
  Values inputs = llvm::map_to_vector(
      op.getInputs(), [&](Value input) { return b.broadcast(input, sizes); });
  if (isStaticallyEmpty(op.getUpdates().front()))
    return inputs;
  return forEachPart(b, op.getBatchRank(),
                     op->getOperands().drop_front(inputs.size()), inputs,
                     [&](ArrayRef<Scalar> batch, ArrayRef<Scalar> reads,
                         ArrayRef<Scalar> writes) {
                       return scatterExample(op, b, batch, writes,
                                             reads.front(), reads.drop_front());
                     });
}
