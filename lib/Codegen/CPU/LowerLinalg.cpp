//===- LowerLinalg.cpp - Structured ops on buffers to loops ---------------===//

#include "Codegen/CPU/Host.h"
#include "Codegen/LoopNest.h"
#include "Codegen/Passes.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERLINALGPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

/// Upstream copies a strided buffer through a call, element by element.
static void lowerCopy(RewriterBase &rewriter, memref::CopyOp copy) {
  if (!isa<MemRefType>(copy.getSource().getType()) ||
      !isa<MemRefType>(copy.getTarget().getType()))
    return;
  rewriter.setInsertionPoint(copy);
  linalg::makeMemRefCopyOp(rewriter, copy.getLoc(), copy.getSource(),
                           copy.getTarget());
  rewriter.eraseOp(copy);
}

/// Returns the fill that gives the reduction `op` its only output, if the two
/// are neighbours and `op` writes all that the fill does.
static linalg::FillOp findInitialFill(linalg::LinalgOp op) {
  auto fill = dyn_cast_if_present<linalg::FillOp>(op->getPrevNode());
  if (!fill || op.getNumDpsInits() != 1 || op.getNumReductionLoops() == 0)
    return nullptr;
  OpOperand *output = op.getDpsInitOperand(0);
  if (fill.output() != output->get() ||
      fill.value().getType() != getElementTypeOrSelf(output->get()) ||
      llvm::is_contained(op.getDpsInputs(), output->get()) ||
      !op.getMatchingIndexingMap(output).isProjectedPermutation())
    return nullptr;
  return fill;
}

namespace {
struct LowerLinalg : vmap::codegen::impl::LowerLinalgPassBase<LowerLinalg> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](memref::CopyOp op) { lowerCopy(rewriter, op); });
    if (!optimize)
      return;

    // Backwards, so that a reduction comes before the fill that it absorbs.
    // What is left, upstream lowers in the order written.
    SmallVector<linalg::LinalgOp> ops;
    getOperation().walk([&](linalg::LinalgOp op) {
      if (!op->getParentOfType<linalg::LinalgOp>())
        ops.push_back(op);
    });
    SymbolTable symbols(getOperation());
    while (!ops.empty()) {
      linalg::LinalgOp op = ops.pop_back_val();
      linalg::FillOp fill = findInitialFill(op);
      ImplicitLocOpBuilder builder(op.getLoc(), op);
      FailureOr<LoopNest> nest = LoopNest::get(builder, op);
      if (failed(nest))
        continue;
      if (fill)
        nest->initialValues.front() = fill.value();
      if (failed(buildContractionCall(builder, symbols, *nest)))
        buildLoops(builder, *nest,
                   vectorBits ? vectorBits : getHostVectorBits());
      op->erase();
      if (fill)
        ops.pop_back_val()->erase();
    }
  }
};
} // namespace
