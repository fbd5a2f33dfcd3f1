//===- Products.cpp - StableHLO's dot products ----------------------------===//
//
// Each is one linalg.generic, whose maps take the place of any transposes. They
// have full precision, whatever less their attributes would allow.
//
//===----------------------------------------------------------------------===//

#include "Import/StableHLO/Products.h"

#include "VmapDialect/IR/CombinatorOps.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

static unsigned getWidth(Type type) {
  auto complex = dyn_cast<ComplexType>(type);
  return (complex ? complex.getElementType() : type).getIntOrFloatBitWidth();
}

static bool isEmpty(Value tensor) {
  return llvm::is_contained(getTensorType(tensor).getShape(), 0);
}

static void checkPrecision(HloOp op) {
  Attribute attribute = op.getAttr("precision_config");
  auto list = dyn_cast_if_present<ArrayAttr>(attribute);
  op.checkAttr(!attribute || (list && (list.empty() || list.size() == 2)),
               "precision_config");
  bool isDefault = true;
  for (Attribute entry : list ? list.getValue() : ArrayRef<Attribute>()) {
    std::string precision = getEnumerator(entry);
    op.checkAttr(llvm::is_contained({"DEFAULT", "HIGH", "HIGHEST"},
                                    StringRef(precision)),
                 "precision_config");
    isDefault &= precision == "DEFAULT";
  }
  if (!op.getAttr("algorithm"))
    return;
  op.check(isDefault, "with an algorithm, its precision must be DEFAULT");
  static const llvm::Regex algorithm(
      "^((lhs_precision|rhs_precision|accumulation)_type=[bt]?f[0-9][[:alnum:]]"
      "*,|"
      "([lr]hs_component_count|num_primitive_operations)=[1-9][0-9]*,|"
      "allow_imprecise_accumulation=(true|false),){7}$");
  op.checkAttr(algorithm.match(op.getText("algorithm") + ","), "algorithm");
}

