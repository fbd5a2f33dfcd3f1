//===- Indexing.cpp - StableHLO's gathers, scatters and sorts -------------===//

#include "Import/StableHLO/Tensors.h"
#include "VmapDialect/IR/CombinatorOps.h"
#include "VmapDialect/IR/ReductionOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

static SmallVector<Type> getElementTypes(ValueRange tensors) {
  return llvm::map_to_vector(tensors,
                             [](Value x) { return getElementTypeOrSelf(x); });
}

//===----------------------------------------------------------------------===//
// Gather and scatter
//===----------------------------------------------------------------------===//

static void describeIndices(HloOp op, Value indices, NamedAttrList &layout) {
  op.checkKind(indices, kInteger);
  if (Numbers(indices).isUnsigned())
    layout.append("unsigned_indices", op.getBuilder().getBoolAttr(true));
}

/// Reads the dimension numbers `name`, whose lists are called `keys`, as the
/// attributes of our primitives.
static NamedAttrList readLayout(HloOp op, StringRef name, Value indices,
                                ArrayRef<StringRef> keys) {
  static constexpr StringLiteral ours[] = {
      "window_axes", "collapsed_axes", "input_batching_axes",
      "indices_batching_axes", "indexed_axes"};
  Importer &b = op.getBuilder();
  Fields fields = op.getFields(name, inserting(keys, 0, "index_vector_dim"));
  NamedAttrList layout;
  for (auto [key, attribute] : llvm::zip_equal(keys, ours))
    layout.append(attribute, b.getDenseI64ArrayAttr(fields[key]));
  Ints vectorAxis = fields["index_vector_dim"];
  op.checkAttr(vectorAxis.size() <= 1, name);
  layout.append("index_vector_axis",
                b.getI64IntegerAttr(vectorAxis.empty() ? 0 : vectorAxis[0]));
  describeIndices(op, indices, layout);
  return layout;
}

static Values buildGather(HloOp op, ArrayRef<Scalar> windowSizes) {
  Importer &b = op.getBuilder();
  NamedAttrList attributes = readLayout(
      op, "dimension_numbers", op[1],
      {"offset_dims", "collapsed_slice_dims", "operand_batching_dims",
       "start_indices_batching_dims", "start_index_map"});
  op.checkSameElements({op[0], op->getResult(0)});
  Values operands = {op.read(0), op.read(1)};
  Sizes sizes;
  Ints known;
  bool isWholeWhereDynamic = true;
  for (auto [axis, size] : llvm::enumerate(windowSizes)) {
    sizes.push_back(op.getExtent(size));
    known.push_back(getConstantIntValue(sizes.back()).value_or(-1));
    isWholeWhereDynamic &=
        known.back() >= 0 || b.areSame({op[0], int64_t(axis)}, sizes.back());
  }
  if (!isWholeWhereDynamic)
    operands.push_back(
        tensor::EmptyOp::create(b, sizes, getElementTypeOrSelf(operands[0])));
  attributes.append("window_sizes", b.getDenseI64ArrayAttr(known));
  return buildPrimitive<GatherWindowsOp>(op, operands, attributes);
}

static Values convertGather(HloOp op, Importer &) {
  Ints sizes = op.getInts("slice_sizes", getRank(op[0]));
  return buildGather(op, Scalars(sizes.begin(), sizes.end()));
}

static Values convertDynamicGather(HloOp op, Importer &) {
  return buildGather(op, op.readIndices(op[2], getRank(op[0])));
}

