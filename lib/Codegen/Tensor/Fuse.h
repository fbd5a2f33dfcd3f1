//===- Fuse.h - Fewer passes over memory ------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_FUSE_H
#define VMAP_LIB_CODEGEN_TENSOR_FUSE_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Computes the elementwise ops in `root` where their results are used.
void fuseStructuredOps(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_FUSE_H
