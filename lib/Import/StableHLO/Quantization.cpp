//===- Quantization.cpp - StableHLO's quantized tensors -------------------===//

#include "Import/StableHLO/Quantization.h"

#include "Import/StableHLO/HloOp.h"
#include "mlir/Dialect/Quant/IR/Quant.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::hlo;

/// Returns the type of the numbers that `type` stands for.
static Type getExpressedType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  auto quantized = dyn_cast<quant::QuantizedType>(getElementTypeOrSelf(type));
  return tensor && quantized && quantized.getExpressedType()
             ? tensor.clone(quantized.getExpressedType())
             : type;
}

static bool isQuantized(Type type) { return getExpressedType(type) != type; }

static bool isAmong(Operation *op, ArrayRef<StringRef> names) {
  return llvm::is_contained(names, op->getName().stripDialect());
}

//===----------------------------------------------------------------------===//
// Constraints
//===----------------------------------------------------------------------===//

namespace {
/// The parameters of the type of a tensor, which need not be quantized.
struct Parameters {
  Parameters(Type tensor);

  bool isValid() const;
  /// Returns whether the two differ at most in scales and zero points.
  bool hasBaselineOf(const Parameters &other) const;
  /// Returns how many elements the axes before the quantized one span.
  std::optional<uint64_t> countOuter() const;

  ArrayRef<int64_t> shape;
  Type element, expressed;
  quant::QuantizedType type;
  std::optional<int64_t> axis;
  SmallVector<double> scales;
  Ints zeroPoints;
};
} // namespace

Parameters::Parameters(Type tensor)
    : element(getElementTypeOrSelf(tensor)),
      expressed(getElementTypeOrSelf(getExpressedType(tensor))) {
  if (!isQuantized(tensor))
    return;
  shape = cast<RankedTensorType>(tensor).getShape();
  type = cast<quant::QuantizedType>(element);
  if (auto whole = dyn_cast<quant::UniformQuantizedType>(type)) {
    scales = {whole.getScale()};
    zeroPoints = {whole.getZeroPoint()};
  } else if (auto sliced = dyn_cast<quant::UniformQuantizedPerAxisType>(type)) {
    axis = sliced.getQuantizedDimension();
    llvm::append_range(scales, sliced.getScales());
    llvm::append_range(zeroPoints, sliced.getZeroPoints());
  }
}

bool Parameters::isValid() const {
  if (axis && (scales.empty() || *axis < 0 || *axis >= int64_t(shape.size()) ||
               (ShapedType::isStatic(shape[*axis]) &&
                shape[*axis] != int64_t(scales.size()))))
    return false;
  return llvm::all_of(scales,
                      [](double x) { return x > 0 && std::isfinite(x); }) &&
         llvm::all_of(zeroPoints, [&](int64_t x) {
           return x >= type.getStorageTypeMin() &&
                  x <= type.getStorageTypeMax();
         });
}

bool Parameters::hasBaselineOf(const Parameters &other) const {
  if (!type || !other.type)
    return element == other.element;
  return expressed == other.expressed &&
         type.getStorageType() == other.type.getStorageType() &&
         type.isSigned() == other.type.isSigned() &&
         type.getStorageTypeMin() == other.type.getStorageTypeMin() &&
         type.getStorageTypeMax() == other.type.getStorageTypeMax();
}

std::optional<uint64_t> Parameters::countOuter() const {
  ArrayRef<int64_t> outer = shape.take_front(axis.value_or(0));
  if (ShapedType::isDynamicShape(outer))
    return std::nullopt;
  uint64_t count = 1;
  for (int64_t extent : outer)
    count *= extent;
  return count;
}

static bool haveOneStorage(const Parameters &x, const Parameters &y) {
  return x.type && y.type && x.type.isSigned() == y.type.isSigned() &&
         x.type.getStorageType() == y.type.getStorageType();
}

static bool isValidSum(const Parameters &x, const Parameters &y,
                       const Parameters &sum) {
  return haveOneStorage(x, sum) && haveOneStorage(y, sum) &&
         llvm::all_equal({x.expressed, y.expressed, sum.expressed}) &&
         (x.axis ? x.axis : y.axis) == sum.axis &&
         (y.axis ? y.axis : x.axis) == sum.axis;
}

