//===- LookThrough.h - Clear the way for fusion -----------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_LOOKTHROUGH_H
#define VMAP_LIB_CODEGEN_TENSOR_LOOKTHROUGH_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Lets each elementwise op under `root` read what it needs straight from the
/// op that computes it, on as few loops as its result has.
void lookThroughLayouts(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_LOOKTHROUGH_H
