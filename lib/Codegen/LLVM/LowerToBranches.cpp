//===- LowerToBranches.cpp - Loops and ifs as blocks ----------------------===//
//
// Upstream's patterns, from the last op to the first. Each of them moves the
// rest of its block to a new one, which in upstream's order takes quadratic
// time.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERTOBRANCHESPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;

namespace {
struct LowerToBranches
    : vmap::codegen::impl::LowerToBranchesPassBase<LowerToBranches> {
  void runOnOperation() override {
    RewritePatternSet set(&getContext());
    populateSCFToControlFlowConversionPatterns(set);
    FrozenRewritePatternSet patterns(std::move(set));
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();

    SmallVector<Operation *> ops;
    getOperation().walk<WalkOrder::PreOrder, ReverseIterator>(
        [&](Operation *op) {
          if (isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op))
            ops.push_back(op);
          // Its pattern makes loops around the one block that it has.
          return isa<scf::ForallOp, scf::ParallelOp>(op)
                     ? WalkResult::skip()
                     : WalkResult::advance();
        });
    PatternRewriter rewriter(&getContext());
    for (Operation *op : ops)
      (void)applicator.matchAndRewrite(op, rewriter);
  }
};
} // namespace
