//===- LowerLinalg.cpp - Structured ops on buffers to loops ---------------===//

#include "Codegen/CPU/Nests.h"
#include "Codegen/Passes.h"
#include "Codegen/Target/Target.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERLINALGPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

namespace {
struct LowerLinalg : vmap::codegen::impl::LowerLinalgPassBase<LowerLinalg> {
  using Base::Base;

  void runOnOperation() override {
    lowerCopies(getOperation());
    lowerKernelCalls(getOperation());
    if (!optimize)
      return;
    allowFusedSums(getOperation());
    SmallVector<linalg::LinalgOp> ops;
    getOperation().walk([&](linalg::LinalgOp op) {
      if (!op->getParentOfType<linalg::LinalgOp>())
        ops.push_back(op);
    });
    SymbolTable symbols(getOperation());
    int64_t vectorBits = Target::of(getOperation()).vectorBits;
    auto lower = [&](ImplicitLocOpBuilder &builder, const LoopNest &nest) {
      if (failed(buildContractionCall(builder, symbols, nest)) &&
          failed(buildTransposeCall(builder, symbols, nest)))
        buildLoops(builder, nest, vectorBits);
    };
    // What is left, upstream lowers in the order written.
    for (linalg::LinalgOp op : replaceNests(ops, lower))
      if (explain)
        emitRemark(op.getLoc())
            << "this op runs as plain loops: its indices are not linear, or "
               "the order of its steps could be observed";
  }
};
} // namespace
