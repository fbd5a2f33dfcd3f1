//===- Convolution.cpp - StableHLO's convolutions -------------------------===//

#include "Import/StableHLO/Products.h"
#include "VmapDialect/IR/ConvolutionOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

namespace {
/// Where a tensor has each of its axes. `major` is the batch, or in the kernel
/// the input features; `feature` is in the kernel the output features.
struct ConvAxes {
  /// Reads `[b,0,1,f]` from the front of `text`, where `letters` are "bf".
  bool parse(StringRef &text, StringRef letters, size_t rank);

  /// Returns the axes in the order major, spatial, feature.
  Ints getOrder() const {
    return inserting(inserting(spatial, spatial.size(), feature), 0, major);
  }

  int64_t major = -1, feature = -1;
  Ints spatial;
};

class Convolution {
public:
  /// `padding` has the amounts before and after each spatial axis.
  Convolution(HloOp op, ArrayRef<Scalar> padding);

  Value convert();

private:
  Value padImage(Value image);
  Value contract(Value image, Value weight);
  bool isTransposed() const;
  Value buildTransposed(Value image, Value weight);

  HloOp op;
  Importer &b;
  Summation summation;
  ConvAxes input, kernel, output;
  SmallVector<WindowAxis> windows;
  Ints spreads, reversed;
  int64_t featureGroups, batchGroups;
};
} // namespace

bool ConvAxes::parse(StringRef &text, StringRef letters, size_t rank) {
  if (!text.consume_front("["))
    return false;
  SmallVector<StringRef> labels;
  auto [list, rest] = text.split(']');
  list.split(labels, ',');
  text = rest;
  auto find = [&](StringRef label) {
    return llvm::find(labels, label) - labels.begin();
  };
  major = find(letters.take_front());
  feature = find(letters.take_back());
  for (size_t axis : llvm::seq(rank - 2))
    spatial.push_back(find(std::to_string(axis)));
  return labels.size() == rank &&
         !llvm::is_contained(getOrder(), int64_t(rank));
}

Convolution::Convolution(HloOp op, ArrayRef<Scalar> padding)
    : op(op), b(op.getBuilder()), summation(op),
      featureGroups(op.getInt("feature_group_count")),
      batchGroups(op.getInt("batch_group_count")) {
  size_t numSpatial = padding.size() / 2, rank = numSpatial + 2;
  op.checkRank(op[0], rank);
  op.checkRank(op[1], rank);
  std::string numbers = op.getText("dimension_numbers");
  StringRef text = numbers;
  op.checkAttr(input.parse(text, "bf", rank) && text.consume_front("x") &&
                   kernel.parse(text, "io", rank) && text.consume_front("->") &&
                   output.parse(text, "bf", rank) && text.empty(),
               "dimension_numbers");
  op.check(std::min(featureGroups, batchGroups) == 1,
           "its group counts must be positive, and one of them 1");
  Ints strides = op.getSteps("window_strides", numSpatial);
  Ints dilations = op.getSteps("rhs_dilation", numSpatial);
  Ints reversals = op.getInts("window_reversal", numSpatial, 0);
  spreads = op.getSteps("lhs_dilation", numSpatial);
  if (op.failed())
    return;

  b.require(b.size(op[0], input.feature) ==
                b.size(op[1], kernel.major) * featureGroups,
            "the input and the kernel differ in the features of a group");
  b.require(
      (b.size(op[0], input.major) % batchGroups == 0) &
          (b.size(op[1], kernel.feature) % (featureGroups * batchGroups) == 0),
      "the groups do not divide the batch or the output features");
  for (size_t i : llvm::seq(numSpatial)) {
    windows.push_back({b.size(op[1], kernel.spatial[i]),
                       strides[i],
                       dilations[i],
                       {padding[2 * i], padding[2 * i + 1], spreads[i] - 1}});
    if (reversals[i])
      reversed.push_back(kernel.spatial[i]);
  }
}

