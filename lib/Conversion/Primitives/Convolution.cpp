//===- Convolution.cpp - Lowering of the convolution primitives -----------===//

#include "Conversion/Interpolation.h"
#include "Conversion/Windows.h"
#include "VmapDialect/IR/ConvolutionOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the part of `tensor` at `tap` of the kernel axes, which start at
/// `firstAxis` and stay with extent 1.
static Value sliceAtTap(Lowering &b, Value tensor, int64_t firstAxis,
                        ArrayRef<Scalar> tap) {
  Sizes sizes = getSizes(b, tensor);
  Sizes offsets(sizes.size(), b.getIndexAttr(0));
  for (auto [i, index] : llvm::enumerate(tap)) {
    offsets[firstAxis + i] = index.getValue();
    sizes[firstAxis + i] = b.getIndexAttr(1);
  }
  return extractBlock(b, tensor, offsets, sizes);
}

namespace {
/// The three tensors of `features += image * weight`. A convolution and its two
/// gradients are the same loop nest, each summing into another of them.
enum Role { Image, Weight, Features };

class Convolution {
public:
  /// `operands` has an entry for each role, which is null for the result.
  template <typename OpT>
  Convolution(OpT op, Lowering &b, std::array<Value, 3> operands)
      : b(b), batchRank(op.getBatchRank()), groups(op.getGroups()),
        window(op, getRank(op.getInput()) - batchRank - 2),
        type(getComputeType(op.getType().getElementType())), tensors(operands) {
  }

  Value lower();

private:
  /// Returns the axis that the groups divide.
  int64_t getGroupedAxis(Role role) const {
    return batchRank + (role == Weight ? 0 : window.getChannelAxis());
  }
  /// Returns the first spatial axis once the groups have an axis of their own.
  int64_t getFirstSpatialAxis(Role role) const {
    int64_t axis = batchRank + window.getFirstSpatialAxis();
    return axis + (groups > 1 && getGroupedAxis(role) < axis);
  }
  Sizes splitIntoGroups(OpFoldResult size);
  /// Without `windows`, the image has one element for each position.
  AffineMap getMap(Role role, const SlidingWindows *windows);
  /// Adds the products of the other two tensors to that of `result`.
  Value contract(Role result, const SlidingWindows *windows);
  template <typename NamedOp>
  Value contractAs();

  Lowering &b;
  int64_t batchRank, groups;
  Window window;
  Type type;
  std::array<Value, 3> tensors;
};
} // namespace

static constexpr std::array<Role, 3> allRoles = {Image, Weight, Features};

Sizes Convolution::splitIntoGroups(OpFoldResult size) {
  if (groups == 1)
    return {size};
  return {
      b.getIndexAttr(groups),
      affine::makeComposedFoldedAffineApply(
          b, b.getLoc(), b.getAffineSymbolExpr(0).floorDiv(groups), {size})};
}

AffineMap Convolution::getMap(Role role, const SlidingWindows *windows) {
  unsigned numLoops = 0;
  auto addLoops = [&](int64_t count) {
    SmallVector<AffineExpr> loops;
    while (count--)
      loops.push_back(b.getAffineDimExpr(numLoops++));
    return loops;
  };
  SmallVector<AffineExpr> indices = addLoops(batchRank);
  SmallVector<AffineExpr> sample = addLoops(1);
  SmallVector<AffineExpr> group = addLoops(groups > 1);
  SmallVector<AffineExpr> filter = addLoops(1);
  SmallVector<AffineExpr> position = addLoops(window.numSpatial);
  SmallVector<AffineExpr> channel = addLoops(1);
  SmallVector<AffineExpr> tap = addLoops(window.numSpatial);
  auto inGroup = [&](ArrayRef<AffineExpr> loop) {
    return inserting(group, group.size(), loop.front());
  };

  if (role == Image && windows)
    for (auto [i, index] : llvm::enumerate(position))
      index = windows->getPaddedIndex(i, index, tap[i]);
  llvm::append_range(
      indices,
      role == Weight
          ? window.arrange<AffineExpr>(inGroup(filter), channel, tap)
          : window.arrange<AffineExpr>(
                sample, inGroup(role == Image ? channel : filter), position));
  return AffineMap::get(numLoops, 0, indices, b.getContext());
}

