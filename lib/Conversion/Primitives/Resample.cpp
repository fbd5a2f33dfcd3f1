//===- Resample.cpp - Lowering of the resample primitives -----------------===//

#include "Conversion/Interpolation.h"
#include "Conversion/Primitives/Indexing.h"
#include "VmapDialect/IR/ResampleOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace mlir::vmap;

static constexpr size_t firstSpatialAxis = 2;

static Scalar roundHalfAway(Scalar x) { return x.apply<math::RoundOp>(); }

//===----------------------------------------------------------------------===//
// Resizing
//===----------------------------------------------------------------------===//

namespace {
/// Where the elements of one resized axis come from: element i is at the
/// coordinate `(i + centre) * ratio - shift` of the source.
class ResizedAxis {
public:
  template <typename OpT>
  ResizedAxis(OpT op, Lowering &b, OpFoldResult from, OpFoldResult to,
              std::optional<double> scale = std::nullopt)
      : isNearest(op.getMode() == "nearest"),
        // Other frameworks pick the nearest element in f32, whatever its type.
        type(isNearest ? b.getF32Type()
                       : getComputeType(op.getType().getElementType())),
        from(b.wrap(from)), to(b.wrap(to)) {
    setCoordinateMode(b, op.getCoordinateMode().value_or("asymmetric"), scale);
  }

  Neighbours getSources(Scalar index) const;

  /// Returns a range that has every element with `source` among its sources.
  std::pair<Scalar, Scalar> getReaders(Scalar source) const;

private:
  void setCoordinateMode(Lowering &b, StringRef mode,
                         std::optional<double> scale);

  bool isNearest;
  Type type;
  Scalar from, to, ratio = 0;
  double centre = 0, shift = 0;
};
} // namespace

void ResizedAxis::setCoordinateMode(Lowering &b, StringRef mode,
                                    std::optional<double> scale) {
  // Nearest mode rounds down, so a shift of -1/2 makes it round to nearest.
  if (mode == "align_corners") {
    ratio = select(to > 1, (from - 1).to(type) / (to - 1).to(type), 0);
    shift = isNearest ? -0.5 : 0;
    return;
  }
  if (mode == "half_pixel") {
    centre = 0.5;
    shift = isNearest ? 0 : 0.5;
  }
  ratio = from.to(type) / to.to(type);
  if (!scale)
    return;
  Scalar ignoresScale = to == from;
  if (isNearest)
    ignoresScale = ignoresScale | (to == from * 2);
  ratio = select(ignoresScale, ratio, 1 / *scale);
}

Neighbours ResizedAxis::getSources(Scalar index) const {
  Scalar coordinate = (index.to(type) + centre) * ratio - shift;
  coordinate = clamp(coordinate, 0, (from - 1).to(type));
  if (isNearest)
    return {getNeighbourAt(floor(coordinate), from)};
  return getLinearNeighbours(coordinate, from);
}

std::pair<Scalar, Scalar> ResizedAxis::getReaders(Scalar source) const {
  // The readers are less than 1 away; one more on each side covers rounding.
  // With a ratio of 0, every element is at the coordinate 0.
  Scalar step = max(ratio, 1e-30);
  auto invert = [&](int64_t distance, double margin) {
    Scalar index = ((source + distance).to(type) + shift) / step - centre;
    return min(clamp(index + margin, 0, to.to(type)).to(to.getType()), to);
  };
  Scalar begin = invert(-1, -1);
  return {begin, invert(1, 2)};
}

static Scalars withIndex(ArrayRef<Scalar> indices, size_t axis, Scalar index) {
  Scalars result(indices);
  result[axis] = index;
  return result;
}

static bool areStaticallyEqual(OpFoldResult lhs, OpFoldResult rhs) {
  return isa<Attribute>(lhs) && lhs == rhs;
}

