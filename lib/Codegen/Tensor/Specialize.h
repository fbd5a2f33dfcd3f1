//===- Specialize.h - A copy for each round of a short loop -----*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_SPECIALIZE_H
#define VMAP_LIB_CODEGEN_TENSOR_SPECIALIZE_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Unrolls the short loops under `root` whose rounds then have constants.
void specializeRounds(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_SPECIALIZE_H
