//===- Layout.cpp - TOSA's ops that move elements -------------------------===//

#include "Import/Tosa/Tosa.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns whether `entry`, of a shape, is left to be inferred.
static bool isInferred(Importer &b, Scalar entry) {
  return isConstantIntValue(b.fold(entry), -1);
}

/// Returns the extent that the type of `result` gives `axis`, if it does.
static std::optional<int64_t> getDeclaredExtent(Value result, int64_t axis) {
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (!type || axis >= type.getRank() || type.isDynamicDim(axis))
    return std::nullopt;
  return type.getDimSize(axis);
}

/// Reads a shape that has `perAxis` entries for each axis of `tensor`.
static Scalars readShapeFor(Importer &b, Value shape, Value tensor,
                            int64_t perAxis = 1) {
  Scalars entries = readShape(b, shape);
  size_t length = perAxis * getRank(tensor);
  if (entries.size() != length)
    b.refuse("its shape does not fit the rank of its input");
  entries.resize(length, b.constant(1, b.getIndexType()));
  return entries;
}

//===----------------------------------------------------------------------===//
// Whole axes
//===----------------------------------------------------------------------===//

static Value convertConcat(tosa::ConcatOp op, Importer &b) {
  Values parts = llvm::map_to_vector(op.getInput1(),
                                     [&](Value part) { return b.read(part); });
  for (Value part : llvm::drop_begin(parts))
    for (int64_t axis : llvm::seq(getRank(part)))
      if (axis != op.getAxis())
        b.requireEqual({parts.front(), axis}, {part, axis},
                       "the operands differ on axis " + Twine(axis));
  if (b.getRefusal())
    return {};
  return b.createOrFold<tensor::ConcatOp>(op.getAxis(), parts);
}

static Value convertPad(tosa::PadOp op, Importer &b) {
  Value input = b.read(op.getInput1());
  Sizes low, high;
  for (auto [position, entry] :
       llvm::enumerate(readShapeFor(b, op.getPadding(), input, 2))) {
    b.require(entry >= 0, "the padding is negative");
    (position % 2 == 0 ? low : high).push_back(b.fold(entry));
  }
  Scalar fill = b.readScalar(op.getPadConst());
  return b.pad(input, fill.to(Numbers(input).getType()), low, high);
}

static Value convertReshape(tosa::ReshapeOp op, Importer &b) {
  Value input = b.read(op.getInput1());
  Scalars shape = readShape(b, op.getShape());
  Scalar total = b.constant(1, b.getIndexType()), given = total;
  for (int64_t axis : llvm::seq(getRank(input)))
    total = total * b.size(input, axis);
  Scalar *inferred = nullptr;
  for (Scalar &entry : shape) {
    if (!inferred && isInferred(b, entry)) {
      inferred = &entry;
      continue;
    }
    b.require(entry > 0, "an extent is below 1");
    given = given * entry;
  }
  if (inferred) {
    *inferred = total / given;
    given = given * *inferred;
  }
  b.require(total == given, "the shape holds another number of elements");
  if (b.getRefusal())
    return {};

  // An axis that stays whole can have the batch on either side of it.
  Sizes sizes = llvm::map_to_vector(shape, [&](Scalar x) { return b.fold(x); });
  RankedTensorType from = getTensorType(input);
  RankedTensorType to = from.clone(decomposeMixedValues(sizes).first);
  if (from.hasStaticShape() && to.hasStaticShape())
    if (auto groups = getReassociationIndicesForReshape(from, to))
      return from.getRank() > to.getRank()
                 ? b.createOrFold<tensor::CollapseShapeOp>(to, input, *groups)
                 : b.createOrFold<tensor::ExpandShapeOp>(to, input, *groups);
  return reshape(b, input, sizes);
}

static Value convertReverse(tosa::ReverseOp op, Importer &b) {
  Value input = b.read(op.getInput1());
  Scalar last = b.size(input, op.getAxis()) - 1;
  return b.take(input, getSizes(b, input), [&](Scalars &indices) {
    indices[op.getAxis()] = last - indices[op.getAxis()];
  });
}