Value Convolution::contract(Role result, const SlidingWindows *windows) {
  Values inputs;
  SmallVector<AffineMap> maps;
  for (Role role : allRoles) {
    if (role == result)
      continue;
    // An operand does without the batch axes along which it is shared.
    ArrayRef<int64_t> shape = getTensorType(tensors[role]).getShape();
    SmallVector<int64_t> shared = llvm::filter_to_vector(
        llvm::seq(batchRank), [&](int64_t axis) { return shape[axis] == 1; });
    inputs.push_back(dropUnitAxes(b, tensors[role], shared));
    maps.push_back(getMap(role, windows).dropResults(shared));
  }
  maps.push_back(getMap(result, windows));
  return b.structured(inputs, tensors[result], maps, [](ArrayRef<Scalar> x) {
    return Scalars{x[2] + x[0] * x[1]};
  })[0];
}

template <typename NamedOp>
Value Convolution::contractAs() {
  return NamedOp::create(b, tensors[Features].getType(),
                         ValueRange{tensors[Image], tensors[Weight]},
                         tensors[Features], b.getI64TensorAttr(window.strides),
                         b.getI64TensorAttr(window.dilations))
      .getResult(0);
}

Value Convolution::lower() {
  Role result =
      *llvm::find_if(allRoles, [&](Role role) { return !tensors[role]; });
  Value zero = b.constant(0, type).getValue();
  std::array<Sizes, 3> sizes;
  for (Role role : allRoles)
    sizes[role] =
        role == result ? b.getResultSizes() : getSizes(b, tensors[role]);
  if (llvm::any_of(tensors, [](Value x) { return x && isStaticallyEmpty(x); }))
    return createFilled(b, sizes[result], zero);

  SlidingWindows windows(
      b, window, getFirstSpatialAxis(Image), window.getSpatial(sizes[Image]),
      window.getSpatial(sizes[Weight]), window.getSpatial(sizes[Features]));
  for (Role role : allRoles) {
    int64_t axis = getGroupedAxis(role);
    Sizes parts = splitIntoGroups(sizes[role][axis]);
    if (role == result)
      sizes[role].insert(sizes[role].erase(&sizes[role][axis]), parts.begin(),
                         parts.end());
    else
      tensors[role] = splitAxis(b, b.convert(tensors[role], type), axis, parts);
  }

  Value sums;
  if (result == Image) {
    // One product for each tap, so that strides cost no multiplications by 0.
    Value weight = tensors[Weight];
    sums = windows.accumulate(
        sizes[Image], type, [&](Value met, ArrayRef<Scalar> tap) {
          tensors[Image] = met;
          tensors[Weight] =
              sliceAtTap(b, weight, getFirstSpatialAxis(Weight), tap);
          return contract(Image, /*windows=*/nullptr);
        });
  } else {
    tensors[Image] = windows.pad(tensors[Image], /*fill=*/0);
    tensors[result] = createFilled(b, sizes[result], zero);
    bool hasName = result == Features && window.numSpatial == 2 &&
                   batchRank == 0 && groups == 1;
    if (!hasName)
      sums = contract(result, &windows);
    else if (window.channelsLast)
      sums = contractAs<linalg::Conv2DNhwcFhwcOp>();
    else
      sums = contractAs<linalg::Conv2DNchwFchwOp>();
  }
  return groups == 1 ? sums : mergeAxes(b, sums, getGroupedAxis(result));
}

