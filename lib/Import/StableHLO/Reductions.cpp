//===- Reductions.cpp - StableHLO's reductions and windows ----------------===//

#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

namespace {
/// The operands of a reduction, in the types that its body computes in.
struct Reduction {
  /// The operands of `op` are the inputs and then their initial values.
  Reduction(HloOp op, Region &body);

  /// Returns whether this adds up floats, from 0.
  bool isFloatSum() const;
  Scalars combine(ArrayRef<Scalar> first, ArrayRef<Scalar> second) const;
  /// Returns tensors of the initial values.
  Values fill(ArrayRef<OpFoldResult> sizes) const;
  /// Builds the linalg.generic, of which the first operands are `reads`.
  Values build(ArrayRef<Access> reads, ArrayRef<OpFoldResult> sizes,
               AffineMap resultMap) const;

  Importer &b;
  Region &body;
  Values inputs, inits;
};
} // namespace

Reduction::Reduction(HloOp op, Region &body) : b(op.getBuilder()), body(body) {
  size_t count = op->getNumResults();
  if (!op.check(op.getOperands().size() == 2 * count,
                "it needs an input and an initial value for each result"))
    return;
  ValueRange given = op.getOperands().take_front(count);
  ValueRange initial = op.getOperands().take_back(count);
  op.checkSameShapes(given);
  for (auto [input, init] : llvm::zip_equal(given, initial)) {
    op.checkSameElements({input, init});
    op.checkRank(init, 0);
  }
  inputs = promoteFor(op, body, given);
  inits = promoteFor(op, body, initial);
}

bool Reduction::isFloatSum() const {
  Block &block = body.front();
  Operation &add = block.front();
  return inputs.size() == 1 && llvm::hasNItems(block, 2) &&
         isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(
             getElementTypeOrSelf(inputs[0])) &&
         add.getName().getStringRef() == "stablehlo.add" &&
         add.getOperands() == ValueRange(block.getArguments()) &&
         add.getResults() == block.back().getOperands() &&
         isZeroSplat(b, inits[0]);
}

Scalars Reduction::combine(ArrayRef<Scalar> first,
                           ArrayRef<Scalar> second) const {
  Scalars arguments(first);
  llvm::append_range(arguments, second);
  return inlineBody(b, body, arguments);
}

Values Reduction::fill(ArrayRef<OpFoldResult> sizes) const {
  return llvm::map_to_vector(inits, [&](Value init) {
    return createFilled(b, sizes, readOnly(b, init).getValue());
  });
}

Values Reduction::build(ArrayRef<Access> reads, ArrayRef<OpFoldResult> sizes,
                        AffineMap resultMap) const {
  return buildGeneric(
      b, reads, fill(sizes), resultMap, [&](ArrayRef<Scalar> x) {
        return combine(x.take_back(inits.size()), x.take_front(inits.size()));
      });
}

/// Spells each op of `body` with the numbers of its operands, as in `or(4 5)`.
static std::string spell(Block &body) {
  Values defined(body.args_begin(), body.args_end());
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (Operation &op : body) {
    stream << op.getName().stripDialect()
           << getEnumerator(op.getAttr("comparison_direction")) << '(';
    llvm::interleave(
        op.getOperands(), stream,
        [&](Value operand) {
          stream << llvm::find(defined, operand) - defined.begin();
        },
        " ");
    stream << ')';
    llvm::append_range(defined, op.getResults());
  }
  return text;
}

static bool isIota(Value tensor, int64_t axis) {
  auto generic = tensor.getDefiningOp<linalg::GenericOp>();
  if (!generic || generic->getNumOperands() != 1 ||
      !generic.getIndexingMapsArray()[0].isIdentity())
    return false;
  auto cast = generic.getBody()
                  ->back()
                  .getOperand(0)
                  .getDefiningOp<arith::IndexCastOp>();
  auto index = cast ? cast.getIn().getDefiningOp<linalg::IndexOp>() : nullptr;
  return index && index.getDim() == static_cast<uint64_t>(axis) &&
         cast.getType().getIntOrFloatBitWidth() >= 32;
}

