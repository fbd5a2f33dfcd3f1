//===- Layout.cpp - StableHLO's ops that make and move elements -----------===//
//
// An op and its dynamic form share a builder, and differ in whether their lists
// are attributes or operands.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// Returns the first operand of an op whose result has the same elements.
static Value readMoved(HloOp op) {
  op.checkSameElements({op[0], op->getResult(0)});
  return op.read(0);
}

static Scalars toIndices(Importer &b, ArrayRef<int64_t> values) {
  return llvm::map_to_vector<4>(
      values, [&](int64_t x) { return b.constant(x, b.getIndexType()); });
}

//===----------------------------------------------------------------------===//
// From nothing
//===----------------------------------------------------------------------===//

static Value convertConstant(HloOp op, Importer &b) {
  auto value = op->getAttrOfType<ElementsAttr>("value");
  if (!op.checkAttr(value && isa<RankedTensorType>(value.getType()) &&
                        isKind(value.getType(), kAny),
                    "value"))
    return {};
  if (isKind(op.getType(), kInteger))
    op.checkSigns(value.getType());
  auto splat = dyn_cast<SplatElementsAttr>(value);
  if (!splat)
    return b.readConstant(value);
  return buildSplat(
      b, getAsIndexOpFoldResult(b.getContext(), splat.getType().getShape()),
      buildConstant(b, splat.getSplatValue<Attribute>(),
                    splat.getElementType()));
}

static Value convertConstantLike(HloOp op, Importer &b) {
  auto value = op->getAttrOfType<TypedAttr>("value");
  if (!op.checkAttr(
          isa_and_present<IntegerAttr, FloatAttr, complex::NumberAttr>(value) &&
              value.getType() == op.getType().getElementType(),
          "value"))
    return {};
  Attribute number = value;
  if (auto parts = dyn_cast<complex::NumberAttr>(value)) {
    Type part = cast<ComplexType>(value.getType()).getElementType();
    number = b.getArrayAttr({b.getFloatAttr(part, parts.getReal()),
                             b.getFloatAttr(part, parts.getImag())});
  }
  return buildSplat(b, traceSizes(b, op[0]),
                    buildConstant(b, number, value.getType()));
}

static Value buildIota(HloOp op, ArrayRef<OpFoldResult> sizes) {
  Importer &b = op.getBuilder();
  int64_t axis = op.getAxis("iota_dimension", op.getType().getRank());
  if (!op.checkKind(op->getResult(0), kNumber))
    return {};
  Type type = Numbers(op.getType()).getType();
  Type integer = type.isInteger() ? type : b.getI64Type();
  return b.generate(sizes, [&](ArrayRef<Scalar> position) {
    return Scalars{
        convertElement(b, position[axis].to(integer), integer, type)};
  })[0];
}

static Value convertDimensionSize(HloOp op, Importer &b) {
  int64_t axis = op.getAxis("dimension", getRank(op[0]));
  if (!op.checkSigns(b.getI32Type()))
    return {};
  Scalar size = b.size(op[0], axis);
  b.require(size <= INT32_MAX, "the extent does not fit 32 bits");
  return rewrap(b, b.simplify(size.to(b.getI32Type())));
}

//===----------------------------------------------------------------------===//
// Whole axes
//===----------------------------------------------------------------------===//

/// Axis `i` of the input becomes axis `axes[i]` of a tensor of `sizes`.
static Value buildBroadcast(HloOp op, ArrayRef<int64_t> axes,
                            ArrayRef<OpFoldResult> sizes) {
  Importer &b = op.getBuilder();
  Value input = readMoved(op);
  if (!op.checkRank(input, axes.size()))
    return {};
  Sizes stretched(axes.size());
  SmallVector<AffineExpr> indices;
  for (auto [axis, target] : llvm::enumerate(axes)) {
    int64_t extent = getTensorType(input).getDimSize(axis);
    OpFoldResult size = sizes[target];
    bool repeats = extent == 1 && !isOneInteger(size);
    indices.push_back(repeats ? b.getAffineConstantExpr(0)
                              : b.getAffineDimExpr(target));
    if (ShapedType::isStatic(extent) && !repeats)
      b.require(b.wrap(size) == extent,
                "only an axis of extent 1 can be broadcast to another extent");
    else if (!repeats && !b.areSame({input, int64_t(axis)}, size))
      stretched[axis] = size;
  }
  if (op.failed())
    return {};
  input = b.stretch(input, stretched);
  if (Value x =
          axes.empty() ? readOnly(b, input).getValue() : matchSplat(b, input))
    return buildSplat(b, sizes, b.wrap(x));
  auto map = AffineMap::get(sizes.size(), 0, indices, b.getContext());
  if (map.isIdentity())
    return input;
  Value init = tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(input));
  return buildGeneric(b, lookThroughBroadcast({input, map}), init,
                      b.getMultiDimIdentityMap(sizes.size()),
                      [](ArrayRef<Scalar> x) { return Scalars{x[0]}; })[0];
}