static Value lowerCol2Im(Col2ImOp op, Lowering &b) {
  Window window(op, op.getKernel().size());
  Sizes sizes = b.getResultSizes();
  Sizes kernel = getAsIndexOpFoldResult(b.getContext(), op.getKernel());
  Sizes positions;
  for (auto [axis, extent, taps] :
       llvm::enumerate(op.getOutputSize(), op.getKernel()))
    positions.push_back(b.getIndexAttr(getStaticExtent(
        window.countPositions(axis, b.getAffineConstantExpr(extent),
                              b.getAffineConstantExpr(taps)))));
  SlidingWindows windows(b, window, /*firstAxis=*/2, window.getSpatial(sizes),
                         kernel, positions);

  Value columns =
      splitAxis(b, splitAxis(b, op.getInput(), 3, positions), 2, kernel);
  auto kernelAxes = llvm::to_vector(llvm::seq<int64_t>(2, window.getRank()));
  Type type = getComputeType(op.getType().getElementType());
  return windows.accumulate(sizes, type, [&](Value met, ArrayRef<Scalar> tap) {
    Value terms = dropUnitAxes(b, sliceAtTap(b, columns, 2, tap), kernelAxes);
    return addTerms(b, met, terms, [](ArrayRef<Scalar> x) { return x[0]; });
  });
}

static Value lowerDeformableOffsets(DeformableOffsetsOp op, Lowering &b) {
  Window window(op, /*numSpatial=*/2);
  ArrayRef<int64_t> kernel = op.getKernel();
  int64_t batchRank = op.getBatchRank();
  Sizes imageSizes = getSizes(b, op.getInput());
  SlidingWindows windows(b, window, batchRank + window.getFirstSpatialAxis(),
                         window.getSpatial(imageSizes),
                         getAsIndexOpFoldResult(b.getContext(), kernel),
                         window.getSpatial(getSizes(b, op.getOffsets())));
  // At least 1, since the division by it may move out of an empty loop.
  Scalar groupSize =
      max(b.wrap(window.getChannel(imageSizes)) / op.getGroups(), 1);

  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> batch = indices.take_front(batchRank);
    Scalar sample = indices[batchRank], channel = window.getChannel(indices);
    Scalars position, tap;
    for (auto [index, size] : llvm::zip(window.getSpatial(indices), kernel)) {
      position.push_back(index / size);
      tap.push_back(index % size);
    }
    // The three parts of `offsets` are for the width, the height and the scale.
    auto readOffset = [&](int64_t part) {
      Scalar group = channel / groupSize + part * op.getGroups();
      Scalar row = group * kernel[0] + tap[0];
      return b.extract(
          op.getOffsets(), batch,
          window.arrange<Scalar>(sample, row * kernel[1] + tap[1], position));
    };

    SmallVector<Neighbours, 2> neighbours;
    for (auto [i, axis] : llvm::enumerate(windows.getAxes())) {
      Scalar shift = readOffset(1 - i);
      Scalar base = windows.locate(i, position[i], tap[i]).to(shift.getType());
      neighbours.push_back(
          getLinearNeighbours(base + shift, b.wrap(axis.image)));
    }
    Scalar value = interpolate(neighbours, [&](ArrayRef<Scalar> spatial) {
      return b.extract(op.getInput(), batch,
                       window.arrange<Scalar>(sample, channel, spatial));
    });
    return Scalars{value * readOffset(2)};
  })[0];
}

void vmap::populateConvolutionLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, [](ConvOp op, Lowering &b) {
    return Convolution(op, b, {op.getInput(), op.getWeight(), nullptr}).lower();
  });
  addLowering(patterns, [](ConvTransposeOp op, Lowering &b) {
    return Convolution(op, b, {nullptr, op.getWeight(), op.getInput()}).lower();
  });
  addLowering(patterns, [](ConvWeightGradOp op, Lowering &b) {
    return Convolution(op, b, {op.getInput(), nullptr, op.getGrad()}).lower();
  });
  addLowering(patterns, lowerCol2Im);
  addLowering(patterns, lowerDeformableOffsets, Fusing::Forbidden);
}