// Interpolating one axis at a time takes 2 reads for each axis, not 2^axes.
static Value lowerResize(ResizeOp op, Lowering &b) {
  Sizes sizes = getSizes(b, op.getInput());
  Sizes resultSizes = b.getResultSizes();
  SmallVector<ResizedAxis, 3> axes;
  for (size_t axis : llvm::seq(firstSpatialAxis, sizes.size())) {
    std::optional<double> scale;
    if (op.getScales())
      scale = (*op.getScales())[axis - firstSpatialAxis];
    if (!resultSizes[axis])
      resultSizes[axis] = (b.wrap(sizes[axis]).to(b.getF64Type()) * *scale)
                              .to(b.getIndexType())
                              .getValue();
    axes.emplace_back(op, b, sizes[axis], resultSizes[axis], scale);
  }

  Value image = op.getInput();
  if (op.getMode() == "nearest")
    return b.generate(resultSizes, [&](ArrayRef<Scalar> indices) {
      Scalars source(indices);
      for (auto [index, axis] :
           llvm::zip(llvm::drop_begin(source, firstSpatialAxis), axes))
        index = axis.getSources(index).front().index;
      return Scalars{b.extract(image, source)};
    })[0];

  // The last axis comes first, so that the later and larger steps read whole
  // rows.
  for (size_t axis : llvm::reverse(llvm::seq(firstSpatialAxis, sizes.size()))) {
    if (areStaticallyEqual(sizes[axis], resultSizes[axis]))
      continue;
    sizes[axis] = resultSizes[axis];
    image = b.generate(sizes, [&](ArrayRef<Scalar> indices) {
      Neighbours sources =
          axes[axis - firstSpatialAxis].getSources(indices[axis]);
      return Scalars{interpolate(sources, [&](ArrayRef<Scalar> source) {
        return b.extract(image, withIndex(indices, axis, source[0]));
      })};
    })[0];
  }
  return image;
}

// Each element gathers from its readers, which keeps the sums in a fixed order.
static Value lowerResizeGrad(ResizeGradOp op, Lowering &b) {
  Value grad = op.getGrad();
  Type type = getComputeType(op.getType().getElementType());
  Sizes sizes = getSizes(b, grad);
  Sizes resultSizes = b.getResultSizes();
  for (size_t axis : llvm::seq(firstSpatialAxis, sizes.size())) {
    if (areStaticallyEqual(sizes[axis], resultSizes[axis]))
      continue;
    ResizedAxis resized(op, b, resultSizes[axis], sizes[axis]);
    sizes[axis] = resultSizes[axis];
    grad = b.generate(sizes, [&](ArrayRef<Scalar> indices) {
      auto addReader = [&](Scalar reader, ArrayRef<Scalar> carried) {
        Scalar sum = carried[0];
        Scalar x = b.extract(grad, withIndex(indices, axis, reader));
        for (const Neighbour &source : resized.getSources(reader)) {
          Scalar isHere = source.isInside & (source.index == indices[axis]);
          sum = sum + select(isHere, source.weight * x, 0);
        }
        return Scalars{sum};
      };
      auto [begin, end] = resized.getReaders(indices[axis]);
      return b.loop(begin, end, b.constant(0, type), addReader);
    })[0];
  }
  return grad;
}

//===----------------------------------------------------------------------===//
// Sampling at given coordinates
//===----------------------------------------------------------------------===//

namespace {
/// A coordinate in an image, and its derivative by the entry of the grid.
struct Coordinate {
  Scalar value, slope;
};

/// Where one entry of the grid points.
struct GridPoint {
  SmallVector<Neighbours, 3> neighbours;
  Scalars slopes;
};
} // namespace

/// Folds `x` into [low, low + span], as if between two mirrors.
static Coordinate reflect(Coordinate x, double low, Scalar span) {
  // An image of one element has no span with align_corners, and any will do.
  span = max(span, 1);
  Scalar distance = abs(x.value - low);
  Scalar period = span * 2;
  Scalar phase = distance - floor(distance / period) * period;
  Scalar isBehind = x.value < low;
  return {min(phase, period - phase) + low,
          select(isBehind ^ (phase >= span), -x.slope, x.slope)};
}