// The axes of the indices, after those of the batch, take the place of `dim`.
static Values convertIndexSelect(HloOp op, Importer &b) {
  int64_t rank = getRank(op[0]), indexRank = getRank(op[1]);
  int64_t axis = op.getInt("dim"), numBatch = op.getInt("batch_dims");
  axis += axis < 0 ? rank : 0;
  numBatch += numBatch < 0 ? indexRank : 0;
  op.checkAxes(axis, rank, "dim");
  op.checkAttr(numBatch >= 0 && numBatch <= std::min(axis, indexRank),
               "batch_dims");
  if (!op.checkSameElements({op[0], op->getResult(0)}))
    return {};
  Ints batch = llvm::to_vector(llvm::seq(numBatch)), window, sizes(rank, 1);
  for (int64_t whole : llvm::seq(numBatch, rank)) {
    if (whole == axis)
      continue;
    window.push_back(whole < axis ? whole : whole - 1 + indexRank - numBatch);
    sizes[whole] =
        std::max<int64_t>(getTensorType(op[0]).getDimSize(whole), -1);
  }
  NamedAttrList layout;
  layout.append("window_axes", b.getDenseI64ArrayAttr(window));
  layout.append("window_sizes", b.getDenseI64ArrayAttr(sizes));
  layout.append("collapsed_axes", b.getDenseI64ArrayAttr(axis));
  layout.append("indexed_axes", b.getDenseI64ArrayAttr(axis));
  layout.append("input_batching_axes", b.getDenseI64ArrayAttr(batch));
  layout.append("indices_batching_axes", b.getDenseI64ArrayAttr(batch));
  layout.append("index_vector_axis", b.getI64IntegerAttr(indexRank));
  describeIndices(op, op[1], layout);
  return buildPrimitive<GatherWindowsOp>(op, {op.read(0), op.read(1)}, layout);
}

static Values convertScatter(HloOp op, Importer &b) {
  size_t count = op->getNumResults();
  if (!op.check(op.getOperands().size() == 2 * count + 1,
                "it needs indices, and an input and updates for each result"))
    return {};
  ValueRange inputs = op.getOperands().take_front(count);
  ValueRange updates = op.getOperands().take_back(count);
  NamedAttrList attributes = readLayout(
      op, "scatter_dimension_numbers", op[count],
      {"update_window_dims", "inserted_window_dims", "input_batching_dims",
       "scatter_indices_batching_dims", "scatter_dims_to_operand_dims"});
  attributes.append("partial_windows", b.getBoolAttr(true));
  for (auto [input, update] : llvm::zip_equal(inputs, updates))
    op.checkSameElements({input, update});

  Region &body = op->getRegion(0);
  Values operands = promoteFor(op, body, inputs);
  operands.append(promoteFor(op, body, updates));
  return buildPrimitive<ScatterWindowsOp>(
      op, inserting(operands, count, op.read(count)), attributes,
      getElementTypes(operands),
      [&](ArrayRef<Scalar> x) { return inlineBody(b, body, x); });
}

//===----------------------------------------------------------------------===//
// Sorting
//===----------------------------------------------------------------------===//

static bool checkSort(HloOp op, ValueRange inputs, int64_t axis,
                      Region &comparator) {
  Values pairs;
  for (Value input : inputs)
    pairs.append(2, input);
  op.checkSameShapes(inputs);
  op.checkSigns(inputs.getTypes());
  op.checkAxes(axis, getRank(inputs[0]), "dimension");
  return op.checkBody(comparator, getScalarTypes(pairs),
                      RankedTensorType::get({}, op.getBuilder().getI1Type()));
}

static Values buildSort(HloOp op, ValueRange inputs, int64_t axis,
                        Region &comparator) {
  Importer &b = op.getBuilder();
  Values stored, pairs;
  for (Value input : inputs) {
    stored.push_back(b.read(input));
    pairs.append(2, stored.back());
  }
  return buildPrimitive<SortOp>(
      op, stored, {{"axis", b.getI64IntegerAttr(axis)}}, getElementTypes(pairs),
      [&](ArrayRef<Scalar> x) { return inlineBody(b, comparator, x); });
}

static Values convertSort(HloOp op, Importer &) {
  int64_t axis = op.getInt("dimension", -1);
  axis += axis < 0 ? getRank(op[0]) : 0;
  checkSort(op, op.getOperands(), axis, op->getRegion(0));
  return buildSort(op, op.getOperands(), axis, op->getRegion(0));
}

