//===- HloOp.cpp - An op of StableHLO, as its conversion sees it ----------===//

#include "Import/StableHLO/HloOp.h"

#include "Import/Conversions.h"
#include "Import/StableHLO/Tensors.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;
using llvm::formatv;

/// With attributes below these, no arithmetic on a real extent overflows.
static constexpr int64_t kMaxInteger = int64_t(1) << 48;
static constexpr int64_t kMaxStep = int64_t(1) << 31;
static constexpr int64_t kMaxListLength = 1024;

bool hlo::isKind(Type type, unsigned kinds) {
  type = getElementTypeOrSelf(type);
  if (auto integer = dyn_cast<IntegerType>(type)) {
    if (integer.getWidth() == 1)
      return integer.isSignless() && (kinds & kBool);
    return llvm::isPowerOf2_32(integer.getWidth()) &&
           integer.getWidth() <= 64 &&
           (kinds & (integer.isUnsigned() ? kUnsigned : kSigned));
  }
  if (auto complex = dyn_cast<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType()) &&
           (kinds & kComplex);
  return isa<FloatType>(type) && type.getIntOrFloatBitWidth() <= 64 &&
         (kinds & kFloat);
}

//===----------------------------------------------------------------------===//
// Operands and checks
//===----------------------------------------------------------------------===//

HloOp HloOp::withOperands(ValueRange others) const {
  HloOp changed = *this;
  changed.operands = others;
  return changed;
}

Scalars HloOp::readIndices(Value tensor, ArrayRef<int64_t> shape) const {
  RankedTensorType type = getTensorType(tensor);
  if (!type.getElementType().isIndex())
    checkKind(tensor, kInteger);
  Scalars indices(ShapedType::getNumElements(shape),
                  b.constant(1, b.getIndexType()));
  if (check(type.getShape() == shape,
            formatv("a list of indices is a {0}, and not a {1}", type,
                    type.clone(shape))))
    for (auto [index, x] : llvm::zip(indices, readElements(b, b.read(tensor))))
      index = toIndex(b, x, Numbers(type));
  return indices;
}

Sizes HloOp::getStaticSizes(unsigned result) const {
  check(getType(result).hasStaticShape(), "its result needs a static shape");
  return llvm::map_to_vector(getType(result).getShape(),
                             [&](int64_t extent) { return getExtent(extent); });
}

Sizes HloOp::readSizes(Value shape, unsigned result) const {
  RankedTensorType type = getType(result);
  Sizes sizes;
  for (auto [extent, size] :
       llvm::zip(type.getShape(), readIndices(shape, type.getRank()))) {
    if (ShapedType::isStatic(extent))
      b.require(size == extent, "the shape contradicts the result's type");
    sizes.push_back(getExtent(ShapedType::isStatic(extent) ? extent : size));
  }
  return sizes;
}

bool HloOp::check(bool condition, const Twine &reason) const {
  if (!condition)
    b.refuse(reason);
  return !failed();
}

bool HloOp::checkKind(Value value, unsigned kinds) const {
  return check(isKind(value.getType(), kinds),
               formatv("it is not defined for elements of type {0}",
                       getElementTypeOrSelf(value)));
}

bool HloOp::checkRank(Value value, int64_t rank) const {
  return check(getRank(value) == rank,
               formatv("it has a {0} where it needs a tensor of rank {1}",
                       value.getType(), rank));
}

bool HloOp::checkSameElements(ValueRange values) const {
  for (Value value : values) {
    Type first = getElementTypeOrSelf(values.front());
    Type type = getElementTypeOrSelf(value);
    // An op that moves quantized elements may also move their axis.
    check(type == first ||
              (isa<quant::QuantizedType>(type) &&
               isa<quant::QuantizedType>(first) &&
               Numbers(type).getType() == Numbers(first).getType()),
          formatv("it mixes elements of types {0} and {1}", first, type));
  }
  return !failed();
}

bool HloOp::checkSigns(TypeRange sources) const {
  for (auto [source, result] : llvm::zip(sources, op->getResultTypes()))
    check(isKind(source, kUnsigned) == isKind(result, kUnsigned),
          formatv("a result has elements of type {0}, where {1} is due",
                  getElementTypeOrSelf(result), getElementTypeOrSelf(source)));
  return !failed();
}

