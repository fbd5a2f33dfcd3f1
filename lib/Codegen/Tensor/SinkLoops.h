//===- SinkLoops.h - A loop inside its elementwise op -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_SINKLOOPS_H
#define VMAP_LIB_CODEGEN_TENSOR_SINKLOOPS_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Rewrites each counted loop in `root` that does nothing but update its
/// carries, element by element.
void sinkLoops(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_SINKLOOPS_H