template <typename OpT>
static Coordinate getGridCoordinate(OpT op, Scalar normalized, Scalar size) {
  // -1 and 1 stand for `low` and `low + span`.
  Scalar last = (size - 1).to(normalized.getType());
  double low = op.getAlignCorners() ? 0 : -0.5;
  Scalar span = op.getAlignCorners() ? last : last + 1;
  Coordinate x = {(normalized + 1) / 2 * span + low, span / 2};
  if (op.getPaddingMode() == "reflection")
    x = reflect(x, low, span);
  if (op.getPaddingMode() == "zeros")
    return x;
  Scalar isFree = x.value > 0;
  return {clamp(x.value, 0, last),
          select(isFree & (x.value < last), x.slope, 0)};
}

/// Reads the entry of `grid` at `position`, after its `leading` axes.
template <typename OpT>
static GridPoint readGrid(OpT op, Lowering &b, Value grid,
                          ArrayRef<Scalar> leading, ArrayRef<Scalar> position) {
  GridPoint point;
  size_t numSpatial = position.size();
  for (size_t i : llvm::seq(numSpatial)) {
    Scalar size = b.wrap(
        getSize(b, op.getInput(), op.getBatchRank() + firstSpatialAxis + i));
    Scalar normalized = b.extract(
        grid, leading, inserting(position, numSpatial, numSpatial - 1 - i));
    auto [coordinate, slope] = getGridCoordinate(op, normalized, size);
    point.neighbours.push_back(
        op.getMode() == "nearest"
            ? Neighbours{getNeighbourAt(roundHalfAway(coordinate), size)}
            : getLinearNeighbours(coordinate, size));
    point.slopes.push_back(slope);
  }
  return point;
}

static Value lowerGridSample(GridSampleOp op, Lowering &b) {
  int64_t channelAxis = op.getBatchRank() + 1;
  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> plane = indices.take_front(channelAxis + 1);
    GridPoint point = readGrid(op, b, op.getGrid(), plane.drop_back(),
                               indices.drop_front(plane.size()));
    return Scalars{interpolate(point.neighbours, [&](ArrayRef<Scalar> source) {
      return b.extract(op.getInput(), plane, source);
    })};
  })[0];
}

// Planes run in parallel and their samples in order, which fixes the sums.
static Value getImageGrad(GridSampleGradOp op, Lowering &b, Type type) {
  int64_t channelAxis = op.getBatchRank() + 1;
  auto fillPlane = [&](ValueRange inputs, ValueRange zeros) -> Values {
    auto addSample = [&](ArrayRef<Scalar> at, ArrayRef<Scalar> plane) {
      GridPoint point = readGrid(op, b, inputs[1], {}, at);
      return Scalars{b.wrap(distribute(
          b, point.neighbours, b.extract(inputs[0], at), plane[0].getValue(),
          [](ArrayRef<Scalar> source) { return Scalars(source); }))};
    };
    return {loopOver(b, getSizes(b, inputs[0]), b.wrap(zeros[0]), addSample)[0]
                .getValue()};
  };
  return b.forEachExample(
      channelAxis + 1,
      {op.getGrad(), insertUnitAxes(b, op.getGrid(), channelAxis)},
      createFilled(b, b.getResultSizes(0), 0, type), fillPlane)[0];
}

static Value getGridGrad(GridSampleGradOp op, Lowering &b, Type type) {
  Sizes sizes = b.getResultSizes(1);
  if (op.getMode() == "nearest")
    return createFilled(b, sizes, 0, type);
  int64_t channelAxis = op.getBatchRank() + 1;
  Scalar numChannels = b.wrap(getSize(b, op.getInput(), channelAxis));
  sizes.back() = b.getIndexAttr(1);
  Values parts = b.generate(sizes, [&](ArrayRef<Scalar> indices) {
    ArrayRef<Scalar> sample = indices.take_front(channelAxis);
    ArrayRef<Scalar> position = indices.drop_front(channelAxis).drop_back();
    GridPoint point = readGrid(op, b, op.getGrid(), sample, position);
    auto addChannel = [&](Scalar channel, ArrayRef<Scalar> carried) {
      auto plane = inserting(sample, channelAxis, channel);
      Scalar grad = b.extract(op.getGrad(), plane, position);
      auto read = [&](ArrayRef<Scalar> source) {
        return b.extract(op.getInput(), plane, source);
      };
      Scalars sums(carried);
      for (auto [axis, sum] : llvm::enumerate(sums))
        sum = sum + grad * interpolateSlope(point.neighbours, axis, read);
      return sums;
    };
    Scalars sums =
        b.loop(0, numChannels, Scalars(position.size(), b.constant(0, type)),
               addChannel);
    for (auto [sum, slope] : llvm::zip(sums, point.slopes))
      sum = sum * slope;
    return Scalars(llvm::reverse(sums));
  });
  return tensor::ConcatOp::create(b, sizes.size() - 1, parts);
}

