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
    if (!optimize)
      return;
    SmallVector<linalg::LinalgOp> ops;
    getOperation().walk([&](linalg::LinalgOp op) {
      if (!op->getParentOfType<linalg::LinalgOp>())
        ops.push_back(op);
    });
    // What is left, upstream lowers in the order written.
    SymbolTable symbols(getOperation());
    replaceNests(ops, [&](ImplicitLocOpBuilder &builder, const LoopNest &nest) {
      if (failed(buildContractionCall(builder, symbols, nest)) &&
          failed(buildTransposeCall(builder, symbols, nest)))
        buildLoops(builder, nest, Target::of(getOperation()).vectorBits);
    });
  }
};
} // namespace
