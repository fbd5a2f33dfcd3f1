//===- Resample.cpp - Lowering of the resample primitives -----------------===//

#include "Conversion/Interpolation.h"
#include "VmapDialect/IR/ResampleOps.h"
#include "mlir/Dialect/Math/IR/Math.h"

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

/// Folds `x` into [low, low + span], as if between two mirrors.
static Scalar reflect(Scalar x, double low, Scalar span) {
  // An image of one element has no span with align_corners, and any will do.
  span = max(span, 1);
  Scalar distance = abs(x - low);
  Scalar period = span * 2;
  Scalar phase = distance - floor(distance / period) * period;
  return min(phase, period - phase) + low;
}

static Neighbours getGridNeighbours(GridSampleOp op, Scalar normalized,
                                    Scalar size) {
  // -1 and 1 stand for `low` and `low + span`.
  Scalar last = (size - 1).to(normalized.getType());
  double low = op.getAlignCorners() ? 0 : -0.5;
  Scalar span = op.getAlignCorners() ? last : last + 1;
  Scalar coordinate = (normalized + 1) / 2 * span + low;
  if (op.getPaddingMode() == "reflection")
    coordinate = reflect(coordinate, low, span);
  if (op.getPaddingMode() != "zeros")
    coordinate = clamp(coordinate, 0, last);
  if (op.getMode() == "nearest")
    return {getNeighbourAt(roundHalfAway(coordinate), size)};
  return getLinearNeighbours(coordinate, size);
}

static Value lowerGridSample(GridSampleOp op, Lowering &b) {
  int64_t batchRank = op.getBatchRank();
  Sizes sizes = getSizes(b, op.getInput());
  auto spatial = ArrayRef(sizes).drop_front(batchRank + firstSpatialAxis);
  return b.generate(b.getResultSizes(), [&](ArrayRef<Scalar> all) {
    ArrayRef<Scalar> batch = all.take_front(batchRank);
    ArrayRef<Scalar> indices = all.drop_front(batchRank);
    SmallVector<Neighbours, 3> neighbours;
    for (auto [i, size] : llvm::enumerate(spatial)) {
      Scalars entry = {indices[0]};
      llvm::append_range(entry, indices.drop_front(firstSpatialAxis));
      entry.push_back(spatial.size() - 1 - i);
      Scalar normalized = b.extract(op.getGrid(), batch, entry);
      neighbours.push_back(getGridNeighbours(op, normalized, b.wrap(size)));
    }
    return Scalars{interpolate(neighbours, [&](ArrayRef<Scalar> source) {
      Scalars element(indices.take_front(firstSpatialAxis));
      llvm::append_range(element, source);
      return b.extract(op.getInput(), batch, element);
    })};
  })[0];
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
  addLowering(patterns, lowerCropAndResize, Fusing::Forbidden);
}
