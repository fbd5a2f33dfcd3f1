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
  auto isEmpty = [](Value tensor) {
    return llvm::is_contained(getTensorType(tensor).getShape(), 0);
  };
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

/// Returns the group of each position on the axis `ragged` of the left side, or
/// the number of groups after the last. Its axes are `outer`, then that one.
static Value findGroups(HloOp op, ArrayRef<int64_t> outer, int64_t ragged) {
  Importer &b = op.getBuilder();
  int64_t last = outer.size();
  Type type = b.getI64Type();
  Sizes sizes;
  for (auto [own, axis] : llvm::enumerate(outer)) {
    b.requireEqual({op[0], axis}, {op[2], int64_t(own)},
                   "group_sizes does not fit the left operand");
    sizes.push_back(b.traceSize(op[0], axis));
  }
  sizes.push_back(b.traceSize(op[0], ragged));
  Values ends = buildPrimitive<ScanOp>(
      op, convertElements(b, op[2], type),
      {{"axis", b.getI64IntegerAttr(last)}}, {type, type},
      [](ArrayRef<Scalar> x) { return Scalars{x[0] + x[1]}; });
  if (ends.empty())
    return {};
  AffineMap all = b.getMultiDimIdentityMap(last + 2);
  return buildGeneric(b, Access{ends[0], all.dropResult(last)},
                      createFilled(b, sizes, b.constant(0, type).getValue()),
                      all.dropResult(last + 1), [&](ArrayRef<Scalar> x) {
                        return Scalars{
                            x[1] + (x[0] <= b.index(last).to(type)).to(type)};
                      })[0];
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
  ExtentRef count = {op[2], int64_t(outer.size())};
  if (!isSummed)
    b.requireEqual(count, {op[1], sliced[0]},
                   "group_sizes does not have one size for each group");
  Value groups = findGroups(op, outer, ragged[0]);
  if (op.failed())
    return {};

  // The sums of the groups have a loop in front of the others.
  AffineMap all = b.getMultiDimIdentityMap(loops.all.getNumDims() + isSummed);
  AffineMap others = all.getSliceMap(isSummed, loops.all.getNumDims());
  AffineMap left = others.getSubMap(loops.indices[0]);
  outer.push_back(ragged[0]);
  SmallVector<Access> inputs = {{groups, left.getSubMap(SmallVector<unsigned>(
                                             outer.begin(), outer.end()))},
                                {summation.read(0), left}};
  Value right = summation.read(1);
  Sizes sizes = loops.sizes;
  if (isSummed) {
    inputs.push_back({right, others.getSubMap(loops.indices[1])});
    sizes.insert(sizes.begin(), b.traceSize(count.value, count.axis));
  }
  Scalar numGroups = b.size(count.value, count.axis);
  if (!isSummed && getTensorType(right).isDynamicDim(sliced[0]))
    b.require(numGroups > 0,
              "group_sizes does not have one size for each group");
  return summation.finish(summation.build(
      inputs, sizes, all.getSliceMap(0, sizes.size()), [&](ArrayRef<Scalar> x) {
        Scalar group = x[0].to(b.getIndexType()), sum = x.back();
        if (isSummed)
          return Scalars{select(group == b.index(0),
                                summation.add(sum, {x[1], x[2]}), sum)};
        Scalars position = llvm::map_to_vector<4>(
            loops.indices[1], [&](unsigned loop) { return b.index(loop); });
        position.insert(position.begin() + sliced[0],
                        min(group, numGroups - 1));
        return Scalars{select(
            group < numGroups,
            summation.add(sum, {x[1], b.extract(right, position)}), sum)};
      }));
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

  // Each label is a loop, and those of the result come first.
  Ints kept = readLabels(op, wanted, op->getResult(0));
  llvm::MapVector<int64_t, ExtentRef> loops;
  for (int64_t label : kept)
    op.checkAttr(loops.insert({label, {}}).second, "einsum_config");
  SmallVector<SmallVector<unsigned>> indices;
  for (auto [term, operand] : llvm::zip_equal(terms, op.getOperands())) {
    indices.emplace_back();
    for (auto [axis, label] : llvm::enumerate(readLabels(op, term, operand))) {
      ExtentRef own = {operand, int64_t(axis)}, &first = loops[label];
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
  SmallVector<Access> factors;
  for (auto [position, own] : llvm::enumerate(indices))
    factors.push_back({summation.read(position), all.getSubMap(own)});
  return summation.finish(
      summation.build(factors, sizes, all.getSliceMap(0, sizes.size())));
}

void hlo::addProducts(Catalog &catalog) {
  catalog.add("chlo.ragged_dot", {3}, convertRaggedDot);
  catalog.add("stablehlo.dot", {2}, convertDot);
  catalog.add("stablehlo.dot_general", {2}, convertDotGeneral);
  catalog.add("stablehlo.einsum", {2}, convertEinsum);
  catalog.add("stablehlo.unary_einsum", {1}, convertEinsum);
}
