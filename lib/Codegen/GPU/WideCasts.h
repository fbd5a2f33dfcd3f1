//===- WideCasts.h - Between floats and integers of over 64 bits *- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_GPU_WIDECASTS_H
#define VMAP_LIB_CODEGEN_GPU_WIDECASTS_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Rewrites each such cast in `root` as one of 64 bits, and shifts.
///
/// UPSTREAM(wide-device-casts): LLVM wants to call a library for them, and
/// aborts since a GPU has none.
void expandWideCasts(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_GPU_WIDECASTS_H