bool HloOp::checkSameShapes(ValueRange values) const {
  Value first = values.front();
  for (Value value : values.drop_front()) {
    if (!check(
            succeeded(verifyCompatibleShape(first.getType(), value.getType())),
            formatv("a {0} and a {1} must have one shape", first.getType(),
                    value.getType())))
      break;
    for (int64_t axis : llvm::seq(getRank(value)))
      b.requireEqual({first, axis}, {value, axis},
                     "the operands differ on axis " + Twine(axis));
  }
  return !failed();
}

bool HloOp::checkAxes(ArrayRef<int64_t> axes, int64_t rank,
                      const Twine &name) const {
  llvm::SmallBitVector seen(rank);
  for (int64_t axis : axes) {
    if (!check(axis >= 0 && axis < rank, name + " has axis " + Twine(axis) +
                                             ", but the rank is " +
                                             Twine(rank)) ||
        !check(!seen.test(axis), name + " names an axis twice"))
      break;
    seen.set(axis);
  }
  return !failed();
}

bool HloOp::checkBody(Region &body, TypeRange arguments,
                      TypeRange results) const {
  auto found = b.getFunctionType(body.getArgumentTypes(),
                                 body.front().back().getOperandTypes());
  auto fits = [](Type actual, Type wanted) {
    return isa<RankedTensorType>(actual) &&
           getElementTypeOrSelf(actual) == getElementTypeOrSelf(wanted) &&
           succeeded(verifyCompatibleShape(actual, wanted));
  };
  return check(llvm::all_of_zip(found.getInputs(), arguments, fits) &&
                   llvm::all_of_zip(found.getResults(), results, fits),
               formatv("a region has the type {0}, and not {1}", found,
                       b.getFunctionType(arguments, results)));
}