static Value broadcastInDim(HloOp op, ArrayRef<OpFoldResult> sizes) {
  Ints known;
  for (StringRef hint :
       {"known_expanding_dimensions", "known_nonexpanding_dimensions"})
    if (op.getAttr(hint))
      known.append(op.getInts(hint));
  op.checkAxes(known, getRank(op[0]), "known_expanding_dimensions");
  return buildBroadcast(op, op.getAxes("broadcast_dimensions", sizes.size()),
                        sizes);
}

static Value convertBroadcast(HloOp op, Importer &b) {
  Sizes sizes;
  for (int64_t size : op.getInts("broadcast_sizes"))
    sizes.push_back(op.getExtent(size));
  int64_t first = sizes.size();
  sizes.append(traceSizes(b, op[0]));
  return buildBroadcast(
      op, llvm::to_vector(llvm::seq<int64_t>(first, sizes.size())), sizes);
}

/// Returns a tensor of `shape` that holds `elements`.
static Value buildList(Importer &b, ArrayRef<int64_t> shape,
                       ValueRange elements) {
  return tensor::FromElementsOp::create(
      b, RankedTensorType::get(shape, elements.front().getType()), elements);
}

static Value buildReshape(HloOp op, ArrayRef<OpFoldResult> sizes) {
  Importer &b = op.getBuilder();
  Value input = readMoved(op);
  auto count = [&](ArrayRef<OpFoldResult> all) {
    Scalar total = b.constant(1, b.getIndexType());
    for (OpFoldResult size : all)
      total = total * b.wrap(size);
    return total;
  };
  b.require(count(traceSizes(b, input)) == count(sizes),
            "the shape holds another number of elements");
  if (op.failed())
    return {};

  RankedTensorType from = getTensorType(input);
  RankedTensorType to = from.clone(decomposeMixedValues(sizes).first);
  if (llvm::is_contained(from.getShape(), 0) ||
      llvm::is_contained(to.getShape(), 0))
    return tensor::EmptyOp::create(b, sizes, from.getElementType());
  if (Value x = from.getRank() == 0 ? readOnly(b, input).getValue()
                                    : matchSplat(b, input))
    return buildSplat(b, sizes, b.wrap(x));
  if (!from.hasStaticShape() || !to.hasStaticShape())
    return reshape(b, input, sizes);
  if (to.getRank() == 0 || input.getDefiningOp<tensor::FromElementsOp>())
    return buildList(b, to.getShape(), getValues(readElements(b, input)));
  // An axis that stays whole can have the batch on either side of it.
  if (auto groups = getReassociationIndicesForReshape(from, to))
    return from.getRank() > to.getRank()
               ? b.createOrFold<tensor::CollapseShapeOp>(to, input, *groups)
               : b.createOrFold<tensor::ExpandShapeOp>(to, input, *groups);
  return reshape(b, input, sizes);
}

static Value convertConcatenate(HloOp op, Importer &b) {
  int64_t rank = getRank(readMoved(op)), axis = op.getAxis("dimension", rank);
  op.checkSameElements(op.getOperands());
  Values parts;
  for (Value part : op.getOperands()) {
    if (!op.checkRank(part, rank))
      return {};
    for (int64_t other : llvm::seq(rank))
      if (other != axis)
        b.requireEqual({op[0], other}, {part, other},
                       "the operands differ on axis " + Twine(other));
    parts.push_back(b.read(part));
  }
  if (op.failed())
    return {};

  // A shape, or a vector that is stacked from scalars, stays a list of them.
  Values elements;
  bool isList = axis == 0 && llvm::all_of(parts, [&](Value part) {
                  std::optional<Values> known = matchElements(b, part);
                  elements.append(known.value_or(Values()));
                  return known.has_value();
                });
  if (!isList || elements.empty())
    return b.createOrFold<tensor::ConcatOp>(axis, parts);
  return buildList(
      b,
      tensor::ConcatOp::inferResultType(axis, ValueRange(parts).getTypes())
          .getShape(),
      elements);
}

static Value convertTranspose(HloOp op, Importer &b) {
  Value input = readMoved(op);
  Ints permutation = op.getInts("permutation", getRank(input));
  if (!op.checkAxes(permutation, getRank(input), "permutation"))
    return {};
  return transpose(b, input, permutation);
}

static Value convertReverse(HloOp op, Importer &b) {
  Value input = readMoved(op);
  Ints axes = op.getAxes("dimensions", getRank(input));
  return op.failed() ? Value() : reverse(b, input, axes);
}

//===----------------------------------------------------------------------===//
// Slices and padding
//===----------------------------------------------------------------------===//

