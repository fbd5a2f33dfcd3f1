//===- StructuredOps.h - Legal forms of tensor and linalg -------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_LEGALIZE_STRUCTUREDOPS_STRUCTUREDOPS_H
#define VMAP_LIB_CODEGEN_LEGALIZE_STRUCTUREDOPS_STRUCTUREDOPS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

/// Replaces `op` with simpler ones if it is a softmax, a pack, an unpack or one
/// of Winograd's transforms, or reports why it cannot.
LogicalResult decomposeAggregate(RewriterBase &rewriter, Operation *op);

/// Makes `op` keep in `f32` each of its sums of `f16` or `bf16`.
void widenSums(RewriterBase &rewriter, linalg::LinalgOp op);

/// Replaces `op` with products of real numbers if it is a large one of complex
/// numbers.
LogicalResult splitComplexProduct(RewriterBase &rewriter, linalg::LinalgOp op);

/// Returns a tensor of floats, or one float, with the elements of type `to`.
Value convertFloats(ImplicitLocOpBuilder &builder, Value value, Type to);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LEGALIZE_STRUCTUREDOPS_STRUCTUREDOPS_H
