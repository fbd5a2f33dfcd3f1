//===- Convolution.cpp - Lowering of the convolution primitives -----------===//

#include "Conversion/Interpolation.h"
#include "Conversion/Primitives/Indexing.h"
#include "Conversion/Windows.h"
#include "VmapDialect/IR/ConvolutionOps.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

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

//===----------------------------------------------------------------------===//
// Windows as columns
//===----------------------------------------------------------------------===//

template <typename OpT>
static SlidingWindows getColumnWindows(OpT op, Lowering &b,
                                       ArrayRef<OpFoldResult> imageSizes) {
  Window window(op, op.getKernel().size());
  ArrayRef<OpFoldResult> spatial = imageSizes.drop_front(2);
  Sizes positions;
  for (auto [axis, size, taps] : llvm::enumerate(spatial, op.getKernel()))
    positions.push_back(affine::makeComposedFoldedAffineApply(
        b, b.getLoc(),
        window.countPositions(axis, b.getAffineSymbolExpr(0),
                              b.getAffineConstantExpr(taps)),
        {size}));
  return {b,
          window,
          /*firstAxis=*/2,
          spatial,
          getAsIndexOpFoldResult(b.getContext(), op.getKernel()),
          positions};
}

using Axis = SlidingWindows::Axis;

static Sizes listSizes(const SlidingWindows &windows,
                       OpFoldResult Axis::*size) {
  return llvm::map_to_vector(windows.getAxes(), std::mem_fn(size));
}

static Value lowerIm2Col(Im2ColOp op, Lowering &b) {
  Sizes sizes = getSizes(b, op.getInput());
  SlidingWindows windows = getColumnWindows(op, b, sizes);
  sizes = windows.withSpatial(sizes, &Axis::kernel);
  sizes.append(listSizes(windows, &Axis::positions));

  int64_t numSpatial = op.getKernel().size();
  AffineMap loops = b.getMultiDimIdentityMap(sizes.size());
  SmallVector<AffineExpr> element(loops.getResults().take_front(2));
  for (int64_t i : llvm::seq(numSpatial))
    element.push_back(windows.getPaddedIndex(
        i, loops.getResult(2 + numSpatial + i), loops.getResult(2 + i)));
  Value padded = windows.pad(op.getInput(), /*fill=*/0);
  Value empty =
      tensor::EmptyOp::create(b, sizes, op.getType().getElementType());
  Value columns = b.structured(
      padded, empty,
      {AffineMap::get(sizes.size(), 0, element, b.getContext()), loops},
      [](ArrayRef<Scalar> x) { return Scalars{x[0]}; })[0];
  return mergeAxes(b, mergeAxes(b, columns, 2, numSpatial), 3, numSpatial);
}

static Value lowerCol2Im(Col2ImOp op, Lowering &b) {
  Sizes sizes = b.getResultSizes();
  SlidingWindows windows = getColumnWindows(op, b, sizes);
  Sizes kernel = listSizes(windows, &Axis::kernel);
  Sizes positions = listSizes(windows, &Axis::positions);
  Value columns =
      splitAxis(b, splitAxis(b, op.getInput(), 3, positions), 2, kernel);
  auto kernelAxes = llvm::to_vector(llvm::seq<int64_t>(2, getRank(op)));
  Type type = getComputeType(op.getType().getElementType());
  return windows.accumulate(sizes, type, [&](Value met, ArrayRef<Scalar> tap) {
    Value terms = dropUnitAxes(b, sliceAtTap(b, columns, 2, tap), kernelAxes);
    return addTerms(b, met, terms, [](ArrayRef<Scalar> x) { return x[0]; });
  });
}

//===----------------------------------------------------------------------===//
// Deformable windows
//===----------------------------------------------------------------------===//

namespace {
/// The windows of a deformable convolution. Indices come in two runs: those of
/// the `sample`, batch axes included, and those within it.
class DeformedWindows {
public:
  template <typename OpT>
  DeformedWindows(OpT op, Lowering &b)
      : b(b), input(op.getInput()), offsets(op.getOffsets()),
        window(op, /*numSpatial=*/2), kernel(op.getKernel()),
        groups(op.getGroups()), sampleRank(op.getBatchRank() + 1),
        type(getComputeType(getTensorType(input).getElementType())),
        windows(b, window, op.getBatchRank() + window.getFirstSpatialAxis(),
                window.getSpatial(getSizes(b, input)),
                getAsIndexOpFoldResult(b.getContext(), kernel),
                window.getSpatial(getSizes(b, offsets))),
        groupSize(b.wrap(getSize(b, input, getChannelAxis())) / groups),
        // The division may move out of an empty loop.
        groupDivisor(max(groupSize, 1)) {}

  Value sampleAll();
  Value getInputGrad(Value grad);
  Value getOffsetsGrad(Value grad);

private:
  /// One tap of one window, displaced.
  struct Tap {
    SmallVector<Neighbours, 2> neighbours;
    Scalar scale;
  };

  int64_t getChannelAxis() const {
    return sampleRank - 1 + window.getChannelAxis();
  }
  Scalar getChannel(ArrayRef<Scalar> at) const {
    return window.channelsLast ? at.back() : at.front();
  }
  Scalars arrange(Scalar channel, ArrayRef<Scalar> spatial) const {
    return window.arrange<Scalar>({}, channel, spatial);
  }
  Tap displace(Value from, ArrayRef<Scalar> sample, Scalar group,
               ArrayRef<Scalar> position, ArrayRef<Scalar> tap);
  /// Returns the tap that the forward op has `at` these indices.
  Tap displace(Value from, ArrayRef<Scalar> sample, ArrayRef<Scalar> at);

