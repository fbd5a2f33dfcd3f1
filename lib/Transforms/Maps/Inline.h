//===- Inline.h - Dissolving calls and regions ------------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_INLINE_H
#define VMAP_LIB_TRANSFORMS_MAPS_INLINE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// Moves the blocks of a function into an scf.execute_region, so that `body` is
/// one block with the same arguments that ends in func.return.
void makeSingleBlock(Region &body, TypeRange resultTypes, Location loc);

/// Replaces `call` with the body of `callee`, which may have several blocks.
void inlineCall(RewriterBase &rewriter, func::CallOp call, func::FuncOp callee);

/// Inlines the calls in `root`, and those that this uncovers, until about
/// `budget` ops have been added.
void inlineCallees(Operation *root, int64_t budget);

/// Replaces `wrapper` with the ops of its only block.
void unwrap(RewriterBase &rewriter, scf::ExecuteRegionOp wrapper);

/// Replaces `forall` with loops that run its rounds in order.
void serialize(RewriterBase &rewriter, scf::ForallOp forall);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_INLINE_H