static Value extractSlice(Importer &b, Value input,
                          ArrayRef<OpFoldResult> offsets,
                          ArrayRef<OpFoldResult> sizes,
                          ArrayRef<OpFoldResult> strides) {
  if (llvm::any_of(sizes, isZeroInteger))
    return tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(input));
  if (Value x = matchSplat(b, input))
    return buildSplat(b, sizes, b.wrap(x));
  if (!llvm::all_of(sizes, isOneInteger))
    return b.createOrFold<tensor::ExtractSliceOp>(input, offsets, sizes,
                                                  strides);
  Value x = b.createOrFold<tensor::ExtractOp>(
      input, getValueOrCreateConstantIndexOp(b, b.getLoc(), offsets));
  return buildSplat(b, sizes, b.wrap(x));
}

/// A slice from `%start` to `%start + %n` has one size wherever it starts, and
/// so for every example.
static Scalar getSpan(Importer &b, Scalar start, Scalar limit) {
  if (isZeroInteger(b.fold(start)))
    return limit;
  auto from = start.getValue().getDefiningOp<arith::IndexCastOp>();
  auto to = limit.getValue().getDefiningOp<arith::IndexCastOp>();
  auto sum = from && to ? to.getIn().getDefiningOp<arith::AddIOp>() : nullptr;
  if (!sum || sum.getLhs() != from.getIn())
    return limit - start;
  return toIndex(b, b.wrap(sum.getRhs()), Numbers(sum.getType()));
}

static Value buildSlice(HloOp op, ArrayRef<Scalar> starts,
                        ArrayRef<Scalar> limits, ArrayRef<Scalar> steps) {
  Importer &b = op.getBuilder();
  Value input = readMoved(op);
  Sizes offsets, sizes, strides;
  for (auto [axis, start, limit, step] :
       llvm::enumerate(starts, limits, steps)) {
    b.require((start >= 0) & (start <= limit) & (limit <= b.size(input, axis)),
              "the slice is out of bounds on axis " + Twine(axis));
    b.require(step > 0, "a stride of the slice is below 1");
    if (op.failed())
      return {};
    offsets.push_back(b.fold(start));
    strides.push_back(b.fold(step));
    Scalar span = getSpan(b, start, limit);
    sizes.push_back(b.fold(isOneInteger(strides.back())
                               ? span
                               : select(span == 0, 0, (span - 1) / step + 1)));
  }
  return op.failed() ? Value()
                     : extractSlice(b, input, offsets, sizes, strides);
}

/// Returns the starts that follow the first `numTensors` operands, clamped so
/// that a window of `sizes` fits the first.
static Sizes readStarts(HloOp op, size_t numTensors,
                        ArrayRef<OpFoldResult> sizes) {
  Importer &b = op.getBuilder();
  ValueRange starts = op.getOperands().drop_front(numTensors);
  if (!op.check(starts.size() == sizes.size(),
                "it needs one start for each axis") ||
      !op.checkSameElements(starts))
    return {};
  Sizes offsets;
  for (auto [axis, start, size] : llvm::enumerate(starts, sizes)) {
    Scalar last = b.simplify(b.size(op[0], axis) - b.wrap(size));
    b.require(last >= 0,
              "the window is larger than the operand on axis " + Twine(axis));
    Scalar index = op.readIndices(start, {})[0];
    bool isWhole = isZeroInteger(last.getValue()) ||
                   b.areSame({op[0], int64_t(axis)}, size);
    offsets.push_back(b.fold(isWhole ? 0 : clamp(index, 0, last)));
  }
  return offsets;
}

static Value convertDynamicSlice(HloOp op, Importer &b) {
  Value input = readMoved(op);
  Sizes sizes;
  for (int64_t size : op.getInts("slice_sizes", getRank(input)))
    sizes.push_back(op.getExtent(size));
  Sizes offsets = readStarts(op, 1, sizes);
  if (op.failed())
    return {};
  return extractSlice(b, input, offsets, sizes,
                      Sizes(sizes.size(), b.getIndexAttr(1)));
}

static Value convertDynamicUpdateSlice(HloOp op, Importer &b) {
  Value input = readMoved(op), update = op.read(1);
  if (!op.checkSameElements({op[0], op[1]}) ||
      !op.checkRank(update, getRank(input)))
    return {};
  Sizes sizes = traceSizes(b, update), offsets = readStarts(op, 2, sizes);
  if (op.failed() || llvm::any_of(sizes, isZeroInteger))
    return input;
  if (sizes.empty())
    return update;
  if (!llvm::all_of(sizes, isOneInteger))
    return tensor::InsertSliceOp::create(
        b, update, input, offsets, sizes,
        Sizes(sizes.size(), b.getIndexAttr(1)));
  return tensor::InsertOp::create(
      b, readElements(b, update)[0].getValue(), input,
      getValueOrCreateConstantIndexOp(b, b.getLoc(), offsets));
}

