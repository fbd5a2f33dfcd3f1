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

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_UPSTREAM_LINALGNAMES_H
