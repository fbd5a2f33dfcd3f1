//===- Products.cpp - StableHLO's dot products and convolutions -----------===//
//
// Each is one linalg.generic, whose maps take the place of any transposes. They
// have full precision, whatever less their attributes would allow.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/ConvolutionOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

static unsigned getWidth(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return (complex ? complex.getElementType() : type).getIntOrFloatBitWidth();
}

namespace {
/// The element types of a sum of products of the first two operands.
class Summation {
public:
  explicit Summation(HloOp op);

  /// Returns a factor whose elements need at most to be extended.
  Value read(size_t position) const;
  Value build(Access lhs, Access rhs, ArrayRef<OpFoldResult> sizes,
              AffineMap resultMap) const;
  /// Converts `sums` to the type of the result.
  Value finish(Value sums) const;

private:
  HloOp op;
  Importer &b;
  /// With its sign.
  Type type;
};
} // namespace

// Floats add up in 32 bits at least, and in no less than they have.
Summation::Summation(HloOp op)
    : op(op), b(op.getBuilder()), type(op.getType().getElementType()) {
  for (Value value : {op[0], op[1], Value(op->getResult(0))})
    if (!op.checkKind(value, kAny))
      return;
  if (isa<FloatType>(type) && getWidth(type) < 32)
    type = b.getF32Type();
  for (Value factor : {op[0], op[1]}) {
    Type own = getElementTypeOrSelf(factor);
    if (isa<FloatType>(own) && isa<FloatType>(type) &&
        getWidth(own) > getWidth(type))
      type = own;
  }
}

Value Summation::read(size_t position) const {
  Type own = getElementTypeOrSelf(op[position]);
  bool isExtended = (isKind(own, kSigned) && isKind(type, kInteger)) ||
                    (isa<Float16Type, BFloat16Type>(own) && type.isF32());
  return isExtended && getWidth(own) < getWidth(type)
             ? op.read(position)
             : convertElements(b, op[position], type);
}

Value Summation::build(Access lhs, Access rhs, ArrayRef<OpFoldResult> sizes,
                       AffineMap resultMap) const {
  Type stored = Numbers(type).getType();
  Value zeros = createFilled(b, sizes, buildZero(b, stored).getValue());
  for (Value tensor : {lhs.tensor, rhs.tensor, zeros})
    if (llvm::is_contained(getTensorType(tensor).getShape(), 0))
      return zeros;
  return buildGeneric(
      b, {lhs, rhs}, zeros, resultMap, [&](ArrayRef<Scalar> all) {
        Scalar x = all[0].to(stored), y = all[1].to(stored), sum = all[2];
        if (isa<ComplexType>(stored))
          return Scalars{Scalar::apply<complex::AddOp>(
              sum, Scalar::apply<complex::MulOp>(x, y))};
        return Scalars{stored.isInteger(1) ? sum | (x & y) : sum + x * y};
      })[0];
}

Value Summation::finish(Value sums) const {
  return convertElements(b, sums, op.getType());
}

//===----------------------------------------------------------------------===//
// Dot products
//===----------------------------------------------------------------------===//

namespace {
struct DotAxes {
  Ints batching, contracting;
};
} // namespace

static Value buildDot(HloOp op, const std::array<DotAxes, 2> &axes) {
  Importer &b = op.getBuilder();
  Summation summation(op);
  size_t numBatching = axes[0].batching.size();
  size_t numContracting = axes[0].contracting.size();
  op.check(numBatching == axes[1].batching.size() &&
               numContracting == axes[1].contracting.size(),
           "the operands differ in how many axes they batch or contract");
  std::array<Ints, 2> paired;
  for (size_t side : {0, 1}) {
    paired[side] = axes[side].batching;
    paired[side].append(axes[side].contracting);
    op.checkAxes(paired[side], getRank(op[side]), "dot_dimension_numbers");
  }
  if (op.failed())
    return {};
  for (auto [left, right] : llvm::zip_equal(paired[0], paired[1]))
    b.requireEqual({op[0], left}, {op[1], right},
                   "the operands differ on a batched or contracted axis");

  // The loops are the batch, the free axes of each side, and the sums.
  size_t rank =
      getRank(op[0]) + getRank(op[1]) - numBatching - 2 * numContracting;
  AffineMap loops = b.getMultiDimIdentityMap(rank + numContracting);
  Sizes sizes = llvm::map_to_vector(
      axes[0].batching, [&](int64_t axis) { return b.traceSize(op[0], axis); });
  std::array<Access, 2> factors;
  for (size_t side : {0, 1}) {
    SmallVector<unsigned> indices;
    for (int64_t axis : llvm::seq(getRank(op[side]))) {
      size_t pair = llvm::find(paired[side], axis) - paired[side].begin();
      if (pair < paired[side].size()) {
        indices.push_back(pair < numBatching ? pair
                                             : rank + pair - numBatching);
        continue;
      }
      indices.push_back(sizes.size());
      sizes.push_back(b.traceSize(op[side], axis));
    }
    factors[side] = {summation.read(side), loops.getSubMap(indices)};
  }
  return summation.finish(summation.build(factors[0], factors[1], sizes,
                                          loops.getSliceMap(0, rank)));
}

