//===- Convolution.cpp - StableHLO's convolutions -------------------------===//

#include "Import/StableHLO/Products.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

#include <numeric>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// More phases than this are a loop, in which their extents are dynamic.
static constexpr int64_t kMaxUnrolledPhases = 16;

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
  Value contract(Value image, Value weight, ArrayRef<WindowAxis> axes);
  Scalar addPhase(Value image, Value weight, ArrayRef<Scalar> phase,
                  Scalar sums);
  Value buildInPhases(Value image, Value weight);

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
  // The specification has one type throughout, but JAX may prefer another.
  Type from = getElementTypeOrSelf(op[0]), to = op.getType().getElementType();
  op.check(
      isPromotable(from, to) || isKind(from, kBool) ||
          (isKind(from, kInteger) && isKind(to, kFloat)),
      llvm::formatv("elements of type {0} cannot add up to {1}", from, to));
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
Value Convolution::contract(Value image, Value weight,
                            ArrayRef<WindowAxis> axes) {
  int64_t rank = getRank(image), groups = featureGroups * batchGroups;
  Sizes sizes(rank);
  sizes[output.major] = b.fold(b.size(image, input.major) / batchGroups);
  sizes[output.feature] = b.fold(b.size(weight, kernel.feature) / groups);
  for (auto [i, window] : llvm::enumerate(axes))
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
  for (auto [i, window] : llvm::enumerate(axes)) {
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

//===----------------------------------------------------------------------===//
// Inputs with zeros between them
//
// Output `o` and tap `t` meet input `(o * stride + t * dilation - low) /
// spread` if that is whole. So outputs a period apart, a phase, meet inputs
// with the same taps, and are an ordinary convolution with those alone.
//===----------------------------------------------------------------------===//

/// Returns how many steps it takes to reach a multiple of `spread`.
static int64_t getPeriod(int64_t step, int64_t spread) {
  return spread / std::gcd(step, spread);
}

/// Returns the `y` for which `x * y % modulus` is 1. The two share no factor.
static int64_t invert(int64_t x, int64_t modulus) {
  x %= modulus;
  return x <= 1 ? x : modulus - (modulus * invert(modulus, x) - 1) / x;
}

/// Returns how many of `first`, `first + step` and so on are below `end`.
static Scalar countBelow(Importer &b, Scalar first, int64_t step, Scalar end) {
  return b.simplify(max(end - first + (step - 1), 0) / step);
}

/// Returns `sums` with the outputs of one phase written.
Scalar Convolution::addPhase(Value image, Value weight, ArrayRef<Scalar> phase,
                             Scalar sums) {
  int64_t rank = getRank(image);
  Sizes firstTaps(rank, b.getIndexAttr(0)), firstOutputs = firstTaps;
  Sizes tapSteps(rank, b.getIndexAttr(1)), outputSteps = tapSteps;
  Sizes numTaps = getSizes(b, weight);
  SmallVector<Padding> padding(rank);
  SmallVector<WindowAxis> axes;
  Scalar hasTerms = b.constant(1, b.getI1Type());
  for (auto [i, window, spread] : llvm::enumerate(windows, spreads)) {
    int64_t period = getPeriod(window.stride, spread);
    int64_t tapStep = getPeriod(window.dilation, spread);
    int64_t common = spread / tapStep;
    // The first tap solves `tap * dilation = lead`, modulo the spread.
    Scalar lead = b.simplify(window.padding.low - phase[i] * window.stride);
    Scalar tap =
        b.simplify((lead / common % tapStep + tapStep) *
                   invert(window.dilation / common, tapStep) % tapStep);
    Scalar taps = countBelow(b, tap, tapStep, window.size);
    Scalar outputs = countBelow(b, phase[i], period,
                                b.size(sums.getValue(), output.spatial[i]));
    for (Scalar condition : {lead % common == 0, taps > 0, outputs > 0}) {
      if (isZeroInteger(b.fold(condition)))
        return sums;
      hasTerms = b.simplify(hasTerms & condition);
    }

    axes.push_back(
        {taps, window.stride * period / spread, window.dilation / common});
    Scalar start = b.simplify((tap * window.dilation - lead) / spread);
    Scalar span =
        (outputs - 1) * axes[i].stride + (taps - 1) * axes[i].dilation + 1;
    padding[input.spatial[i]] = {
        -start, b.simplify(start + span - b.size(image, input.spatial[i]))};
    firstTaps[kernel.spatial[i]] = b.fold(tap);
    numTaps[kernel.spatial[i]] = b.fold(taps);
    tapSteps[kernel.spatial[i]] = b.getIndexAttr(tapStep);
    firstOutputs[output.spatial[i]] = b.fold(phase[i]);
    outputSteps[output.spatial[i]] = b.getIndexAttr(period);
  }

  auto write = [&]() -> Scalars {
    Value part = contract(
        pad(op, image, buildZero(b, getElementTypeOrSelf(image)), padding),
        tensor::ExtractSliceOp::create(b, weight, firstTaps, numTaps, tapSteps),
        axes);
    if (!part)
      return {sums};
    Value all = tensor::InsertSliceOp::create(
        b, part, sums.getValue(), firstOutputs, getSizes(b, part), outputSteps);
    return {b.wrap(all)};
  };
  return getConstantIntValue(hasTerms.getValue())
             ? write()[0]
             : b.when(hasTerms, write, sums)[0];
}

Value Convolution::buildInPhases(Value image, Value weight) {
  Sizes sizes(getRank(image));
  sizes[output.major] = b.fold(b.size(image, input.major) / batchGroups);
  sizes[output.feature] = getSize(b, weight, kernel.feature);
  Ints periods;
  int64_t numPhases = 1;
  for (auto [i, window] : llvm::enumerate(windows)) {
    auto [low, high, interior] = window.padding;
    Scalar given = b.size(image, input.spatial[i]);
    sizes[output.spatial[i]] = window.count(
        op, op.getExtent(given + max(given - 1, 0) * interior + low + high));
    periods.push_back(getPeriod(window.stride, spreads[i]));
    numPhases = std::min(numPhases * periods[i], kMaxUnrolledPhases + 1);
  }
  if (op.failed())
    return {};

  Scalars phase;
  std::function<Scalar(Scalar)> addPhases = [&](Scalar sums) {
    size_t axis = phase.size();
    if (axis == periods.size())
      return addPhase(image, weight, phase, sums);
    auto addOne = [&](Scalar own, ArrayRef<Scalar> before) {
      phase.push_back(own);
      Scalar after = addPhases(before[0]);
      phase.pop_back();
      return Scalars{after};
    };
    if (numPhases > kMaxUnrolledPhases)
      return b.loop(0, min(b.wrap(sizes[output.spatial[axis]]), periods[axis]),
                    sums, addOne)[0];
    for (int64_t own : llvm::seq(periods[axis]))
      sums = addOne(b.constant(own, b.getIndexType()), sums)[0];
    return sums;
  };
  Scalar zero = buildZero(b, summation.getStorageType());
  return addPhases(b.wrap(createFilled(b, sizes, zero.getValue()))).getValue();
}

Value Convolution::convert() {
  if (op.failed())
    return {};
  Value image = summation.read(0);
  Value weight = reverse(b, summation.read(1), reversed);
  Value sums = llvm::any_of(spreads, [](int64_t spread) { return spread > 1; })
                   ? buildInPhases(image, weight)
                   : contract(padImage(image), weight, windows);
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
