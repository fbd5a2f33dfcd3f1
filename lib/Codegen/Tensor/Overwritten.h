//===- Overwritten.h - Carries that a loop writes whole ---------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_OVERWRITTEN_H
#define VMAP_LIB_CODEGEN_TENSOR_OVERWRITTEN_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Lets the loops under `root` start from an empty tensor wherever they write
/// all of a carry, and read none of it.
void dropOverwrittenInits(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_OVERWRITTEN_H