static Values lowerGridSampleGrad(GridSampleGradOp op, Lowering &b) {
  Type type = getComputeType(op.getGrad().getType().getElementType());
  return {getImageGrad(op, b, type), getGridGrad(op, b, type)};
}

/// Returns the coordinate of sample `index` of `count`, in a box from `begin`
/// to `end` on an axis of `size` elements.
static Scalar getCropCoordinate(StringRef method, Scalar index, int64_t count,
                                Scalar begin, Scalar end, Scalar size) {
  Scalar last = size - 1;
  if (method == "bilinear_v2") {
    Scalar first = (begin * size).apply<math::TruncOp>();
    Scalar length = max((end * size).apply<math::TruncOp>() - first + 1, 1);
    Scalar within =
        clamp((index + 0.5) * (length / count) - 0.5, 0, length - 1);
    return clamp(first + within, 0, last);
  }
  if (count == 1)
    return (begin + end) / 2 * last;
  // This form is exact at both ends, and the clamp holds the rest between them,
  // so rounding never pushes a box at the border out of the image.
  Scalar fraction = index / (count - 1);
  Scalar point = begin * (1 - fraction) + end * fraction;
  return clamp(point, min(begin, end), max(begin, end)) * last;
}

static Value lowerCropAndResize(CropAndResizeOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  Type type = getComputeType(op.getType().getElementType());
  Sizes sizes = getSizes(b, op.getInput());
  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> all) {
    ArrayRef<Scalar> batch = all.take_front(batchRank);
    Scalar box = all[batchRank], channel = all.back();
    Scalar image = b.extract(op.getBoxIndex(), batch, box).to(b.getIndexType());
    Scalar isValid = (image >= 0) & (image < b.wrap(sizes[batchRank]));
    image = select(isValid, image, 0);

    SmallVector<Neighbours, 2> neighbours;
    for (auto [i, count] : llvm::enumerate(op.getCropSize())) {
      size_t axis = batchRank + 1 + i;
      Scalar size = b.wrap(sizes[axis]);
      Scalar begin = b.extract(op.getBoxes(), batch, {box, i});
      Scalar end = b.extract(op.getBoxes(), batch, {box, i + 2});
      Scalar coordinate = getCropCoordinate(op.getMethod(), all[axis].to(type),
                                            count, begin, end, size.to(type));
      isValid =
          isValid & (coordinate >= 0) & (coordinate <= (size - 1).to(type));
      neighbours.push_back(
          op.getMethod() == "nearest"
              ? Neighbours{getNeighbourAt(roundHalfAway(coordinate), size)}
              : getLinearNeighbours(coordinate, size));
    }
    Scalar value = interpolate(neighbours, [&](ArrayRef<Scalar> source) {
      return b
          .extract(op.getInput(), batch, {image, source[0], source[1], channel})
          .to(type);
    });
    return Scalars{select(isValid, value, op.getExtrapolationValue())};
  })[0];
}

void vmap::populateResampleLowerings(RewritePatternSet &patterns) {
  addLowering(patterns, lowerResize, Fusing::Forbidden);
  addLowering(patterns, lowerResizeGrad, Fusing::Forbidden);
  addLowering(patterns, lowerGridSample, Fusing::Forbidden);
  addLowering(patterns, lowerGridSampleGrad, Fusing::Forbidden);
  addLowering(patterns, lowerCropAndResize, Fusing::Forbidden);
}
