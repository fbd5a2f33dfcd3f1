//===- Npy.h - NumPy's .npy format ------------------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_NPY_H
#define VMAP_TOOLS_COMMON_NPY_H

#include "Execution/Array.h"

namespace mlir::vmap {

/// Reads the contents of a .npy file of any version, order and byte order,
/// whose dtype has to be that of `elementType`. `index` is `int64`, and a
/// signless integer may also be unsigned. The floats that NumPy lacks are raw
/// bytes, as ml_dtypes saves them: `bf16` is `V2`.
llvm::Expected<Array> parseNpy(StringRef contents, Type elementType);

void writeNpy(const Array &array, raw_ostream &os);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_NPY_H
