//===- Array.cpp - A tensor in host memory --------------------------------===//

#include "Execution/Array.h"

#include "Call.h"
#include "Execution/Errors.h"
#include "Pages.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::vmap;

/// A cache line, and the widest SIMD register.
static constexpr size_t alignment = 64;

bool Array::isElementType(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return isa<Float32Type, Float64Type>(complex.getElementType());
  if (type.isIndex() || type.isInteger(1))
    return true;
  return type.isIntOrFloat() &&
         llvm::is_contained({8U, 16U, 32U, 64U}, type.getIntOrFloatBitWidth());
}

size_t Array::getElementSize(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getElementSize(complex.getElementType());
  return type.isIndex() ? sizeof(int64_t)
                        : llvm::divideCeil(type.getIntOrFloatBitWidth(), 8);
}

std::optional<int64_t> Array::getByteSize(ArrayRef<int64_t> shape,
                                          Type elementType) {
  // Strides have to be representable even if the array is empty.
  int64_t bytes = getElementSize(elementType);
  for (int64_t extent : shape)
    if (extent < 0 ||
        llvm::MulOverflow(bytes, std::max<int64_t>(extent, 1), bytes))
      return std::nullopt;
  return llvm::is_contained(shape, 0) ? 0 : bytes;
}

llvm::Expected<Array> Array::create(ArrayRef<int64_t> shape, Type elementType) {
  Array array;
  std::optional<int64_t> bytes = getByteSize(shape, elementType);
  if (bytes)
    array.allocation.reset(std::calloc(*bytes + alignment, 1));
  if (!array.allocation)
    return makeError("not enough memory for an array of {0}",
                     formatShape(shape, elementType));

  vmapPreferHugePages(array.allocation.get(), *bytes);
  array.shape.assign(shape);
  array.elementType = elementType;
  array.elementSize = getElementSize(elementType);
  array.byteSize = *bytes;
  array.data = static_cast<char *>(array.allocation.get());
  array.data += llvm::offsetToAlignedAddr(array.data, llvm::Align(alignment));
  return array;
}

std::string Array::formatType() const {
  return formatShape(shape, elementType);
}

void Array::copyFrom(const char *source, ArrayRef<int64_t> strides) {
  vmapCopyStrided(data, source, elementSize, shape.size(), shape.data(),
                  strides.data());
}

template <typename T>
static T load(const char *address) {
  T value;
  std::memcpy(&value, address, sizeof(T));
  return value;
}

template <typename T>
static void store(char *address, T value) {
  std::memcpy(address, &value, sizeof(T));
}

static double loadFloat(const char *address, FloatType type) {
  if (type.isF32())
    return load<float>(address);
  if (type.isF64())
    return load<double>(address);
  APInt bits(type.getWidth(), 0);
  llvm::LoadIntFromMemory(bits, reinterpret_cast<const uint8_t *>(address),
                          type.getWidth() / 8);
  return APFloat(type.getFloatSemantics(), bits).convertToDouble();
}

static void storeFloat(char *address, FloatType type, double value) {
  if (type.isF32())
    return store<float>(address, value);
  APFloat rounded(value);
  bool losesInfo;
  rounded.convert(type.getFloatSemantics(), APFloat::rmNearestTiesToEven,
                  &losesInfo);
  llvm::StoreIntToMemory(rounded.bitcastToAPInt(),
                         reinterpret_cast<uint8_t *>(address),
                         type.getWidth() / 8);
}

std::complex<double> Array::get(int64_t position) const {
  const char *address = data + position * elementSize;
  if (auto real = dyn_cast<FloatType>(elementType))
    return loadFloat(address, real);
  if (auto complex = dyn_cast<ComplexType>(elementType)) {
    auto part = cast<FloatType>(complex.getElementType());
    return {loadFloat(address, part),
            loadFloat(address + elementSize / 2, part)};
  }
  if (elementType.isUnsignedInteger())
    return static_cast<double>(static_cast<uint64_t>(getInteger(position)));
  return static_cast<double>(getInteger(position));
}

void Array::set(int64_t position, std::complex<double> value) {
  char *address = data + position * elementSize;
  if (auto real = dyn_cast<FloatType>(elementType))
    return storeFloat(address, real, value.real());
  if (auto complex = dyn_cast<ComplexType>(elementType)) {
    auto part = cast<FloatType>(complex.getElementType());
    storeFloat(address, part, value.real());
    return storeFloat(address + elementSize / 2, part, value.imag());
  }
  setInteger(position, std::llrint(value.real()));
}

int64_t Array::getInteger(int64_t position) const {
  APInt bits(elementSize * 8, 0);
  llvm::LoadIntFromMemory(
      bits, reinterpret_cast<const uint8_t *>(data + position * elementSize),
      elementSize);
  return elementType.isUnsignedInteger() ? bits.getZExtValue()
                                         : bits.getSExtValue();
}

void Array::setInteger(int64_t position, int64_t value) {
  APInt bits(64, elementType.isInteger(1) ? value & 1 : value);
  llvm::StoreIntToMemory(
      bits, reinterpret_cast<uint8_t *>(data + position * elementSize),
      elementSize);
}

std::string Array::formatElement(int64_t position) const {
  if (elementType.isUnsignedInteger())
    return std::to_string(static_cast<uint64_t>(getInteger(position)));
  if (elementType.isIntOrIndex())
    return std::to_string(getInteger(position));

  std::string text;
  llvm::raw_string_ostream os(text);
  std::complex<double> value = get(position);
  bool isComplex = isa<ComplexType>(elementType);
  int digits = elementSize / (isComplex ? 2 : 1) == sizeof(double) ? 17 : 9;
  os << llvm::format("%.*g", digits, value.real());
  if (isComplex)
    os << llvm::format("%+.*gj", digits, value.imag());
  return text;
}

SmallVector<ArrayView> vmap::getViews(ArrayRef<Array> arrays) {
  SmallVector<ArrayView> views;
  for (const Array &array : arrays)
    views.push_back(array.getView());
  return views;
}

std::string vmap::formatShape(ArrayRef<int64_t> shape, Type elementType) {
  std::string text;
  llvm::raw_string_ostream os(text);
  for (int64_t extent : shape)
    os << (ShapedType::isDynamic(extent) ? "?" : std::to_string(extent)) << "x";
  os << elementType;
  return text;
}

std::string vmap::summarize(const Array &array) {
  constexpr int64_t shown = 6;
  std::string text = array.formatType();
  llvm::raw_string_ostream os(text);
  os << " [";
  llvm::interleaveComma(llvm::seq(std::min(array.size(), shown)), os,
                        [&](int64_t i) { os << array.formatElement(i); });
  if (array.size() <= shown)
    return text + "]";
  os << ", ...]";
  if (isa<ComplexType>(array.getElementType()))
    return text;

  // These ignore NaNs, which are counted apart.
  double lowest = NAN, highest = NAN, sum = 0;
  int64_t nans = 0;
  for (int64_t i : llvm::seq(array.size())) {
    double value = array.get(i).real();
    lowest = std::fmin(lowest, value);
    highest = std::fmax(highest, value);
    if (std::isnan(value))
      ++nans;
    else
      sum += value;
  }
  if (nans < array.size())
    os << " min " << llvm::format("%g", lowest) << ", mean "
       << llvm::format("%g", sum / (array.size() - nans)) << ", max "
       << llvm::format("%g", highest);
  if (nans)
    os << " (" << nans << " NaN)";
  return text;
}