Value Convolution::padImage(Value image) {
  SmallVector<Padding> padding(getRank(image));
  for (auto [axis, window] : llvm::zip_equal(input.spatial, windows))
    padding[axis] = window.padding;
  return pad(op, image, buildZero(b, getElementTypeOrSelf(image)), padding);
}

// The loops are the axes of the result, with the group before its features, and
// then those of the kernel that are summed over.
Value Convolution::contract(Value image, Value weight) {
  int64_t rank = getRank(image), groups = featureGroups * batchGroups;
  Sizes sizes(rank);
  sizes[output.major] = b.fold(b.size(image, input.major) / batchGroups);
  sizes[output.feature] = b.fold(b.size(weight, kernel.feature) / groups);
  for (auto [i, window] : llvm::enumerate(windows))
    sizes[output.spatial[i]] =
        window.count(op, getSize(b, image, input.spatial[i]));
  if (op.failed())
    return {};

  int64_t numOuter = rank + (groups > 1);
  auto getOuter = [&](int64_t axis) {
    return b.getAffineDimExpr(axis + (groups > 1 && axis >= output.feature));
  };
  auto getInner = [&](int64_t axis) {
    return b.getAffineDimExpr(numOuter + axis - (axis > kernel.feature));
  };
  SmallVector<AffineExpr> inImage(rank), inWeight(rank);
  inImage[input.major] = getOuter(output.major);
  inImage[input.feature] = inWeight[kernel.major] = getInner(kernel.major);
  inWeight[kernel.feature] = getOuter(output.feature);
  for (auto [i, window] : llvm::enumerate(windows)) {
    AffineExpr tap = inWeight[kernel.spatial[i]] = getInner(kernel.spatial[i]);
    inImage[input.spatial[i]] =
        getOuter(output.spatial[i]) * window.stride + tap * window.dilation;
  }

  AffineMap loops = b.getMultiDimIdentityMap(numOuter + rank - 1);
  auto group = [&](Value tensor, SmallVector<AffineExpr> indices,
                   int64_t axis) {
    if (groups > 1) {
      tensor = splitAxis(
          b, tensor, axis,
          {b.getIndexAttr(groups), b.fold(b.size(tensor, axis) / groups)});
      indices = inserting(indices, axis, b.getAffineDimExpr(output.feature));
    }
    return Access{
        tensor, AffineMap::get(loops.getNumDims(), 0, indices, b.getContext())};
  };
  Access lhs =
      group(image, inImage, batchGroups > 1 ? input.major : input.feature);
  Access rhs = group(weight, inWeight, kernel.feature);
  if (groups > 1)
    sizes = inserting(sizes, output.feature, b.getIndexAttr(groups));
  Value sums =
      summation.build({lhs, rhs}, sizes, loops.getSliceMap(0, numOuter));
  return groups > 1 ? mergeAxes(b, sums, output.feature) : sums;
}

/// Returns whether this is cheaper as a vmap.conv_transpose, which multiplies
/// none of the zeros between its inputs, but skips no position for a stride.
bool Convolution::isTransposed() const {
  double saving = 1;
  for (auto [spread, window] : llvm::zip_equal(spreads, windows))
    saving *= static_cast<double>(spread) / static_cast<double>(window.stride);
  return saving > 1 &&
         isa<Float32Type, Float64Type>(summation.getStorageType()) &&
         getTensorType(op[1]).hasStaticShape() &&
         llvm::none_of(
             ArrayRef{op[0], op[1], Value(op->getResult(0))}, [](Value x) {
               return llvm::is_contained(getTensorType(x).getShape(), 0);
             });
}

/// Moves `groups` from the outside of axis `from` to the outside of axis `to`.
static Value moveGroups(Importer &b, Value tensor, int64_t groups, int64_t from,
                        int64_t to) {
  if (groups == 1)
    return tensor;
  tensor = splitAxis(
      b, tensor, from,
      {b.getIndexAttr(groups), b.fold(b.size(tensor, from) / groups)});
  return mergeAxes(b, moveAxis(b, tensor, from, to), to);
}

