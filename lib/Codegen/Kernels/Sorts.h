//===- Sorts.h - Sorts in a kernel of the runtime ---------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_KERNELS_SORTS_H
#define VMAP_LIB_CODEGEN_KERNELS_SORTS_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {

/// Returns whether a kernel can do the vmap.sort or vmap.top_k `op`, and is
/// faster than plain code.
bool suitsSortCall(Operation *op);

/// Adds the patterns that turn such an op into a vmap.kernel_call.
void populateSortCalls(RewritePatternSet &patterns);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_KERNELS_SORTS_H
