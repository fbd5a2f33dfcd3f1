//===- LinalgNames.h - From linalg.generic back to a named op ---*- C++ -*-===//

#ifndef VMAP_LIB_RULES_UPSTREAM_LINALGNAMES_H
#define VMAP_LIB_RULES_UPSTREAM_LINALGNAMES_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// Replaces `batched`, the batched form of `original`, with the named op that
/// does the same. Returns that op, or `batched` if there is none.
Operation *restoreName(RewriterBase &rewriter, linalg::GenericOp batched,
                       Operation *original);

/// Gives the hidden body of a named op the casts that its attribute asks for.
///
/// UPSTREAM(ignored-cast): linalg.batch_reduce_matmul always casts as signed.
void applyCastAttribute(linalg::LinalgOp op);

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_UPSTREAM_LINALGNAMES_H