/// Either all is quantized, or only the weights are.
static bool isValidProduct(Operation *op, const Parameters &x,
                           const Parameters &weights,
                           const Parameters &result) {
  if (!weights.type || x.axis || bool(x.type) != bool(result.type) ||
      !llvm::all_equal({x.expressed, weights.expressed, result.expressed}) ||
      (x.type && !haveOneStorage(x, weights)) || (result.axis && !weights.axis))
    return false;
  ExtentOrigins origins;
  Importer b(op, origins);
  if (isAmong(op, {"convolution", "dynamic_conv"})) {
    // In `[b,0,f]x[0,i,o]->[b,0,f]`, commas count the axes.
    std::string numbers = HloOp(op, b).getText("dimension_numbers");
    auto find = [&](char letter) -> int64_t {
      return StringRef(numbers).rsplit(letter).first.rsplit('[').second.count(
          ',');
    };
    return (!weights.axis || weights.axis == find('o')) &&
           (!result.axis || result.axis == find('f'));
  }
  Ints contracted = {0};
  if (isAmong(op, {"dot_general"}))
    contracted = HloOp(op, b).getFields(
        "dot_dimension_numbers", kDotFields)["rhs_contracting_dimensions"];
  return llvm::count(weights.zeroPoints, 0) ==
             int64_t(weights.zeroPoints.size()) &&
         !llvm::is_contained(contracted, weights.axis);
}

/// The parameters follow their axis to where the op moves it.
static bool isValidMove(Operation *op, const Parameters &from,
                        const Parameters &to) {
  if (!from.axis || !to.axis)
    return from.element == to.element;
  if (!from.hasBaselineOf(to))
    return false;
  // Of a broadcast, that is asked only where it repeats the one slice.
  if (from.scales.size() == 1 ||
      !isAmong(op, {"broadcast_in_dim", "dynamic_broadcast_in_dim"}))
    for (auto [i, scale] : llvm::enumerate(to.scales))
      if (size_t source = i % from.scales.size();
          scale != from.scales[source] ||
          to.zeroPoints[i] != from.zeroPoints[source])
        return false;
  if (isAmong(op, {"dynamic_reshape", "reshape"}))
    return from.scales.size() == to.scales.size() &&
           (!from.countOuter() || !to.countOuter() ||
            from.countOuter() == to.countOuter());
  ExtentOrigins origins;
  Importer b(op, origins);
  bool isTranspose = isAmong(op, {"transpose"});
  Ints axes = HloOp(op, b).getInts(isTranspose ? "permutation"
                                               : "broadcast_dimensions");
  int64_t entry = isTranspose ? *to.axis : *from.axis;
  return entry < int64_t(axes.size()) &&
         axes[entry] == (isTranspose ? *from.axis : *to.axis);
}

/// Compares the element types, as far as both lists go.
static bool areParallel(ArrayRef<Parameters> first,
                        ArrayRef<Parameters> second) {
  return llvm::all_of(llvm::zip(first, second), [](auto pair) {
    return std::get<0>(pair).element == std::get<1>(pair).element;
  });
}

/// Whether types that are not quantized fit is for the op's conversion to say.
static bool isPromotable(const Parameters &from, const Parameters &to) {
  if (!from.type || !to.type)
    return !from.type && !to.type;
  return from.expressed == to.expressed &&
         from.type.getStorageTypeIntegralWidth() <=
             to.type.getStorageTypeIntegralWidth();
}

/// Returns whether `body` takes and gives these elements, as far as it goes.
static bool hasElements(Region &body, ArrayRef<Parameters> taken,
                        ArrayRef<Parameters> given) {
  using List = SmallVector<Parameters, 4>;
  return areParallel(List(body.getArgumentTypes()), taken) &&
         areParallel(List(body.front().back().getOperandTypes()), given);
}

static bool fitsBodies(Operation *op, ArrayRef<Parameters> inputs,
                       ArrayRef<Parameters> results) {
  Region &first = op->getRegions().front(), &last = op->getRegions().back();
  if (isAmong(op, {"map"}))
    return hasElements(first, inputs, results);
  SmallVector<Parameters, 4> pairs;
  if (isAmong(op, {"sort"})) {
    for (const Parameters &input : inputs)
      pairs.append(2, input);
    return areParallel(inputs, results) && hasElements(first, pairs, {});
  }
  if (isAmong(op, {"select_and_scatter"}) &&
      !(areParallel(inputs, inputs.drop_front()) &&
        hasElements(first, {inputs[0], inputs[0]}, {})))
    return false;
  // The initial values or the updates come last.
  if (isAmong(op, {"reduce", "reduce_window", "scatter"}) &&
      !areParallel(inputs, inputs.take_back(results.size())))
    return false;
  llvm::append_range(pairs, results);
  llvm::append_range(pairs, results);
  return hasElements(last, pairs, results) &&
         llvm::all_of(llvm::zip(inputs, results), [](auto pair) {
           return isPromotable(std::get<0>(pair), std::get<1>(pair));
         });
}

