//===- Npy.h - NumPy's .npy format ------------------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_NPY_H
#define VMAP_TOOLS_COMMON_NPY_H

#include "Execution/Array.h"

namespace mlir::vmap {

/// The contents of a .npy file of any version, order and byte order.
class NpyFile {
public:
  /// Reads the header, whose dtype has to be that of `elementType`. `index` is
  /// `int64`, and a signless integer may also be unsigned. The floats that
  /// NumPy lacks are raw bytes, as ml_dtypes saves them: `bf16` is `V2`.
  static llvm::Expected<NpyFile> open(StringRef contents, Type elementType);

  /// Returns the type, with the elements as the file has them.
  ArrayView describe() const {
    return {const_cast<char *>(elements), shape, elementType};
  }

  llvm::Expected<Array> read() const { return readFrom(0, shape); }

  /// Reads only `count` indices of `axis`, from `first` on.
  llvm::Expected<Array> read(int64_t axis, int64_t first, int64_t count) const;

private:
  llvm::Expected<Array> readFrom(int64_t start, ArrayRef<int64_t> sizes) const;

  const char *elements = nullptr;
  SmallVector<int64_t> shape, strides;
  Type elementType;
  bool isSwapped = false;
};

llvm::Expected<Array> parseNpy(StringRef contents, Type elementType);

/// Returns all that comes before the elements, which are in row-major order.
std::string getNpyHeader(ArrayRef<int64_t> shape, Type elementType);

void writeNpy(const Array &array, raw_ostream &os);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_NPY_H
