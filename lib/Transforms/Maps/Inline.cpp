//===- Inline.cpp - Dissolving calls and regions --------------------------===//

#include "Transforms/Maps/Inline.h"

#include "Analysis/MappedAnalysis.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::makeSingleBlock(Region &body, TypeRange resultTypes, Location loc) {
  if (body.hasOneBlock() && isa<func::ReturnOp>(body.front().back()))
    return;
  IRRewriter rewriter(loc.getContext());
  for (auto exit : llvm::make_early_inc_range(body.getOps<func::ReturnOp>())) {
    rewriter.setInsertionPoint(exit);
    rewriter.replaceOpWithNewOp<scf::YieldOp>(exit, exit.getOperands());
  }
  Block &entry = body.front();
  Block *rest = entry.splitBlock(entry.begin());
  rewriter.setInsertionPointToEnd(&entry);
  auto wrapper = scf::ExecuteRegionOp::create(rewriter, loc, resultTypes);
  wrapper.getRegion().getBlocks().splice(wrapper.getRegion().end(),
                                         body.getBlocks(), rest->getIterator(),
                                         body.end());
  func::ReturnOp::create(rewriter, loc, wrapper.getResults());
}

void vmap::inlineCall(RewriterBase &rewriter, func::CallOp call,
                      func::FuncOp callee) {
  Region body;
  IRMapping mapping;
  callee.getBody().cloneInto(&body, mapping);
  makeSingleBlock(body, call.getResultTypes(), call.getLoc());
  Operation *exit = &body.front().back();
  rewriter.inlineBlockBefore(&body.front(), call, call.getOperands());
  rewriter.replaceOp(call, exit->getOperands());
  rewriter.eraseOp(exit);
}

void vmap::inlineCallees(Operation *root, int64_t budget) {
  IRRewriter rewriter(root);
  CalleeCache callees;
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    root->walk([&](func::CallOp call) {
      func::FuncOp callee = callees.getCallee(call);
      if (budget < 0 || !callee || !callee.getBody().hasOneBlock() ||
          callee.getNoInline() || callees.isRecursive(callee) ||
          callee->hasAttr(VmapDialect::BatchedByAttrHelper::getNameStr()))
        return;
      callee.walk([&](Operation *) { --budget; });
      inlineCall(rewriter, call, callee);
      hasChanged = true;
    });
  }
}

void vmap::unwrap(RewriterBase &rewriter, scf::ExecuteRegionOp wrapper) {
  Block &body = wrapper.getRegion().front();
  Operation *exit = body.getTerminator();
  rewriter.inlineBlockBefore(&body, wrapper);
  rewriter.replaceOp(wrapper, exit->getOperands());
  rewriter.eraseOp(exit);
}

// scf.forall shared_outs(%t) { tensor.parallel_insert_slice %v into %t }
//   =>  scf.for iter_args(%t) { yield (tensor.insert_slice %v into %t) }
void vmap::serialize(RewriterBase &rewriter, scf::ForallOp forall) {
  rewriter.setInsertionPoint(forall);
  auto buildRound = [&](OpBuilder &builder, Location loc, ValueRange counters,
                        ValueRange carries) {
    IRMapping mapping;
    mapping.map(forall.getInductionVars(), counters);
    mapping.map(forall.getRegionOutArgs(), carries);
    for (Operation &op : forall.getBody()->without_terminator())
      builder.clone(op, mapping);
    scf::ValueVector updated(carries);
    for (Operation &op : forall.getTerminator().getYieldingOps()) {
      auto insert =
          cast<tensor::ParallelInsertSliceOp>(builder.clone(op, mapping));
      Value &carry =
          updated[llvm::find(carries, insert.getDest()) - carries.begin()];
      carry = tensor::InsertSliceOp::create(
          builder, loc, insert.getSource(), carry, insert.getMixedOffsets(),
          insert.getMixedSizes(), insert.getMixedStrides());
      rewriter.eraseOp(insert);
    }
    return updated;
  };
  SmallVector<Value> from = forall.getLowerBound(rewriter);
  SmallVector<Value> to = forall.getUpperBound(rewriter);
  SmallVector<Value> steps = forall.getStep(rewriter);
  rewriter.replaceOp(forall,
                     scf::buildLoopNest(rewriter, forall.getLoc(), from, to,
                                        steps, forall.getOutputs(), buildRound)
                         .results);
}
