//===- SelectKernels.h - Primitives that stay whole -------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_KERNELS_SELECTKERNELS_H
#define VMAP_LIB_CODEGEN_KERNELS_SELECTKERNELS_H

#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::vmap::codegen {

/// Where the plain code of a primitive would run.
enum class Setting { Lanes, Batch };

/// Rewrites as calls of the target's kernels the factorizations, transforms and
/// sorts that are too large for plain code.
class KernelSelector {
public:
  KernelSelector() = default;
  explicit KernelSelector(MLIRContext *context);

  LogicalResult select(Operation *root, Setting setting) const;

  /// Returns whether the primitive `op` is of a kind that may become a call.
  bool mayCallKernel(Operation *op) const {
    return kernelCalls.getOpSpecificNativePatterns().contains(op->getName()) ||
           decompositions.getOpSpecificNativePatterns().contains(op->getName());
  }

private:
  FrozenRewritePatternSet decompositions, kernelCalls, libraryCalls;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_KERNELS_SELECTKERNELS_H
