//===- LowerLinalg.cpp - Structured ops on buffers to loops ---------------===//

#include "Codegen/CPU/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::cpu {
#define GEN_PASS_DEF_LOWERLINALGPASS
#include "Codegen/CPUPasses.h.inc"
} // namespace mlir::vmap::cpu

using namespace mlir;
using namespace mlir::vmap::cpu;

namespace {
struct LowerLinalg : vmap::cpu::impl::LowerLinalgPassBase<LowerLinalg> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    // Upstream copies a strided buffer through a call, element by element.
    getOperation().walk([&](memref::CopyOp copy) {
      if (!isa<MemRefType>(copy.getSource().getType()) ||
          !isa<MemRefType>(copy.getTarget().getType()))
        return;
      rewriter.setInsertionPoint(copy);
      linalg::makeMemRefCopyOp(rewriter, copy.getLoc(), copy.getSource(),
                               copy.getTarget());
      rewriter.eraseOp(copy);
    });
  }
};
} // namespace