/// Builds what JAX's argmax or argmin is, or returns nothing for another op.
/// Its body breaks ties by position, which is needless when they come in order.
static Values buildArgExtreme(HloOp op, const Reduction &reduction,
                              int64_t axis) {
  auto matches = [&](const std::string &direction) {
    return spell(reduction.body.front()) ==
           "compare" + direction +
               "(0 2)compareNE(0 0)or(4 5)compareEQ(0 2)compareLT(1 3)and(7 8)"
               "or(6 9)select(6 0 2)select(10 1 3)return(11 12)";
  };
  Importer &b = op.getBuilder();
  bool isMax = matches("GT");
  if (reduction.inputs.size() != 2 || !(isMax || matches("LT")) ||
      !op->getResult(0).use_empty() ||
      !isKind(op[0].getType(), kBits | kFloat) ||
      !isIota(reduction.inputs[1], axis) ||
      !isZeroSplat(b, reduction.inits[1]) ||
      getEnumerator(reduction.body.front().front().getAttr("compare_type")) ==
          "TOTALORDER")
    return {};
  Numbers numbers(reduction.body.getArgument(0));

  AffineMap all = b.getMultiDimIdentityMap(getRank(op[0])),
            kept = all.dropResult(axis);
  Sizes sizes = applyPermutationMap<OpFoldResult>(kept, traceSizes(b, op[0]));
  return buildGeneric(
      b, Access{reduction.inputs[0], all}, reduction.fill(sizes), kept,
      [&](ArrayRef<Scalar> now) {
        Scalar x = now[0], best = now[1], position = now[2];
        Scalar stays = isMax ? numbers.isGreaterOrEqual(best, x)
                             : numbers.isGreaterOrEqual(x, best);
        if (numbers.isFloat())
          stays = stays | isNaN(best);
        return Scalars{
            select(stays, best, x),
            select(stays, position, b.index(axis).to(position.getType()))};
      });
}

static Values convertReduce(HloOp op, Importer &b) {
  Reduction reduction(op, op->getRegion(0));
  int64_t rank = getRank(op[0]);
  Ints axes = op.getAxes("dimensions", rank);
  if (op.failed())
    return {};
  if (reduction.isFloatSum()) {
    Value input = reduction.inputs[0];
    return {b.convert(b.sum(input, axes), getElementTypeOrSelf(input))};
  }
  if (axes.size() == 1)
    if (Values found = buildArgExtreme(op, reduction, axes[0]); !found.empty())
      return found;
  llvm::sort(axes);
  AffineMap all = b.getMultiDimIdentityMap(rank), kept = all.dropResults(axes);
  return reduction.build(
      llvm::map_to_vector(reduction.inputs,
                          [&](Value input) { return Access{input, all}; }),
      applyPermutationMap<OpFoldResult>(kept, traceSizes(b, op[0])), kept);
}