/// Returns `k`, once it is known or asserted that `axis` has that many.
static OpFoldResult getCount(HloOp op, int64_t axis, Scalar k) {
  Importer &b = op.getBuilder();
  OpFoldResult count = op.getExtent(k);
  b.require(b.wrap(count) <= b.size(op[0], axis),
            "it asks for more elements than there are");
  return count;
}

static Values takeFirst(Importer &b, Values sorted, int64_t axis,
                        OpFoldResult size) {
  for (Value &tensor : sorted)
    tensor = takeFront(b, tensor, axis, size);
  return sorted;
}

// Floats are in total order, so the search is among integers of that order.
static Values buildTopK(HloOp op, Scalar k) {
  Importer &b = op.getBuilder();
  int64_t axis = getRank(op[0]) - 1;
  if (!op.checkKind(op[0], kBits | kFloat) ||
      !op.checkSigns({op[0].getType(), b.getI32Type()}) ||
      !op.checkAttr(op.getFlag("largest", true), "largest") ||
      !op.checkAxes(0, axis + 1, "the search"))
    return {};
  Numbers numbers(op[0]);
  Type type = numbers.getType();
  unsigned width = type.getIntOrFloatBitWidth();
  Type bits = b.getIntegerType(width);
  Type key = b.getIntegerType(std::max(width, 8U));
  auto flipSign = [&](Scalar x) {
    return numbers.isUnsigned() && width >= 8 ? x ^ llvm::minIntN(width) : x;
  };
  Value keys = mapElements(b, op.read(0), key, [&](Scalar x) {
    return numbers.isFloat() ? toOrderedBits(b, x).to(key)
                             : numbers.convert(flipSign(x), key);
  });

  Values found;
  if (std::optional<int64_t> count = getConstantIntValue(op.getExtent(k))) {
    found =
        buildPrimitive<TopKOp>(op, keys, {{"k", b.getI64IntegerAttr(*count)}});
  } else {
    OpFoldResult size = getCount(op, axis, k);
    Type place = b.getI32Type();
    Value places = b.generate(traceSizes(b, keys), [&](ArrayRef<Scalar> index) {
      return Scalars{index.back().to(place)};
    })[0];
    found = buildPrimitive<SortOp>(
        op, {keys, places}, {}, {key, key, place, place},
        [](ArrayRef<Scalar> x) { return Scalars{x[0] > x[1]}; });
    found = takeFirst(b, found, axis, size);
  }
  if (op.failed())
    return {};
  found[0] = mapElements(b, found[0], type, [&](Scalar x) {
    return numbers.isFloat() ? fromOrderedBits(b, x.to(bits), type)
                             : flipSign(x.to(bits));
  });
  return found;
}

/// Returns whether the larger comes first, if `comparator` is only a strict
/// comparison of its first two arguments. It may have been converted already.
static std::optional<bool> matchOrder(Block &comparator) {
  Operation *test = comparator.back().getOperand(0).getDefiningOp();
  if (auto boxed = dyn_cast_if_present<tensor::FromElementsOp>(test))
    test = boxed.getElements()[0].getDefiningOp();
  if (!test)
    return std::nullopt;
  std::string direction;
  if (auto compare = dyn_cast<arith::CmpFOp>(test))
    direction = stringifyEnum(compare.getPredicate()).drop_front().upper();
  else if (test->getName().getStringRef() == "stablehlo.compare")
    direction = getEnumerator(test->getAttr("comparison_direction"));
  Values compared =
      llvm::map_to_vector(test->getOperands(), [](Value x) -> Value {
        auto unboxed = x.getDefiningOp<tensor::ExtractOp>();
        return unboxed ? unboxed.getTensor() : x;
      });
  Value first = comparator.getArgument(0), second = comparator.getArgument(1);
  bool isSwapped = compared == Values{second, first};
  if ((direction != "GT" && direction != "LT") ||
      (!isSwapped && compared != Values{first, second}))
    return std::nullopt;
  return (direction == "GT") != isSwapped;
}