static Value convertSlice(tosa::SliceOp op, Importer &b) {
  Value input = b.read(op.getInput1());
  Scalars starts = readShapeFor(b, op.getStart(), input);
  Scalars counts = readShapeFor(b, op.getSize(), input);
  Sizes offsets, sizes;
  for (auto [axis, start, count] : llvm::enumerate(starts, counts)) {
    Scalar rest = b.size(input, axis) - start;
    if (isInferred(b, count))
      count = rest;
    b.require((start >= 0) & (count > 0) & (count <= rest),
              "the slice is out of bounds on axis " + Twine(axis));
    offsets.push_back(b.fold(start));
    sizes.push_back(b.fold(count));
  }
  return b.slice(input, offsets, sizes);
}

// tile(%x : 2x3, [1, 4])  =>  collapse(broadcast(%x) : 2x4x3)
static Value convertTile(tosa::TileOp op, Importer &b) {
  Value tensor = b.read(op.getInput1());
  Scalars multiples = readShapeFor(b, op.getMultiples(), tensor);
  Sizes sizes;
  SmallVector<int64_t> copyAxes;
  for (auto [axis, multiple] : llvm::enumerate(multiples)) {
    if (auto extent = getDeclaredExtent(op, axis);
        extent && isInferred(b, multiple))
      multiple = *extent / max(b.size(tensor, axis), 1);
    b.require(multiple > 0, "a multiple is below 1");
    if (!isOneInteger(b.fold(multiple))) {
      copyAxes.push_back(sizes.size());
      sizes.push_back(b.fold(multiple));
    }
    sizes.push_back(getSize(b, tensor, axis));
  }
  if (copyAxes.empty() || b.getRefusal())
    return tensor;
  tensor = b.broadcast(insertUnitAxes(b, tensor, copyAxes), sizes);
  for (int64_t axis : llvm::reverse(copyAxes))
    tensor = mergeAxes(b, tensor, axis);
  return tensor;
}

static Value convertTranspose(tosa::TransposeOp op, Importer &b) {
  return transpose(b, b.read(op.getInput1()),
                   SmallVector<int64_t>(op.getPerms()));
}

//===----------------------------------------------------------------------===//
// By index
//===----------------------------------------------------------------------===//

/// Returns what keeps an index within the rows of `values`.
static auto getRowClamp(Importer &b, Value values, Value indices) {
  b.requireEqual({values, 0}, {indices, 0},
                 "the values and the indices differ in their batch");
  Scalar last = b.size(values, 1) - 1;
  b.require(last >= 0, "there are no values");
  return [&b, last](Scalar row) {
    return clamp(row.to(b.getIndexType()), 0, last);
  };
}

static Value convertGather(tosa::GatherOp op, Importer &b) {
  Value values = b.read(op.getValues()), rows = op.getIndices();
  auto clampRow = getRowClamp(b, values, rows);
  Sizes sizes = inserting(getSizes(b, rows), 2, getSize(b, values, 2));
  return b.take(values, sizes, [&](Scalars &indices) {
    indices[1] = clampRow(b.extract(rows, {indices[0], indices[1]}));
  });
}

static Value convertScatter(tosa::ScatterOp op, Importer &b) {
  Value values = b.read(op.getValuesIn()), rows = op.getIndices();
  Value updates = b.read(op.getInput());
  auto clampRow = getRowClamp(b, values, rows);
  StringRef misfit = "the input does not have one row for each index";
  b.requireEqual({updates, 0}, {rows, 0}, misfit);
  b.requireEqual({updates, 1}, {rows, 1}, misfit);
  b.requireEqual({updates, 2}, {values, 2}, "the rows differ in length");

  OpFoldResult zero = b.getIndexAttr(0), one = b.getIndexAttr(1);
  Sizes sizes = {one, one, getSize(b, updates, 2)};
  auto writeRow = [&](Scalar n, Scalar w, Scalar target) {
    Value update = b.slice(updates, {n.getValue(), w.getValue(), zero}, sizes);
    Value row = clampRow(b.extract(rows, {n, w})).getValue();
    Value written = tensor::InsertSliceOp::create(
        b, update, target.getValue(), Sizes{n.getValue(), row, zero}, sizes,
        Sizes(3, one));
    return Scalars{b.wrap(written)};
  };
  Scalar numRows = b.size(rows, 1);
  return b
      .loop(0, b.size(rows, 0), b.wrap(values),
            [&](Scalar n, ArrayRef<Scalar> outer) {
              return b.loop(0, numRows, outer,
                            [&](Scalar w, ArrayRef<Scalar> inner) {
                              return writeRow(n, w, inner[0]);
                            });
            })[0]
      .getValue();
}