OpFoldResult HloOp::getExtent(Scalar size) const {
  OpFoldResult extent = b.fold(size);
  b.require(b.wrap(extent) >= 0, "an extent of its result is negative");
  return failed() ? b.getIndexAttr(1) : extent;
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

/// Works for the attributes of a real dialect too.
static std::string spell(Attribute attribute) {
  if (auto opaque = dyn_cast_if_present<OpaqueAttr>(attribute))
    return opaque.getAttrData().str();
  return attribute ? formatv("{0}", attribute).str() : "";
}

std::string hlo::getEnumerator(Attribute attribute) {
  return StringRef(spell(attribute)).rtrim("> ").rsplit(' ').second.str();
}

Attribute HloOp::getAttr(StringRef name) const {
  for (StringRef holder :
       {"mhlo.attributes", "mhlo.backend_config", "backend_config"})
    if (auto settings = op->getAttrOfType<DictionaryAttr>(holder))
      if (Attribute setting = settings.get(name))
        return setting;
  return op->getAttr(name);
}

bool HloOp::checkAttr(bool isWellFormed, StringRef name) const {
  return check(isWellFormed,
               "the attribute '" + name + "' is missing or malformed");
}

static std::optional<int64_t> toInteger(Attribute attribute) {
  auto integer = dyn_cast_if_present<IntegerAttr>(attribute);
  if (!integer)
    return std::nullopt;
  APInt bits = integer.getValue();
  if (Numbers(integer.getType()).isUnsigned())
    bits = bits.zext(bits.getBitWidth() + 1);
  std::optional<int64_t> value = bits.trySExtValue();
  return value > -kMaxInteger && value < kMaxInteger ? value : std::nullopt;
}

int64_t HloOp::getInt(StringRef name, std::optional<int64_t> absent) const {
  Attribute attribute = getAttr(name);
  std::optional<int64_t> value = attribute ? toInteger(attribute) : absent;
  checkAttr(value.has_value(), name);
  return value.value_or(0);
}

bool HloOp::getFlag(StringRef name, std::optional<bool> absent) const {
  return getInt(name, absent) != 0;
}

double HloOp::getReal(StringRef name) const {
  auto real = dyn_cast_if_present<FloatAttr>(getAttr(name));
  return checkAttr(bool(real), name) ? real.getValueAsDouble() : 0;
}

int64_t HloOp::getAxis(StringRef name, int64_t rank) const {
  int64_t axis = getInt(name);
  checkAxes(axis, rank, name);
  return axis;
}

Ints HloOp::getAxes(StringRef name, int64_t rank) const {
  Ints axes = getInts(name);
  checkAxes(axes, rank, name);
  return axes;
}

Ints HloOp::getInts(StringRef name) const {
  Attribute attribute = getAttr(name);
  if (auto flags = dyn_cast_if_present<DenseBoolArrayAttr>(attribute))
    return Ints(flags.asArrayRef());
  SmallVector<Attribute> entries;
  if (auto array = dyn_cast_if_present<DenseI64ArrayAttr>(attribute))
    llvm::append_range(entries, b.getI64ArrayAttr(array.asArrayRef()));
  else if (auto dense = dyn_cast_if_present<DenseIntElementsAttr>(attribute);
           checkAttr(dense && dense.size() <= kMaxListLength, name))
    llvm::append_range(entries, dense.getValues<Attribute>());
  return llvm::map_to_vector(entries, [&](Attribute entry) {
    std::optional<int64_t> value = toInteger(entry);
    checkAttr(value.has_value(), name);
    return value.value_or(0);
  });
}

Ints HloOp::getInts(StringRef name, size_t length,
                    std::optional<int64_t> absent) const {
  if (absent && !getAttr(name))
    return Ints(length, *absent);
  Ints values = getInts(name);
  check(values.size() == length,
        name + " must have a length of " + Twine(length));
  values.resize(length);
  return values;
}

Ints HloOp::getSteps(StringRef name, size_t length) const {
  Ints steps = getInts(name, length, 1);
  for (int64_t step : steps)
    check(step > 0 && step < kMaxStep,
          name + " must be positive, and below 2^31");
  return steps;
}

Ints HloOp::getPadding(int64_t rank) const {
  Ints amounts = getInts("padding", 2 * rank, 0);
  auto pairs = dyn_cast_if_present<ElementsAttr>(getAttr("padding"));
  checkAttr(!pairs || rank == 0 ||
                pairs.getShapedType().getShape() == ArrayRef<int64_t>{rank, 2},
            "padding");
  return amounts;
}

StringRef HloOp::getEnum(StringRef name, ArrayRef<StringRef> choices,
                         bool isOptional) const {
  Attribute attribute = getAttr(name);
  const StringRef *choice = llvm::find(choices, getEnumerator(attribute));
  checkAttr(choice != choices.end() || (isOptional && !attribute), name);
  return choice == choices.end() ? choices.front() : *choice;
}

std::string HloOp::getText(StringRef name) const {
  std::string text = spell(getAttr(name));
  llvm::erase_if(text, llvm::isSpace);
  checkAttr(StringRef(text).ends_with(">"), name);
  return StringRef(text).split('<').second.rtrim('>').str();
}

Fields HloOp::getFields(StringRef name, ArrayRef<StringRef> keys) const {
  std::string text = getText(name);
  Fields fields;
  for (StringRef rest = text; !rest.empty() && !failed();) {
    auto [key, value] = rest.split('=');
    bool isList = value.consume_front("[");
    StringRef entries;
    std::tie(entries, rest) = value.split(isList ? ']' : ',');
    rest.consume_front(",");
    checkAttr(llvm::is_contained(keys, key) && !fields.contains(key), name);
    Ints &values = fields[key];
    while (!entries.empty()) {
      auto [entry, others] = entries.split(',');
      int32_t number = 0;
      checkAttr(!entry.getAsInteger(10, number), name);
      values.push_back(number);
      entries = others;
    }
  }
  return fields;
}

//===----------------------------------------------------------------------===//
// The catalog
//===----------------------------------------------------------------------===//

void Catalog::refuse(ArrayRef<StringRef> names, StringRef reason) {
  for (StringRef name : names)
    entries[name].refusal = reason;
}

static void checkCount(HloOp op, int64_t count, int wanted, StringRef noun) {
  op.check(wanted < 0 ? count >= ~wanted : count == wanted,
           formatv("the number of its {0} is {1}, but must be {2}{3}", noun,
                   count, wanted < 0 ? "at least " : "",
                   wanted < 0 ? ~wanted : wanted));
}

static void checkIsTensor(HloOp op, Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  Type element = getElementTypeOrSelf(type);
  op.check(tensor && !tensor.getEncoding() &&
               (isKind(element, kAny) ||
                isa<IndexType, quant::QuantizedType>(element)),
           formatv("{0} is not a ranked tensor of StableHLO's numbers", type));
}

Values Catalog::convert(StringRef name, HloOp op) const {
  const Entry &entry = entries.at(name);
  if (!op.check(entry.refusal.empty(), entry.refusal))
    return {};
  checkCount(op, op.getOperands().size(), entry.arity.operands, "operands");
  checkCount(op, op->getNumResults(), entry.arity.results, "results");
  checkCount(op, op->getNumRegions(), entry.arity.regions, "regions");
  for (Type type : op->getOperandTypes())
    checkIsTensor(op, type);
  for (Type type : op->getResultTypes())
    checkIsTensor(op, type);
  if (op.failed())
    return {};

  Importer &b = op.getBuilder();
  Values results = entry.convert(op, b);
  if (op.failed())
    return {};
  checkCount(op, op->getNumResults(), results.size(), "results");
  for (auto [result, declared] : llvm::zip(results, op->getResultTypes())) {
    auto type = cast<RankedTensorType>(declared);
    Type element = Numbers(type).getType();
    op.check(
        getElementTypeOrSelf(result) == element &&
            succeeded(verifyCompatibleShape(result.getType(), type)),
        formatv("its result is a {0}, and not a {1}", result.getType(), type));
    // What was built for an empty result is dead, and need not be valid.
    if (type.hasStaticShape() && llvm::is_contained(type.getShape(), 0))
      result = tensor::EmptyOp::create(b, type.getShape(), element);
  }
  return results;
}

/// Returns `lapack_sgetrf_ffi` as `lapack_?getrf_ffi`, and a name for ROCm as
/// that for CUDA.
static std::string getFamily(StringRef target) {
  if (target.consume_front("lapack_"))
    return ("@lapack_?" + target.substr(1)).str();
  if (target.consume_front("hip"))
    return ("@cu" + target).str();
  return ("@" + target).str();
}

static Values convertCustomCall(const Catalog &catalog, HloOp op) {
  auto name = op->getAttrOfType<StringAttr>("call_target_name");
  if (!op.checkAttr(bool(name), "call_target_name"))
    return {};
  StringRef target = name.getValue();
  op.check(!target.contains("python") || !target.contains("callback"),
           "@" + target +
               " calls back into Python; export without prints, callbacks or "
               "run-time checks (for Equinox and Diffrax, set "
               "EQX_ON_ERROR=nan)");
  std::string family = getFamily(target);
  op.check(catalog.contains(family),
           "only its backend knows what @" + target +
               " computes; express it in other ops, or compute it outside");
  // With dynamic shapes, those of the results are operands too.
  StringRef shapes = "indices_of_shape_operands";
  size_t numShapes = op.getAttr(shapes) ? op.getInts(shapes).size() : 0;
  if (!op.checkAttr(numShapes <= op.getOperands().size(), shapes))
    return {};
  return catalog.convert(family, op.dropOperands(numShapes));
}

void vmap::populateStableHloConversions(Conversions &conversions) {
  static const Catalog catalog = [] {
    Catalog all;
    for (auto add :
         {addCollectives, addControlFlow, addConvolution, addElementwise,
          addBroadcasting, addIndexing, addLayout, addLinearAlgebra,
          addNormalization, addProducts, addRandom, addReductions})
      add(all);
    return all;
  }();
  for (StringRef name : catalog.getNames())
    conversions[name] = [name](Operation *op, Importer &b) {
      return catalog.convert(name, {op, b});
    };
  conversions["stablehlo.custom_call"] = [](Operation *op, Importer &b) {
    return convertCustomCall(catalog, {op, b});
  };
}