Value Convolution::buildTransposed(Value image, Value weight) {
  Type type = summation.getStorageType();
  Scalar zero = buildZero(b, type);
  int64_t rank = getRank(image), groups = featureGroups * batchGroups;
  image = transpose(b, b.convert(image, type), input.getOrder());
  weight = transpose(b, reverse(b, b.convert(weight, type), kernel.spatial),
                     kernel.getOrder());

  // An axis that turns out to be empty gets one zero.
  SmallVector<Padding> padding(rank);
  for (auto [i, axis] : llvm::enumerate(input.spatial))
    padding[i + 1].high = max(1 - b.size(op[0], axis), 0);
  Ints dilations = llvm::map_to_vector(
      windows, [](const WindowAxis &window) { return window.dilation; });
  Values full = buildPrimitive<ConvTransposeOp>(
      op,
      {moveGroups(b, pad(op, image, zero, padding), batchGroups, 0, rank - 1),
       moveGroups(b, weight, groups, rank - 1, 0)},
      {{"strides", b.getDenseI64ArrayAttr(spreads)},
       {"dilations", b.getDenseI64ArrayAttr(dilations)},
       {"groups", b.getI64IntegerAttr(groups)},
       {"pad_mode", b.getStringAttr("pad")},
       {"padding", b.getDenseI64ArrayAttr(Ints(2 * windows.size()))},
       {"data_format", b.getStringAttr("NHWC")}});
  if (full.empty())
    return {};

  // It has every window that meets the input, and the op wants others.
  Sizes sizes = getSizes(b, full[0]), strides(rank, b.getIndexAttr(1));
  for (auto [i, window] : llvm::enumerate(windows)) {
    auto [low, high, interior] = window.padding;
    Scalar given = b.size(op[0], input.spatial[i]);
    sizes[i + 1] = window.count(
        op, op.getExtent(given + max(given - 1, 0) * interior + low + high));
    strides[i + 1] = b.getIndexAttr(window.stride);
    Scalar span = max((b.wrap(sizes[i + 1]) - 1) * window.stride + 1, 0);
    Scalar before = low - (window.size - 1) * window.dilation;
    padding[i + 1] = {before, span - before - b.size(full[0], i + 1)};
  }
  Value sums = pad(op, full[0], zero, padding);
  if (op.failed())
    return {};
  if (!llvm::all_of(strides, isOneInteger))
    sums = tensor::ExtractSliceOp::create(
        b, sums, Sizes(rank, b.getIndexAttr(0)), sizes, strides);
  return transpose(b, sums, invertPermutationVector(output.getOrder()));
}

Value Convolution::convert() {
  if (op.failed())
    return {};
  Value image = summation.read(0);
  Value weight = reverse(b, summation.read(1), reversed);
  Value sums = isTransposed() ? buildTransposed(image, weight)
                              : contract(padImage(image), weight);
  return sums ? summation.finish(sums) : sums;
}

static int64_t countSpatialAxes(HloOp op) {
  return std::max<int64_t>(getRank(op[0]) - 2, 0);
}

static Value convertConvolution(HloOp op, Importer &) {
  Ints padding = op.getPadding(countSpatialAxes(op));
  return Convolution(op, Scalars(padding.begin(), padding.end())).convert();
}

static Value convertDynamicConv(HloOp op, Importer &) {
  return Convolution(op, op.readIndices(op[2], {countSpatialAxes(op), 2}))
      .convert();
}

void hlo::addConvolution(Catalog &catalog) {
  catalog.add("stablehlo.convolution", {2}, convertConvolution);
  catalog.add("stablehlo.dynamic_conv", {3}, convertDynamicConv);
}