static Value buildPad(HloOp op, ArrayRef<Scalar> low, ArrayRef<Scalar> high,
                      ArrayRef<Scalar> interior) {
  Value input = readMoved(op);
  if (!op.checkSameElements({op[0], op[1]}) || !op.checkRank(op[1], 0))
    return {};
  SmallVector<Padding> padding;
  for (auto [before, after, between] : llvm::zip_equal(low, high, interior))
    padding.push_back({before, after, between});
  return pad(op, input, readOnly(op.getBuilder(), op.read(1)), padding);
}

// A bound tells nothing that is needed here, so this only shortens an axis.
static Value convertSetDimensionSize(HloOp op, Importer &b) {
  Value input = readMoved(op);
  int64_t axis = op.getAxis("dimension", getRank(input));
  OpFoldResult size = op.getExtent(op.readIndices(op[1], {})[0]);
  if (op.failed())
    return {};
  SmallVector<Padding> padding(getRank(input));
  padding[axis].high = max(b.wrap(size) - b.size(input, axis), 0);
  input = pad(op, input, buildZero(b, getElementTypeOrSelf(input)), padding);
  return takeFront(b, input, axis, size);
}

using ListsFn = Value (*)(HloOp, ArrayRef<Scalar>, ArrayRef<Scalar>,
                          ArrayRef<Scalar>);

/// Calls `build` with three attributes that have an entry for each axis.
static auto withAttributes(ListsFn build, std::array<StringRef, 3> names) {
  return [=](HloOp op, Importer &b) {
    auto lists = llvm::map_to_vector<3>(names, [&](StringRef name) {
      return toIndices(b, op.getInts(name, getRank(op[0])));
    });
    return build(op, lists[0], lists[1], lists[2]);
  };
}

/// Likewise with the last three operands.
static auto withOperands(ListsFn build) {
  return [=](HloOp op, Importer &) {
    auto lists =
        llvm::map_to_vector<3>(op.getOperands().take_back(3), [&](Value list) {
          return op.readIndices(list, getRank(op[0]));
        });
    return build(op, lists[0], lists[1], lists[2]);
  };
}

void hlo::addLayout(Catalog &catalog) {
  using BuildFn = Value (*)(HloOp, ArrayRef<OpFoldResult>);
  auto withType = [](BuildFn build) {
    return [=](HloOp op, Importer &) { return build(op, op.getStaticSizes()); };
  };
  auto withShape = [](BuildFn build) {
    return [=](HloOp op, Importer &) {
      return build(op, op.readSizes(op.getOperands().back()));
    };
  };
  catalog.add("stablehlo.broadcast_in_dim", {}, withType(broadcastInDim));
  catalog.add("stablehlo.dynamic_broadcast_in_dim", {2},
              withShape(broadcastInDim));
  catalog.add("stablehlo.iota", {0}, withType(buildIota));
  catalog.add("stablehlo.dynamic_iota", {1}, withShape(buildIota));
  catalog.add("stablehlo.reshape", {}, withType(buildReshape));
  catalog.add("stablehlo.dynamic_reshape", {2}, withShape(buildReshape));
  catalog.add("stablehlo.slice", {},
              withAttributes(buildSlice,
                             {"start_indices", "limit_indices", "strides"}));
  catalog.add("stablehlo.real_dynamic_slice", {4}, withOperands(buildSlice));
  catalog.add("stablehlo.pad", {2},
              withAttributes(buildPad, {"edge_padding_low", "edge_padding_high",
                                        "interior_padding"}));
  catalog.add("stablehlo.dynamic_pad", {5}, withOperands(buildPad));

  catalog.add("chlo.constant", {0}, convertConstant);
  catalog.add("chlo.constant_like", {}, convertConstantLike);
  catalog.add("sdy.constant", {0}, convertConstant);
  catalog.add("stablehlo.constant", {0}, convertConstant);
  catalog.add("stablehlo.broadcast", {}, convertBroadcast);
  catalog.add("stablehlo.concatenate", {Arity::atLeast(1)}, convertConcatenate);
  catalog.add("stablehlo.dynamic_slice", {Arity::atLeast(1)},
              convertDynamicSlice);
  catalog.add("stablehlo.dynamic_update_slice", {Arity::atLeast(2)},
              convertDynamicUpdateSlice);
  catalog.add("stablehlo.get_dimension_size", {}, convertDimensionSize);
  catalog.add("stablehlo.reverse", {}, convertReverse);
  catalog.add("stablehlo.set_dimension_size", {2}, convertSetDimensionSize);
  catalog.add("stablehlo.transpose", {}, convertTranspose);
}
