//===- Columns.h - Stacks of a few columns ----------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_COLUMNS_H
#define VMAP_LIB_CODEGEN_TENSOR_COLUMNS_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Turns each stack of a few tensors under `root` that ends up as a last axis
/// into an elementwise op. Returns whether there is any.
bool interleaveColumns(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_COLUMNS_H
