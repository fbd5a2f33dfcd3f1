//===- MergeElementwise.h - One op for each web of them ---------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_MERGEELEMENTWISE_H
#define VMAP_LIB_CODEGEN_TENSOR_MERGEELEMENTWISE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

/// Merges the elementwise ops of `block` that read each other's results in
/// place, but for those that `staysApart`.
void mergeElementwiseOps(Block &block,
                         function_ref<bool(linalg::GenericOp)> staysApart);

/// Returns the ops of the body, less the terminator.
inline size_t countOps(linalg::GenericOp op) {
  return op.getBody()->getOperations().size() - 1;
}

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_MERGEELEMENTWISE_H