//===----------------------------------------------------------------------===//
// Resizing
//===----------------------------------------------------------------------===//

namespace {
/// Position `p` of the result lies at `(p * step + offset) / unit` in the
/// image.
struct ResizedAxis {
  /// The pixels on either side, and the distance from the first, in units.
  struct Sample {
    Scalar before, after, distance;
  };

  Sample locate(Scalar position) const {
    // The offset is at least -unit, so this divides nothing negative.
    Scalar shifted = position * step + offset + unit;
    Scalar pixel = shifted / unit - 1;
    return {clamp(pixel, 0, last), clamp(pixel + 1, 0, last), shifted % unit};
  }

  Scalar unit, step, offset, last;
};
} // namespace

static Value convertResize(tosa::ResizeOp op, Importer &b) {
  Value image = b.read(op.getInput());
  Scalars scale = readShape(b, op.getScale());
  Scalars offset = readShape(b, op.getOffset());
  Scalars border = readShape(b, op.getBorder());
  Sizes sizes = getSizes(b, image);
  SmallVector<ResizedAxis, 2> axes;
  for (int64_t i : {0, 1}) {
    ResizedAxis axis = {scale[2 * i], scale[2 * i + 1], offset[i],
                        b.wrap(sizes[i + 1]) - 1};
    Scalar reach = axis.last * axis.unit - axis.offset + border[i];
    b.require((axis.unit > 0) & (axis.step > 0) & (axis.offset >= -axis.unit),
              "the scale or the offset is out of range");
    // The verifier lets a single pixel fill any extent.
    std::optional<int64_t> declared = getDeclaredExtent(op, i + 1);
    if (declared && isOneInteger(sizes[i + 1]))
      reach = (*declared - 1) * axis.step;
    b.require((axis.last >= 0) & (reach >= 0),
              "nothing is left of axis " + Twine(i + 1));
    sizes[i + 1] = b.fold(reach / axis.step + 1);
    axes.push_back(axis);
  }

  if (op.getMode() == tosa::ResizeMode::NEAREST_NEIGHBOR)
    return b.take(image, sizes, [&](Scalars &indices) {
      for (auto [i, axis] : llvm::enumerate(axes)) {
        auto [before, after, distance] = axis.locate(indices[i + 1]);
        indices[i + 1] = select(distance * 2 >= axis.unit, after, before);
      }
    });

  // Integers are weighted in units, and the sum is not divided.
  Numbers from(op.getInput());
  Type type = Numbers(op.getType()).getType();
  if (type.isFloat() != from.isFloat())
    return b.refuse("it mixes integers and floats");
  if (type.isFloat() && type.getIntOrFloatBitWidth() < 32)
    type = b.getF32Type();
  auto getNeighbours = [&](const ResizedAxis &axis, Scalar position) {
    auto [before, after, distance] = axis.locate(position);
    Scalar far = distance.to(type), whole = axis.unit.to(type);
    if (type.isFloat())
      far = far / std::exchange(whole, 1);
    return std::array{std::pair(before, whole - far), std::pair(after, far)};
  };
  return b.generate(sizes, [&](ArrayRef<Scalar> position) {
    auto rows = getNeighbours(axes[0], position[1]);
    auto columns = getNeighbours(axes[1], position[2]);
    std::optional<Scalar> sum;
    for (auto [y, weightY] : rows) {
      for (auto [x, weightX] : columns) {
        Scalar pixel = b.extract(image, {position[0], y, x, position[3]});
        Scalar term = from.convert(pixel, type) * weightY * weightX;
        sum = sum ? *sum + term : term;
      }
    }
    return Scalars{*sum};
  })[0];
}

void vmap::populateTosaLayout(Conversions &conversions) {
  addConversion(conversions, convertConcat);
  addConversion(conversions, convertGather);
  addConversion(conversions, convertPad);
  addConversion(conversions, convertReshape);
  addConversion(conversions, convertResize);
  addConversion(conversions, convertReverse);
  addConversion(conversions, convertScatter);
  addConversion(conversions, convertSlice);
  addConversion(conversions, convertTile);
  addConversion(conversions, convertTranspose);
}