static Value convertMap(HloOp op, Importer &b) {
  int64_t rank = getRank(op[0]);
  op.checkAttr(llvm::equal(op.getInts("dimensions"), llvm::seq(rank)),
               "dimensions");
  if (!op.checkSameShapes(op.getOperands()) ||
      !op.checkBody(op->getRegion(0), getScalarTypes(op.getOperands()),
                    getScalarTypes(op->getResults())))
    return {};
  Values inputs =
      llvm::map_to_vector(op.getOperands(), [&](Value x) { return b.read(x); });
  // Even of rank 0, so that the body's ops lie in a region.
  AffineMap all = b.getMultiDimIdentityMap(rank);
  Value init = tensor::EmptyOp::create(b, traceSizes(b, op[0]),
                                       Numbers(op.getType()).getType());
  return buildGeneric(
      b, llvm::map_to_vector(inputs, [&](Value x) { return Access{x, all}; }),
      init, all, [&](ArrayRef<Scalar> x) {
        return inlineBody(b, op->getRegion(0), x.drop_back());
      })[0];
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

using Windows = SmallVector<WindowAxis>;

static Windows readWindows(HloOp op, size_t rank) {
  op.checkAttr(rank == 0 || op.getAttr("window_dimensions"),
               "window_dimensions");
  Ints sizes = op.getSteps("window_dimensions", rank);
  Ints strides = op.getSteps("window_strides", rank);
  Ints spreads = op.getSteps("base_dilations", rank);
  Ints dilations = op.getSteps("window_dilations", rank);
  Ints padding = op.getPadding(rank);
  Windows windows;
  for (size_t i : llvm::seq(rank))
    windows.push_back({sizes[i],
                       strides[i],
                       dilations[i],
                       {padding[2 * i], padding[2 * i + 1], spreads[i] - 1}});
  return windows;
}

static Value padFor(HloOp op, Value tensor, Scalar fill,
                    const Windows &windows) {
  return pad(op, tensor, fill,
             llvm::map_to_vector(
                 windows, [](const WindowAxis &axis) { return axis.padding; }));
}

namespace {
/// The loops that go through every element of every window.
struct WindowLoops {
  WindowLoops(HloOp op, Value padded, const Windows &windows);

  bool isEmpty() const { return llvm::any_of(sizes, isZeroInteger); }
  SmallVector<Access> read(ValueRange padded) const;

  Sizes sizes;
  AffineMap elementMap, resultMap;
  /// As in linalg's pooling ops, an empty tensor bounds the loops of a window.
  Access extent;
};
} // namespace

WindowLoops::WindowLoops(HloOp op, Value padded, const Windows &windows) {
  Importer &b = op.getBuilder();
  SmallVector<AffineExpr> indices;
  Sizes taps;
  for (auto [axis, window] : llvm::enumerate(windows)) {
    sizes.push_back(window.count(op, getSize(b, padded, axis)));
    indices.push_back(b.getAffineDimExpr(axis) * window.stride);
    OpFoldResult size = op.getExtent(window.size);
    if (isOneInteger(size))
      continue;
    indices.back() =
        indices.back() +
        b.getAffineDimExpr(windows.size() + taps.size()) * window.dilation;
    taps.push_back(size);
  }
  AffineMap all = b.getMultiDimIdentityMap(sizes.size() + taps.size());
  elementMap = AffineMap::get(all.getNumDims(), 0, indices, b.getContext());
  resultMap = all.getSliceMap(0, sizes.size());
  extent = {tensor::EmptyOp::create(b, taps, b.getI8Type()),
            all.getSliceMap(sizes.size(), taps.size())};
}

SmallVector<Access> WindowLoops::read(ValueRange padded) const {
  SmallVector<Access> reads = llvm::map_to_vector(
      padded, [&](Value tensor) { return Access{tensor, elementMap}; });
  reads.push_back(extent);
  return reads;
}

/// Returns whether the index `x` is known to be `offset` more than an extent.
static bool isExtentPlus(Importer &b, Scalar x, ExtentRef extent,
                         int64_t offset) {
  OpFoldResult folded = b.fold(x);
  if (std::optional<int64_t> known = getConstantIntValue(folded))
    return *known - offset ==
           getTensorType(extent.value).getDimSize(extent.axis);
  Value value = cast<Value>(folded);
  for (Operation *op; (op = value.getDefiningOp());) {
    if (isa<arith::IndexCastOp>(op)) {
      value = op->getOperand(0);
      continue;
    }
    if (!isa<arith::AddIOp>(op))
      break;
    bool isFirst = matchPattern(op->getOperand(0), m_Constant());
    std::optional<int64_t> term = getConstantIntValue(op->getOperand(!isFirst));
    if (!term)
      break;
    offset -= *term;
    value = op->getOperand(isFirst);
  }
  return offset == 0 && b.areSame(extent, value);
}

/// Returns the axis along which each window reaches from one end to its own
/// position, and whether that end is the last.
static std::optional<std::pair<int64_t, bool>>
matchScan(Importer &b, Value input, const Windows &windows) {
  auto is = [&](Scalar x, int64_t n) {
    return isConstantIntValue(b.fold(x), n);
  };
  std::optional<std::pair<int64_t, bool>> found;
  for (auto [index, window] : llvm::enumerate(windows)) {
    auto [low, high, interior] = window.padding;
    if (window.stride != 1 || window.dilation != 1 || !is(interior, 0))
      return std::nullopt;
    if (is(window.size, 1) && is(low, 0) && is(high, 0))
      continue;
    ExtentRef extent = {input, static_cast<int64_t>(index)};
    bool isReversed = is(low, 0);
    if (found || !isExtentPlus(b, window.size, extent, 0) ||
        !isExtentPlus(b, isReversed ? high : low, extent, -1) ||
        !is(isReversed ? low : high, 0))
      return std::nullopt;
    found = {extent.axis, isReversed};
  }
  return found;
}

static Values buildScan(HloOp op, const Reduction &reduction, int64_t axis,
                        bool isReversed) {
  Importer &b = op.getBuilder();
  NamedAttribute attributes[] = {{"axis", b.getI64IntegerAttr(axis)},
                                 {"reverse", b.getBoolAttr(isReversed)}};
  SmallVector<Type> types = llvm::map_to_vector(
      reduction.inputs, [](Value x) { return getElementTypeOrSelf(x); });
  size_t count = types.size();
  if (reduction.isFloatSum()) {
    Type wide = getComputeType(types[0]);
    Values sums = buildPrimitive<ScanOp>(
        op, b.convert(reduction.inputs[0], wide), attributes, {wide, wide},
        [](ArrayRef<Scalar> x) { return Scalars{x[0] + x[1]}; });
    return sums.empty() ? sums : Values{b.convert(sums[0], types[0])};
  }

  SmallVector<Type> pairs = types;
  pairs.append(types);
  Values totals = buildPrimitive<ScanOp>(
      op, reduction.inputs, attributes, pairs, [&](ArrayRef<Scalar> x) {
        return isReversed
                   ? reduction.combine(x.take_back(count), x.take_front(count))
                   : reduction.combine(x.take_front(count), x.take_back(count));
      });
  if (totals.empty())
    return {};
  // The initial values need not be neutral.
  AffineMap all = b.getMultiDimIdentityMap(getRank(totals[0]));
  Scalars inits = llvm::map_to_vector<4>(
      reduction.inits, [&](Value init) { return readOnly(b, init); });
  Values results = llvm::map_to_vector(types, [&](Type type) -> Value {
    return tensor::EmptyOp::create(b, traceSizes(b, totals[0]), type);
  });
  return buildGeneric(
      b, llvm::map_to_vector(totals, [&](Value x) { return Access{x, all}; }),
      results, all, [&](ArrayRef<Scalar> x) {
        return reduction.combine(inits, x.take_front(count));
      });
}

static Values buildReduceWindow(HloOp op, Region &body,
                                const Windows &windows) {
  Importer &b = op.getBuilder();
  Reduction reduction(op, body);
  if (op.failed())
    return {};
  if (auto scan = matchScan(b, op[0], windows))
    return buildScan(op, reduction, scan->first, scan->second);
  Values padded;
  for (auto [input, init] : llvm::zip_equal(reduction.inputs, reduction.inits))
    padded.push_back(padFor(op, input, readOnly(b, init), windows));
  WindowLoops loops(op, padded[0], windows);
  if (op.failed())
    return {};
  if (loops.isEmpty())
    return reduction.fill(loops.sizes);
  return reduction.build(loops.read(padded), loops.sizes, loops.resultMap);
}

static Values convertReduceWindow(HloOp op, Importer &) {
  return buildReduceWindow(op, op->getRegion(0),
                           readWindows(op, getRank(op[0])));
}

// The last operands are the sizes, the strides, both dilations and the padding.
static Values convertDynamicReduceWindow(HloOp op, Importer &b) {
  int64_t rank = getRank(op[0]);
  ValueRange lists = op.getOperands().take_back(5);
  auto readSteps = [&](Value list) {
    return llvm::map_to_vector(op.readIndices(list, rank), [&](Scalar x) {
      int64_t step = getConstantIntValue(b.fold(x)).value_or(0);
      op.check(step > 0 && step <= INT32_MAX,
               "its strides and dilations must be positive constants");
      return step;
    });
  };
  Scalars sizes = op.readIndices(lists[0], rank);
  Ints strides = readSteps(lists[1]), spreads = readSteps(lists[2]);
  Ints dilations = readSteps(lists[3]);
  Scalars padding = op.readIndices(lists[4], {rank, 2});
  Region *body = getCalledBody(op);
  if (op.failed())
    return {};
  Windows windows;
  for (int64_t i : llvm::seq(rank))
    windows.push_back({sizes[i],
                       strides[i],
                       dilations[i],
                       {padding[2 * i], padding[2 * i + 1], spreads[i] - 1}});
  return buildReduceWindow(op.dropOperands(5), *body, windows);
}

// Each window finds the row-major position of its element, which is -1 in the
// padding, and the source is scattered there. A tie is for `select` to decide:
// it gets the earlier element first, and returns whether that one stays.
static Value convertSelectAndScatter(HloOp op, Importer &b) {
  Region &selection = op->getRegion(0), &update = op->getRegion(1);
  Windows windows = readWindows(op, getRank(op[0]));
  op.checkSameElements(op.getOperands());
  op.checkRank(op[1], windows.size());
  op.checkRank(op[2], 0);
  op.checkBody(selection, getScalarTypes({op[0], op[0]}),
               RankedTensorType::get({}, b.getI1Type()));
  Value source = promoteFor(op, update, op[1])[0];
  Value init = promoteFor(op, update, op[2])[0];
  if (op.failed())
    return {};

  Sizes sizes = traceSizes(b, op[0]);
  Scalar total = b.constant(1, b.getIndexType());
  for (OpFoldResult size : sizes)
    total = total * b.wrap(size);
  OpFoldResult length = op.getExtent(total);
  bool isShort = getConstantIntValue(length).value_or(INT64_MAX) <= INT32_MAX;
  Type place = b.getIntegerType(isShort ? 32 : 64);
  Value places = b.generate(sizes, [&](ArrayRef<Scalar> position) {
    Scalar offset = b.constant(0, b.getIndexType());
    for (auto [index, size] : llvm::zip_equal(position, sizes))
      offset = offset * b.wrap(size) + index;
    return Scalars{offset.to(place)};
  })[0];
  Scalars blank = {buildZero(b, Numbers(op[0]).getType()),
                   b.constant(-1, place)};
  Values padded = {padFor(op, op.read(0), blank[0], windows),
                   padFor(op, places, blank[1], windows)};
  WindowLoops loops(op, padded[0], windows);
  for (auto [axis, size] : llvm::enumerate(loops.sizes))
    b.require(b.size(source, axis) == b.wrap(size),
              "the source does not have one element for each window");
  if (op.failed() || loops.isEmpty())
    return buildSplat(b, sizes, readOnly(b, init));

  Values chosen = llvm::map_to_vector(blank, [&](Scalar x) {
    return createFilled(b, loops.sizes, x.getValue());
  });
  chosen = buildGeneric(
      b, loops.read(padded), chosen, loops.resultMap,
      [&](ArrayRef<Scalar> all) {
        Scalar x = all[0], here = all[1], best = all[3], there = all[4];
        Scalar stays = inlineBody(b, selection, {best, x})[0];
        stays = (here < 0) | (stays & (there >= 0));
        return Scalars{select(stays, best, x), select(stays, there, here)};
      });
  Type type = getElementTypeOrSelf(source);
  Values flat = buildPrimitive<ScatterWindowsOp>(
      op, {buildSplat(b, length, readOnly(b, init)), chosen[1], source},
      {{"collapsed_axes", b.getDenseI64ArrayAttr(0)},
       {"indexed_axes", b.getDenseI64ArrayAttr(0)},
       {"index_vector_axis", b.getI64IntegerAttr(sizes.size())}},
      {type, type},
      [&](ArrayRef<Scalar> x) { return inlineBody(b, update, x); });
  return flat.empty() ? Value() : reshape(b, flat[0], sizes);
}

void hlo::addReductions(Catalog &catalog) {
  constexpr int some = Arity::atLeast(1);
  catalog.add("stablehlo.map", {some, 1, 1}, convertMap);
  catalog.add("stablehlo.reduce", {some, some, 1}, convertReduce);
  catalog.add("stablehlo.reduce_window", {some, some, 1}, convertReduceWindow);
  catalog.add("@stablehlo.dynamic_reduce_window", {Arity::atLeast(7), some},
              convertDynamicReduceWindow);
  catalog.add("stablehlo.select_and_scatter", {3, 1, 2},
              convertSelectAndScatter);
}