/// Finds the best `k` of the first input, and takes the others along.
static Values selectBest(HloOp op, ValueRange inputs, int64_t axis, int64_t k,
                         bool isLargest) {
  Importer &b = op.getBuilder();
  Values found =
      buildPrimitive<TopKOp>(op, inputs[0],
                             {{"k", b.getI64IntegerAttr(k)},
                              {"axis", b.getI64IntegerAttr(axis)},
                              {"largest", b.getBoolAttr(isLargest)}});
  if (found.empty())
    return {};
  Value places = found.pop_back_val();
  for (Value other : inputs.drop_front())
    found.push_back(
        b.take(b.read(other), traceSizes(b, places), [&](Scalars &indices) {
          indices[axis] = b.extract(places, indices).to(b.getIndexType());
        }));
  return found;
}

// The operands are the inputs and as many initial values. An exact answer is
// one of the approximate ones.
static Values buildApproximateTopK(HloOp op, Scalar k) {
  size_t count = op->getNumResults();
  int64_t axis = op.getAxis("reduction_dim", getRank(op[0]));
  op.check(op.getOperands().size() == 2 * count,
           "it needs an input and an initial value for each result");
  Region *comparator = getCalledBody(op);
  if (!op.checkRank(op->getResult(0), getRank(op[0])))
    return {};
  // Unless it aggregates, it gives more than `k`.
  int64_t extent = op.getType().getDimSize(axis);
  if (ShapedType::isStatic(extent))
    k = extent;
  ValueRange inputs = op.getOperands().take_front(count);
  if (!checkSort(op, inputs, axis, *comparator))
    return {};
  OpFoldResult size = getCount(op, axis, k);
  std::optional<int64_t> known = getConstantIntValue(size);
  std::optional<bool> isLargest = matchOrder(comparator->front());
  if (known && isLargest &&
      isa<Float16Type, BFloat16Type, Float32Type, Float64Type>(
          getElementTypeOrSelf(inputs[0])))
    return selectBest(op, inputs, axis, *known, *isLargest);
  return takeFirst(op.getBuilder(), buildSort(op, inputs, axis, *comparator),
                   axis, size);
}

void hlo::addIndexing(Catalog &catalog) {
  constexpr int some = Arity::atLeast(1);
  catalog.add("stablehlo.dynamic_gather", {3}, convertDynamicGather);
  catalog.add("stablehlo.gather", {2}, convertGather);
  catalog.add("stablehlo.scatter", {some, some, 1}, convertScatter);
  catalog.add("stablehlo.sort", {some, some, 1}, convertSort);
  catalog.add("stablehlo.torch_index_select", {2}, convertIndexSelect);

  using BuildFn = Values (*)(HloOp, Scalar);
  auto withAttribute = [](BuildFn build, StringRef name) {
    return [=](HloOp op, Importer &) { return build(op, op.getInt(name)); };
  };
  auto withOperand = [](BuildFn build) {
    return [=](HloOp op, Importer &) {
      return build(op.dropOperands(1),
                   op.readIndices(op.getOperands().back(), {})[0]);
    };
  };
  catalog.add("chlo.top_k", {1, 2}, withAttribute(buildTopK, "k"));
  catalog.add("@mhlo.topk", {1, 2}, withAttribute(buildTopK, "k"));
  catalog.add("@stablehlo.dynamic_top_k", {2, 2}, withOperand(buildTopK));
  catalog.add("@ApproxTopK", {some, some},
              withAttribute(buildApproximateTopK, "top_k"));
  catalog.add("@stablehlo.dynamic_approx_top_k", {Arity::atLeast(2), some},
              withOperand(buildApproximateTopK));
}