/// Whatever has too few operands or results is left to its conversion.
static bool fitTogether(Operation *op, ArrayRef<Parameters> all) {
  ArrayRef<Parameters> inputs = all.take_front(op->getNumOperands());
  ArrayRef<Parameters> results = all.drop_front(inputs.size());
  if (inputs.empty() || results.empty() ||
      isAmong(op, {"bitcast_convert", "case", "custom_call", "if"}))
    return true;
  if (isAmong(op, {"uniform_dequantize", "uniform_quantize"}))
    return inputs[0].expressed == results[0].expressed &&
           (isAmong(op, {"uniform_quantize"})
                ? bool(results[0].type)
                : inputs[0].type && !results[0].type);
  if (isAmong(op, {"add"}))
    return isValidSum(inputs.front(), inputs.back(), results[0]);
  if (isAmong(op, {"convolution", "dot", "dot_general", "dynamic_conv"}))
    return inputs.size() < 2 ||
           isValidProduct(op, inputs[0], inputs[1], results[0]);
  if (isAmong(op, {"broadcast_in_dim", "dynamic_broadcast_in_dim",
                   "dynamic_reshape", "reshape", "transpose"}))
    return isValidMove(op, inputs[0], results[0]);
  if (isAmong(op, {"all_gather", "all_to_all", "collective_broadcast",
                   "collective_permute", "optimization_barrier", "while"}))
    return areParallel(inputs, results);
  if (op->getNumRegions() > 0)
    return fitsBodies(op, inputs, results);

  // Indices and conditions are integers.
  auto data = llvm::make_filter_range(
      all, [](const Parameters &x) { return !isKind(x.element, kBits); });
  bool isCopy = isAmong(op, {"concatenate", "dynamic_gather", "dynamic_pad",
                             "dynamic_slice", "dynamic_update_slice", "gather",
                             "pad", "real_dynamic_slice", "reverse", "slice"});
  return llvm::all_of(data, [&](const Parameters &x) {
    return isCopy ? x.element == data.begin()->element
                  : x.hasBaselineOf(*data.begin());
  });
}

/// Returns whether `op` hands on the stored integers of quantized elements.
static bool onlyMoves(Operation *op) {
  return isAmong(op,
                 {"bitcast_convert", "broadcast_in_dim", "case", "constant",
                  "custom_call", "dynamic_broadcast_in_dim", "dynamic_reshape",
                  "get_dimension_size", "if", "optimization_barrier", "reshape",
                  "return", "transpose", "while"});
}

const char *hlo::findQuantizationFault(Operation *op) {
  bool isCast = isAmong(op, {"uniform_dequantize", "uniform_quantize"});
  if (!isCast && llvm::none_of(op->getOperandTypes(), isQuantized) &&
      llvm::none_of(op->getResultTypes(), isQuantized))
    return nullptr;
  SmallVector<Parameters, 4> all(op->getOperandTypes());
  llvm::append_range(all, op->getResultTypes());
  for (const Parameters &each : all) {
    if (!each.isValid())
      return "a quantized type needs a positive scale and a zero point in "
             "range, for its tensor or each slice of its axis";
    if (each.axis && !isCast && !onlyMoves(op) &&
        !isAmong(op,
                 {"add", "convolution", "dot", "dot_general", "dynamic_conv"}))
      return "it takes no tensor that is quantized along an axis";
  }
  if (isAmong(op, {"complex", "convert", "fft", "imag", "real", "rng",
                   "rng_bit_generator"}))
    return "it takes no quantized tensors at all";
  return fitTogether(op, all)
             ? nullptr
             : "its operands and results are not quantized as the "
               "specification requires of it";
}

//===----------------------------------------------------------------------===//
// Meaning
//===----------------------------------------------------------------------===//

// op(%q)  =>  quant.qcast(op(quant.dcast %q))
//
// That is how the specification defines every op on quantized tensors.
LogicalResult hlo::dequantize(Operation *op) {
  if (onlyMoves(op) || (llvm::none_of(op->getOperandTypes(), isQuantized) &&
                        llvm::none_of(op->getResultTypes(), isQuantized)))
    return success();
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  SmallVector<Operation *> casts;
  // Gives `value` its expressed type, and its users the type that it had.
  auto express = [&](Value value) {
    Type type = value.getType();
    if (!isQuantized(type))
      return;
    value.setType(getExpressedType(type));
    casts.push_back(quant::QuantizeCastOp::create(builder, type, value));
    value.replaceAllUsesExcept(casts.back()->getResult(0), casts.back());
  };
  auto expressOperands = [&](Operation *user) {
    builder.setInsertionPoint(user);
    for (OpOperand &operand : user->getOpOperands()) {
      Type type = operand.get().getType();
      if (!isQuantized(type))
        continue;
      casts.push_back(quant::DequantizeCastOp::create(
          builder, getExpressedType(type), operand.get()));
      operand.set(casts.back()->getResult(0));
    }
  };
  // The floats are compared as such, whatever the attribute says.
  op->removeAttr("compare_type");
  expressOperands(op);
  for (Region &region : op->getRegions()) {
    builder.setInsertionPointToStart(&region.front());
    llvm::for_each(region.getArguments(), express);
    expressOperands(&region.front().back());
  }
  builder.setInsertionPointAfter(op);
  llvm::for_each(op->getResults(), express);
  return success(llvm::all_of(
      casts, [](Operation *cast) { return succeeded(verify(cast)); }));
}