// Floats add up in 32 bits at least, and in no less than they have.
Summation::Summation(HloOp op)
    : op(op), b(op.getBuilder()), type(op.getType().getElementType()) {
  ValueRange factors = op.getOperands().take_front(2);
  for (Value value : {factors.front(), factors.back(), Value(op->getResult(0))})
    if (!op.checkKind(value, kAny))
      return;
  checkPrecision(op);
  // Against the specification, JAX mixes the floats of 8 bits.
  if (!llvm::all_of(factors, [](Value x) {
        return isKind(x.getType(), kFloat) &&
               getWidth(getElementTypeOrSelf(x)) <= 8;
      }))
    op.checkSameElements(factors);
  if (isa<FloatType>(type) && getWidth(type) < 32)
    type = b.getF32Type();
  for (Value factor : factors) {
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

Scalar Summation::add(Scalar sum, ArrayRef<Scalar> factors) const {
  Type stored = getStorageType();
  bool isComplex = isa<ComplexType>(stored), isBool = stored.isInteger(1);
  Scalar x = factors.front().to(stored);
  for (Scalar y : factors.drop_front()) {
    y = y.to(stored);
    if (isComplex)
      x = Scalar::apply<complex::MulOp>(x, y);
    else
      x = isBool ? x & y : x * y;
  }
  if (isComplex)
    return Scalar::apply<complex::AddOp>(sum, x);
  return isBool ? sum | x : sum + x;
}

Value Summation::build(ArrayRef<Access> inputs, ArrayRef<OpFoldResult> sizes,
                       AffineMap resultMap, ScalarsFn fn) const {
  Value zeros =
      createFilled(b, sizes, buildZero(b, getStorageType()).getValue());
  if (isEmpty(zeros) || llvm::any_of(op.getOperands().take_front(2), isEmpty) ||
      llvm::any_of(inputs, [&](const Access &x) { return isEmpty(x.tensor); }))
    return zeros;
  return buildGeneric(b, inputs, zeros, resultMap, [&](ArrayRef<Scalar> x) {
    return fn ? fn(x) : Scalars{add(x.back(), x.drop_back())};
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

/// The loops of a product: the batch, the free axes of each side, and the sums.
struct DotLoops {
  /// The axis `skipped` of the right side gets no loop.
  DotLoops(HloOp op, const std::array<DotAxes, 2> &axes, int64_t skipped = -1);

  /// Those of the result, whose loops come first.
  Sizes sizes;
  AffineMap all;
  /// For each side, the loop of each axis.
  std::array<SmallVector<unsigned>, 2> indices;
};
} // namespace

DotLoops::DotLoops(HloOp op, const std::array<DotAxes, 2> &axes,
                   int64_t skipped) {
  Importer &b = op.getBuilder();
  size_t numBatching = axes[0].batching.size();
  size_t numContracting = axes[0].contracting.size();
  op.check(numBatching == axes[1].batching.size() &&
               numContracting == axes[1].contracting.size(),
           "the operands differ in how many axes they batch or contract");
  std::array<Ints, 2> paired;
  for (size_t side : {0, 1}) {
    paired[side] = axes[side].batching;
    paired[side].append(axes[side].contracting);
    op.checkAxes(side == 1 && skipped >= 0 ? inserting(paired[side], 0, skipped)
                                           : paired[side],
                 getRank(op[side]), "dot_dimension_numbers");
  }
  if (op.failed())
    return;
  for (auto [left, right] : llvm::zip_equal(paired[0], paired[1]))
    b.requireEqual({op[0], left}, {op[1], right},
                   "the operands differ on a batched or contracted axis");

  size_t rank = getRank(op[0]) + getRank(op[1]) - (skipped >= 0) - numBatching -
                2 * numContracting;
  all = b.getMultiDimIdentityMap(rank + numContracting);
  sizes = llvm::map_to_vector(
      axes[0].batching, [&](int64_t axis) { return b.traceSize(op[0], axis); });
  for (size_t side : {0, 1}) {
    for (int64_t axis : llvm::seq(getRank(op[side]))) {
      size_t pair = llvm::find(paired[side], axis) - paired[side].begin();
      if (pair < paired[side].size()) {
        indices[side].push_back(pair < numBatching ? pair
                                                   : rank + pair - numBatching);
      } else if (side == 0 || axis != skipped) {
        indices[side].push_back(sizes.size());
        sizes.push_back(b.traceSize(op[side], axis));
      }
    }
  }
}

static Value buildDot(HloOp op, const std::array<DotAxes, 2> &axes) {
  Summation summation(op);
  DotLoops loops(op, axes);
  if (op.failed())
    return {};
  return summation.finish(summation.build(
      {{summation.read(0), loops.all.getSubMap(loops.indices[0])},
       {summation.read(1), loops.all.getSubMap(loops.indices[1])}},
      loops.sizes, loops.all.getSliceMap(0, loops.sizes.size())));
}

static std::array<DotAxes, 2> getDotAxes(Fields &fields) {
  return {DotAxes{fields[kDotFields[0]], fields[kDotFields[1]]},
          DotAxes{fields[kDotFields[2]], fields[kDotFields[3]]}};
}

static Value convertDotGeneral(HloOp op, Importer &) {
  Fields fields = op.getFields("dot_dimension_numbers", kDotFields);
  return buildDot(op, getDotAxes(fields));
}

static Value convertDot(HloOp op, Importer &) {
  return buildDot(op, {DotAxes{{}, {getRank(op[0]) - 1}}, DotAxes{{}, {0}}});
}

//===----------------------------------------------------------------------===//
// Ragged products
//===----------------------------------------------------------------------===//

/// Returns the running totals along the last axis of `counts`, which are i64.
static Value addUp(HloOp op, Value counts) {
  Importer &b = op.getBuilder();
  Type type = b.getI64Type();
  return buildPrimitive<ScanOp>(
      op, counts, {{"axis", b.getI64IntegerAttr(getRank(counts) - 1)}},
      {type, type}, [](ArrayRef<Scalar> x) { return Scalars{x[0] + x[1]}; })[0];
}

/// Returns the group of each of `count` positions, or the number of groups
/// after the last. They take the place of the last axis of `ends`.
static Value findGroups(Importer &b, Value ends, OpFoldResult count) {
  int64_t last = getRank(ends) - 1;
  Type type = b.getI64Type();
  Sizes sizes = traceSizes(b, ends);
  sizes.back() = count;
  AffineMap all = b.getMultiDimIdentityMap(last + 2);
  return buildGeneric(b, Access{ends, all.dropResult(last)},
                      createFilled(b, sizes, b.constant(0, type).getValue()),
                      all.dropResult(last + 1), [&](ArrayRef<Scalar> x) {
                        return Scalars{
                            x[1] + (x[0] <= b.index(last).to(type)).to(type)};
                      })[0];
}

namespace {
/// A product of which one loop is cut into groups.
struct RaggedDot {
  /// Each group meets its own position on the axis `sliced` of the right side.
  Value multiplyEach(int64_t sliced) const;
  /// Each group has its own sum. The first `numBatch` loops are the batch.
  Value sumEach(size_t numBatch) const;

  HloOp op;
  Importer &b;
  const Summation &summation;
  const DotLoops &loops;
  /// The loops along which the sizes differ, and the one that they cut.
  SmallVector<unsigned> outer;
  unsigned ragged;
  OpFoldResult length;
  /// Of i64, with the axes `outer` and then one for the groups.
  Value sizes;
};
} // namespace

Value RaggedDot::multiplyEach(int64_t sliced) const {
  Value groups = findGroups(b, addUp(op, sizes), length);
  Value right = summation.read(1);
  Scalar numGroups = b.size(sizes, outer.size());
  if (getTensorType(right).isDynamicDim(sliced))
    b.require(numGroups > 0,
              "group_sizes does not have one size for each group");
  return summation.build(
      {{groups, loops.all.getSubMap(inserting(outer, outer.size(), ragged))},
       {summation.read(0), loops.all.getSubMap(loops.indices[0])}},
      loops.sizes, loops.all.getSliceMap(0, loops.sizes.size()),
      [&](ArrayRef<Scalar> x) {
        Scalar group = x[0].to(b.getIndexType()), sum = x.back();
        Scalars position = llvm::map_to_vector<4>(
            loops.indices[1], [&](unsigned loop) { return b.index(loop); });
        position.insert(position.begin() + sliced, min(group, numGroups - 1));
        return Scalars{select(
            group < numGroups,
            summation.add(sum, {x[1], b.extract(right, position)}), sum)};
      });
}

// Each group is padded to whole blocks of the mean size of a group, so there
// are at most twice as many blocks as groups. No shape then depends on the
// sizes: the blocks are one batched product, and are added to their groups'
// sums.
Value RaggedDot::sumEach(size_t numBatch) const {
  Type i64 = b.getI64Type(), type = summation.getStorageType();
  OpFoldResult count = b.traceSize(sizes, outer.size());
  Value zeros = createFilled(b, inserting(loops.sizes, 0, count),
                             buildZero(b, type).getValue());
  if (llvm::any_of(op.getOperands(), isEmpty))
    return zeros;
  Scalar numGroups = b.wrap(count), total = b.wrap(length);
  OpFoldResult numBlocks = b.fold(2 * numGroups);
  OpFoldResult blockSize = b.fold((total + numGroups - 1) / max(numGroups, 1));
  Scalar step = max(b.wrap(blockSize), 1).to(i64);
  Value ends = addUp(op, sizes);
  Value blockEnds = addUp(op, mapElements(b, sizes, i64, [&](Scalar size) {
                            return (size + step - 1) / step;
                          }));
  Value groups = findGroups(b, blockEnds, numBlocks);
  Values bounds =
      b.generate(traceSizes(b, groups), [&](ArrayRef<Scalar> block) {
        Scalars group(block);
        group.back() =
            min(b.extract(groups, block).to(b.getIndexType()), numGroups - 1);
        Scalar size = b.extract(sizes, group), end = b.extract(ends, group);
        Scalar first = b.extract(blockEnds, group) - (size + step - 1) / step;
        return Scalars{end - size + (block.back().to(i64) - first) * step,
                       min(end, total.to(i64))};
      });

  // The loop over the blocks comes after the others.
  unsigned blockLoop = loops.all.getNumDims();
  AffineMap all = b.getMultiDimIdentityMap(blockLoop + 1);
  auto cutIntoBlocks = [&](size_t side) {
    Value factor = summation.read(side);
    ArrayRef<unsigned> own = loops.indices[side];
    auto getAxis = [&](unsigned loop) {
      return llvm::find(own, loop) - own.begin();
    };
    int64_t axis = getAxis(ragged);
    Sizes extents = inserting(traceSizes(b, factor), axis, numBlocks);
    extents[axis + 1] = blockSize;
    Value blocks = b.generate(extents, [&](ArrayRef<Scalar> position) {
      Scalars place(position), block;
      place.erase(place.begin() + axis);
      for (unsigned loop : outer)
        block.push_back(place[getAxis(loop)]);
      block.push_back(position[axis]);
      Scalar term = b.extract(bounds[0], block) + place[axis].to(i64);
      place[axis] = clamp(term.to(b.getIndexType()), 0, total - 1);
      Type element = getElementTypeOrSelf(factor);
      return Scalars{select(term < b.extract(bounds[1], block),
                            b.extract(factor, place).to(element),
                            buildZero(b, element))};
    })[0];
    return Access{blocks, all.getSubMap(inserting(own, axis, blockLoop))};
  };

  // The partial sums lie as `groups` does, and then as the rest of the result.
  SmallVector<unsigned> kept = inserting(outer, outer.size(), blockLoop);
  Sizes keptSizes = traceSizes(b, groups);
  Ints window;
  numBatch = std::min(numBatch, outer.size());
  for (size_t loop : llvm::seq(numBatch, loops.sizes.size())) {
    window.push_back(kept.size());
    kept.push_back(loop);
    keptSizes.push_back(loops.sizes[loop]);
  }
  Value partial = summation.build({cutIntoBlocks(0), cutIntoBlocks(1)},
                                  keptSizes, all.getSubMap(kept));
  auto getRun = [&](int64_t first, int64_t number) {
    return b.getDenseI64ArrayAttr(
        llvm::to_vector(llvm::seq(first, first + number)));
  };
  Values sums = buildPrimitive<ScatterWindowsOp>(
      op, {zeros, groups, partial},
      {{"window_axes", b.getDenseI64ArrayAttr(window)},
       {"collapsed_axes", getRun(0, 1)},
       {"indexed_axes", getRun(0, 1)},
       {"input_batching_axes", getRun(1, numBatch)},
       {"indices_batching_axes", getRun(0, numBatch)},
       {"index_vector_axis", b.getI64IntegerAttr(getRank(groups))}},
      {type, type},
      [&](ArrayRef<Scalar> x) { return Scalars{summation.add(x[0], x[1])}; });
  return sums.empty() ? zeros : sums[0];
}

// An axis of the left side is cut into groups. If it is free, each group meets
// its own slice of the right side. If it is contracted, each has its own sum.
static Value convertRaggedDot(HloOp op, Importer &b) {
  StringRef name = "ragged_dot_dimension_numbers";
  SmallVector<StringRef> keys{ArrayRef(kDotFields)};
  keys.append({"lhs_ragged_dimensions", "rhs_group_dimensions"});
  Fields fields = op.getFields(name, keys);
  std::array<DotAxes, 2> axes = getDotAxes(fields);
  Ints ragged = fields[keys[4]], sliced = fields[keys[5]];
  op.checkAxes(ragged, getRank(op[0]), name);
  op.checkAxes(sliced, getRank(op[1]), name);
  if (!op.checkAttr(ragged.size() == 1, name) || !op.checkKind(op[2], kInteger))
    return {};
  bool isBatch = llvm::is_contained(axes[0].batching, ragged[0]);
  bool isSummed = llvm::is_contained(axes[0].contracting, ragged[0]);
  if (!op.checkAttr(sliced.size() == (isBatch || isSummed ? 0 : 1), name))
    return {};
  if (isBatch)
    return buildDot(op, axes);

  Summation summation(op);
  DotLoops loops(op, axes, isSummed ? -1 : sliced[0]);
  // The sizes may differ along the batch, and the axes of its kind before it.
  Ints outer = axes[0].batching;
  if (isSummed)
    outer.append(axes[0].contracting.begin(),
                 llvm::find(axes[0].contracting, ragged[0]));
  else
    for (int64_t axis : llvm::seq(ragged[0]))
      if (!llvm::is_contained(outer, axis) &&
          !llvm::is_contained(axes[0].contracting, axis))
        outer.push_back(axis);
  if (getRank(op[2]) == 1)
    outer.clear();
  if (!op.checkRank(op[2], outer.size() + 1))
    return {};
  if (!isSummed)
    b.requireEqual({op[2], int64_t(outer.size())}, {op[1], sliced[0]},
                   "group_sizes does not have one size for each group");
  for (auto [own, axis] : llvm::enumerate(outer))
    b.requireEqual({op[0], axis}, {op[2], int64_t(own)},
                   "group_sizes does not fit the left operand");
  if (op.failed())
    return {};

  auto getLoop = [&](int64_t axis) { return loops.indices[0][axis]; };
  RaggedDot product = {op,
                       b,
                       summation,
                       loops,
                       llvm::map_to_vector(outer, getLoop),
                       getLoop(ragged[0]),
                       b.traceSize(op[0], ragged[0]),
                       convertElements(b, op[2], b.getI64Type())};
  return summation.finish(isSummed ? product.sumEach(axes[0].batching.size())
                                   : product.multiplyEach(sliced[0]));
}

//===----------------------------------------------------------------------===//
// Einstein's notation
//===----------------------------------------------------------------------===//

/// Returns a label for each axis of `tensor`: its letter in `term`, or for
/// those that `...` stands for, -1 for the last, -2 for the one before, and so
/// on.
static Ints readLabels(HloOp op, StringRef term, Value tensor) {
  auto [front, back] = term.split("...");
  int64_t numHidden = getRank(tensor) - int64_t(front.size() + back.size());
  if (!op.checkAttr(
          llvm::all_of(front, llvm::isAlpha) &&
              llvm::all_of(back, llvm::isAlpha) &&
              (term.contains("...") ? numHidden >= 0 : numHidden == 0),
          "einsum_config"))
    return {};
  Ints labels(front.begin(), front.end());
  llvm::append_range(labels, llvm::seq<int64_t>(-numHidden, 0));
  llvm::append_range(labels, back);
  return labels;
}

/// Lets an axis of `...` with the extent 1 stand for any extent that the other
/// factor has there. If that is known by now, it loses the axis and its label.
static void broadcastHidden(Importer &b, MutableArrayRef<Value> factors,
                            MutableArrayRef<Ints> labels) {
  for (size_t side : {0, 1}) {
    Value own = factors[side], other = factors[1 - side];
    Sizes wanted(getRank(own));
    Ints dropped;
    for (int64_t axis : llvm::seq(getRank(own))) {
      int64_t label = labels[side][axis];
      int64_t twin =
          llvm::find(labels[1 - side], label) - labels[1 - side].begin();
      if (label >= 0 || twin == getRank(other) ||
          getTensorType(other).getDimSize(twin) == 1)
        continue;
      OpFoldResult extent = b.traceSize(other, twin);
      if (getTensorType(own).getDimSize(axis) == 1)
        dropped.push_back(axis);
      else if (isa<Attribute>(extent))
        wanted[axis] = extent;
      else if (!b.areSame({own, axis}, extent))
        wanted[axis] = b.fold(
            select(b.size(own, axis) == 1, b.wrap(extent), b.size(own, axis)));
    }
    factors[side] = dropUnitAxes(b, b.stretch(own, wanted), dropped);
    for (int64_t axis : llvm::reverse(dropped))
      labels[side].erase(labels[side].begin() + axis);
  }
}

static Value convertEinsum(HloOp op, Importer &b) {
  Summation summation(op);
  auto config = op->getAttrOfType<StringAttr>("einsum_config");
  std::string text = config ? config.str() : "";
  llvm::erase_if(text, llvm::isSpace);
  auto [given, wanted] = StringRef(text).split("->");
  SmallVector<StringRef> terms;
  given.split(terms, ',');
  if (!op.checkAttr(StringRef(text).contains("->") &&
                        terms.size() == op.getOperands().size(),
                    "einsum_config"))
    return {};

  Values factors;
  SmallVector<Ints> labels;
  for (auto [position, term] : llvm::enumerate(terms)) {
    labels.push_back(readLabels(op, term, op[position]));
    factors.push_back(summation.read(position));
  }
  Ints kept = readLabels(op, wanted, op->getResult(0));
  if (op.failed())
    return {};
  if (factors.size() == 2)
    broadcastHidden(b, factors, labels);

  // Each label is a loop, and those of the result come first.
  llvm::MapVector<int64_t, ExtentRef> loops;
  for (int64_t label : kept)
    op.checkAttr(loops.insert({label, {}}).second, "einsum_config");
  SmallVector<SmallVector<unsigned>> indices;
  for (auto [term, factor] : llvm::zip_equal(labels, factors)) {
    indices.emplace_back();
    for (auto [axis, label] : llvm::enumerate(term)) {
      ExtentRef own = {factor, int64_t(axis)}, &first = loops[label];
      if (!first.value)
        first = own;
      b.requireEqual(first, own, "two axes of one label differ in extent");
      indices.back().push_back(loops.find(label) - loops.begin());
    }
  }
  Sizes sizes;
  for (int64_t label : kept)
    if (op.checkAttr(bool(loops[label].value), "einsum_config"))
      sizes.push_back(b.traceSize(loops[label].value, loops[label].axis));
  if (op.failed())
    return {};
  AffineMap all = b.getMultiDimIdentityMap(loops.size());
  SmallVector<Access> reads;
  for (auto [factor, own] : llvm::zip_equal(factors, indices))
    reads.push_back({factor, all.getSubMap(own)});
  return summation.finish(
      summation.build(reads, sizes, all.getSliceMap(0, sizes.size())));
}

void hlo::addProducts(Catalog &catalog) {
  catalog.add("chlo.ragged_dot", {3}, convertRaggedDot);
  catalog.add("stablehlo.dot", {2}, convertDot);
  catalog.add("stablehlo.dot_general", {2}, convertDotGeneral);
  catalog.add("stablehlo.einsum", {2}, convertEinsum);
  catalog.add("stablehlo.unary_einsum", {1}, convertEinsum);
}