  Lowering &b;
  Value input, offsets;
  Window window;
  ArrayRef<int64_t> kernel;
  int64_t groups, sampleRank;
  Type type;
  SlidingWindows windows;
  Scalar groupSize, groupDivisor;
};
} // namespace

DeformedWindows::Tap
DeformedWindows::displace(Value from, ArrayRef<Scalar> sample, Scalar group,
                          ArrayRef<Scalar> position, ArrayRef<Scalar> tap) {
  // The three parts of the offsets are for the width, the height and the scale.
  auto readPart = [&](int64_t part) {
    Scalar row = (group + part * groups) * kernel[0] + tap[0];
    return b.extract(from, sample, arrange(row * kernel[1] + tap[1], position));
  };
  Tap displaced = {{}, readPart(2)};
  for (auto [i, axis] : llvm::enumerate(windows.getAxes())) {
    Scalar base = windows.locate(i, position[i], tap[i]).to(type);
    Scalar coordinate = base + readPart(1 - i);
    displaced.neighbours.push_back(
        getLinearNeighbours(coordinate, b.wrap(axis.image)));
  }
  return displaced;
}

DeformedWindows::Tap DeformedWindows::displace(Value from,
                                               ArrayRef<Scalar> sample,
                                               ArrayRef<Scalar> at) {
  Scalars position, tap;
  for (auto [index, size] : llvm::zip(window.getSpatial(at), kernel)) {
    position.push_back(index / size);
    tap.push_back(index % size);
  }
  return displace(from, sample, getChannel(at) / groupDivisor, position, tap);
}

Value DeformedWindows::sampleAll() {
  return generateBatched(
      b, b.getResultSizes(), type, sampleRank,
      [&](ArrayRef<Scalar> sample, ArrayRef<Scalar> at) {
        Tap tap = displace(offsets, sample, at);
        return tap.scale *
               interpolate(tap.neighbours, [&](ArrayRef<Scalar> spatial) {
                 return b.extract(input, sample,
                                  arrange(getChannel(at), spatial));
               });
      });
}

// Samples run in parallel and their taps in order, which fixes the sums.
Value DeformedWindows::getInputGrad(Value grad) {
  auto fillSample = [&](ValueRange inputs, ValueRange zeros) -> Values {
    auto addTap = [&](ArrayRef<Scalar> at, ArrayRef<Scalar> image) {
      Tap tap = displace(inputs[1], {}, at);
      return Scalars{b.wrap(
          distribute(b, tap.neighbours, b.extract(inputs[0], at) * tap.scale,
                     image[0].getValue(), [&](ArrayRef<Scalar> spatial) {
                       return arrange(getChannel(at), spatial);
                     }))};
    };
    return {loopOver(b, getSizes(b, inputs[0]), b.wrap(zeros[0]), addTap)[0]
                .getValue()};
  };
  return b.forEachExample(sampleRank, {grad, offsets},
                          createFilled(b, b.getResultSizes(0), 0, type),
                          fillSample)[0];
}

// Each tap sums its three parts over the channels of its group.
Value DeformedWindows::getOffsetsGrad(Value grad) {
  int64_t numTaps = kernel[0] * kernel[1];
  Sizes sizes = b.getResultSizes(1);
  sizes[getChannelAxis()] = b.getIndexAttr(groups * numTaps);
  Values parts = b.generate(sizes, [&](ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> sample = indices.take_front(sampleRank);
    Scalar entry = indices[getChannelAxis()], group = entry / numTaps;
    Scalars position = window.getSpatial(indices);
    Scalars tap = {entry / kernel[1] % kernel[0], entry % kernel[1]};
    Scalars met = {position[0] * kernel[0] + tap[0],
                   position[1] * kernel[1] + tap[1]};
    Tap displaced = displace(offsets, sample, group, position, tap);

    auto addChannel = [&](Scalar channel, ArrayRef<Scalar> sums) -> Scalars {
      Scalar weight = b.extract(grad, sample, arrange(channel, met));
      auto read = [&](ArrayRef<Scalar> spatial) {
        return b.extract(input, sample, arrange(channel, spatial));
      };
      return {
          sums[0] + weight * interpolateSlope(displaced.neighbours, 1, read),
          sums[1] + weight * interpolateSlope(displaced.neighbours, 0, read),
          sums[2] + weight * interpolate(displaced.neighbours, read)};
    };
    Scalar begin = group * groupSize, end = begin + groupSize;
    Scalars sums =
        b.loop(begin, end, Scalars(3, b.constant(0, type)), addChannel);
    return Scalars{sums[0] * displaced.scale, sums[1] * displaced.scale,
                   sums[2]};
  });
  return tensor::ConcatOp::create(b, getChannelAxis(), parts);
}

static Value lowerDeformableOffsets(DeformableOffsetsOp op, Lowering &b) {
  return DeformedWindows(op, b).sampleAll();
}

static Values lowerDeformableOffsetsGrad(DeformableOffsetsGradOp op,
                                         Lowering &b) {
  DeformedWindows windows(op, b);
  return {windows.getInputGrad(op.getGrad()),
          windows.getOffsetsGrad(op.getGrad())};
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
  addLowering(patterns, lowerIm2Col);
  addLowering(patterns, lowerCol2Im);
  addLowering(patterns, lowerDeformableOffsets, Fusing::Forbidden);
  addLowering(patterns, lowerDeformableOffsetsGrad, Fusing::Forbidden);
}
