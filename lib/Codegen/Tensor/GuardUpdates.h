//===- GuardUpdates.h - Selects of updated tensors --------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_GUARDUPDATES_H
#define VMAP_LIB_CODEGEN_TENSOR_GUARDUPDATES_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Rewrites each select under `root` between a large tensor and an update of it
/// as a branch around the update.
void guardUpdates(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_GUARDUPDATES_H