static Value convertDotGeneral(HloOp op, Importer &) {
  SmallVector<StringRef> keys = {
      "lhs_batching_dimensions", "lhs_contracting_dimensions",
      "rhs_batching_dimensions", "rhs_contracting_dimensions"};
  Fields fields = op.getFields("dot_dimension_numbers", keys);
  return buildDot(op, {DotAxes{fields[keys[0]], fields[keys[1]]},
                       DotAxes{fields[keys[2]], fields[keys[3]]}});
}

static Value convertDot(HloOp op, Importer &) {
  return buildDot(op, {DotAxes{{}, {getRank(op[0]) - 1}}, DotAxes{{}, {0}}});
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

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
  Value sums = summation.build(lhs, rhs, sizes, loops.getSliceMap(0, numOuter));
  return groups > 1 ? mergeAxes(b, sums, output.feature) : sums;
}

/// Returns whether this is what the gradient of a strided convolution is. As a
/// vmap.conv_transpose, it multiplies none of the zeros between its inputs.
bool Convolution::isTransposed() const {
  auto isSolid = [](Value tensor) {
    return llvm::all_of(getTensorType(tensor).getShape(),
                        [](int64_t extent) { return extent > 0; });
  };
  return computeProduct(spreads) > 1 && featureGroups * batchGroups == 1 &&
         isa<Float32Type, Float64Type>(op.getType().getElementType()) &&
         llvm::all_equal({getElementTypeOrSelf(op[0]),
                          getElementTypeOrSelf(op[1]),
                          op.getType().getElementType()}) &&
         isSolid(op[0]) && isSolid(op[1]) &&
         llvm::all_of(windows,
                      [](const WindowAxis &w) { return w.stride == 1; });
}

Value Convolution::buildTransposed(Value image, Value weight) {
  Ints dilations;
  SmallVector<Padding> padding(getRank(image));
  for (auto [i, window] : llvm::enumerate(windows)) {
    dilations.push_back(window.dilation);
    Scalar reach = (window.size - 1) * window.dilation;
    padding[i + 1] = {window.padding.low - reach, window.padding.high - reach};
  }
  Values full = buildPrimitive<ConvTransposeOp>(
      op,
      {transpose(b, image, input.getOrder()),
       transpose(b, reverse(b, weight, kernel.spatial), kernel.getOrder())},
      {{"strides", b.getDenseI64ArrayAttr(spreads)},
       {"dilations", b.getDenseI64ArrayAttr(dilations)},
       {"pad_mode", b.getStringAttr("pad")},
       {"padding", b.getDenseI64ArrayAttr(Ints(2 * windows.size()))},
       {"data_format", b.getStringAttr("NHWC")}});
  if (full.empty())
    return {};
  Value cut =
      pad(op, full[0], buildZero(b, getElementTypeOrSelf(image)), padding);
  return transpose(b, cut, invertPermutationVector(output.getOrder()));
}

Value Convolution::convert() {
  if (op.failed())
    return {};
  Value image = summation.read(0);
  Value weight = reverse(b, summation.read(1), reversed);
  if (isTransposed() && !llvm::is_contained(op.getType().getShape(), 0))
    return buildTransposed(image, weight);
  Value sums = contract(padImage(image), weight);
  return sums ? summation.finish(sums) : sums;
}

static int64_t countSpatialAxes(HloOp op) {
  return std::max<int64_t>(getRank(op[0]) - 2, 0);
}

static Value convertConvolution(HloOp op, Importer &) {
  Ints padding = op.getInts("padding", 2 * countSpatialAxes(op), 0);
  return Convolution(op, Scalars(padding.begin(), padding.end())).convert();
}

static Value convertDynamicConv(HloOp op, Importer &) {
  return Convolution(op, op.readIndices(op[2], {countSpatialAxes(op), 2}))
      .convert();
}

void hlo::addProducts(Catalog &catalog) {
  catalog.add("stablehlo.convolution", {2}, convertConvolution);
  catalog.add("stablehlo.dot", {2}, convertDot);
  catalog.add("stablehlo.dot_general", {2}, convertDotGeneral);
  catalog.add("stablehlo.dynamic_conv", {3}, convertDynamicConv);
}
