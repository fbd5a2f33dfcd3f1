//===- Array.h - A tensor in host memory ------------------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_ARRAY_H
#define VMAP_LIB_EXECUTION_ARRAY_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Error.h"

#include <complex>
#include <memory>
#include <vector>

namespace mlir::vmap {

/// A dense row-major array in someone else's memory.
struct ArrayView {
  void *data;
  ArrayRef<int64_t> shape;
  Type elementType;
};

/// A dense row-major array that owns its elements. A scalar is a 0-d array, and
/// an `i1` takes one byte.
class Array {
public:
  /// Returns whether arrays can hold `type`: `i1`, `index`, an integer or a
  /// float of 8, 16, 32 or 64 bits, or a complex number of `f32` or `f64`.
  static bool isElementType(Type type);

  /// Returns the number of bytes that an element of `type` takes.
  static size_t getElementSize(Type type);

  /// Returns the number of bytes in such an array, or nothing on overflow.
  static std::optional<int64_t> getByteSize(ArrayRef<int64_t> shape,
                                            Type elementType);

  /// Allocates an array of zeros.
  static llvm::Expected<Array> create(ArrayRef<int64_t> shape,
                                      Type elementType);

  ArrayRef<int64_t> getShape() const { return shape; }
  Type getElementType() const { return elementType; }
  std::string formatType() const;
  int64_t size() const { return byteSize / elementSize; }

  MutableArrayRef<char> getBytes() { return {data, byteSize}; }
  ArrayRef<char> getBytes() const { return {data, byteSize}; }

  ArrayView getView() const { return {data, shape, elementType}; }

  /// Fills the array from elements that lie `strides` elements apart.
  void copyFrom(const char *source, ArrayRef<int64_t> strides);

  /// Returns an element, rounded if it is an integer beyond 2^53.
  std::complex<double> get(int64_t position) const;

  /// Sets an element to the value of its type that is nearest to `value`.
  void set(int64_t position, std::complex<double> value);

  /// These are exact, and need an integer or index type. `setInteger` wraps.
  int64_t getInteger(int64_t position) const;
  void setInteger(int64_t position, int64_t value);

  /// Returns an element as text, with all its digits.
  std::string formatElement(int64_t position) const;

private:
  Array() = default;

  struct Free {
    void operator()(void *memory) const { std::free(memory); }
  };

  SmallVector<int64_t> shape;
  Type elementType;
  size_t elementSize = 0, byteSize = 0;
  std::unique_ptr<void, Free> allocation;
  char *data = nullptr;
};

using Arrays = std::vector<Array>;

SmallVector<ArrayView> getViews(ArrayRef<Array> arrays);

/// Returns a shape as MLIR writes it, with the element type: "2x?xf32".
std::string formatShape(ArrayRef<int64_t> shape, Type elementType);

/// Returns the type, the range and the first few elements of `array`.
std::string summarize(const Array &array);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_ARRAY_H
