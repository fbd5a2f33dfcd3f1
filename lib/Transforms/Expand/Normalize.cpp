//===- Normalize.cpp - Code for one example, in the form the rules expect -===//

#include "Transforms/Expand/Normalize.h"

#include "Transforms/Maps/Inline.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;

static bool contains(Operation *root, function_ref<bool(Operation *)> test) {
  return root
      ->walk([&](Operation *op) { return WalkResult(failure(test(op))); })
      .wasInterrupted();
}

/// Predication makes a call safe by copying its operands, but can do better
/// with the ops behind it. Inlining only leaves bounds the growth of the code.
static bool isGuardedLeafCall(func::CallOp call, Block &body,
                              const MappedAnalysis &analysis,
                              CalleeCache &callees) {
  Operation *guard = call->getParentOp();
  while (guard != body.getParentOp() && !analysis.hasMappedControl(guard))
    guard = guard->getParentOp();
  func::FuncOp callee = callees.getCallee(call);
  return guard != body.getParentOp() && callee &&
         callee.getBody().hasOneBlock() &&
         !callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()) &&
         !contains(callee, llvm::IsaPred<CallOpInterface, MapOp>);
}

/// Returns whether anything changed.
static bool simplifyControlFlow(Block &body, CalleeCache &callees) {
  MappedAnalysis analysis(body, callees);
  auto needsRewrite = [&](Operation *op) {
    if (auto wrapper = dyn_cast<scf::ExecuteRegionOp>(op))
      return wrapper.getRegion().hasOneBlock() &&
             isa<scf::YieldOp>(wrapper.getRegion().front().back());
    if (auto call = dyn_cast<func::CallOp>(op))
      return isGuardedLeafCall(call, body, analysis, callees);
    auto loop = dyn_cast<scf::ForallOp>(op);
    return loop && llvm::all_of(loop.getTerminator().getYieldingOps(),
                                llvm::IsaPred<tensor::ParallelInsertSliceOp>);
  };
  // Innermost first, since a loop is rebuilt from copies of its ops.
  SmallVector<Operation *> ops;
  body.walk([&](Operation *op) {
    if (needsRewrite(op) &&
        (analysis.touchesMappedValue(op) || contains(op, isBatchOp)))
      ops.push_back(op);
  });

  for (Operation *op : ops) {
    IRRewriter rewriter(op);
    if (auto call = dyn_cast<func::CallOp>(op))
      inlineCall(rewriter, call, callees.getCallee(call));
    else if (auto loop = dyn_cast<scf::ForallOp>(op))
      serialize(rewriter, loop);
    else
      unwrap(rewriter, cast<scf::ExecuteRegionOp>(op));
  }
  return !ops.empty();
}

void vmap::normalize(Block &body, CalleeCache &callees) {
  while (simplifyControlFlow(body, callees)) {
  }
}
