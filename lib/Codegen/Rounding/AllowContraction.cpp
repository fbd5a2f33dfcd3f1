//===- AllowContraction.cpp - Let any multiply and add fuse ---------------===//
//
//   arith.mulf %a, %b  ->  arith.mulf %a, %b fastmath<contract>
//
// This comes before primitives are lowered, since some of their formulas depend
// on each rounding.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_ALLOWCONTRACTIONPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;

namespace {
struct AllowContraction
    : vmap::codegen::impl::AllowContractionPassBase<AllowContraction> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      llvm::TypeSwitch<Operation *>(op)
          .Case<arith::AddFOp, arith::MulFOp, arith::SubFOp, complex::AddOp,
                complex::MulOp, complex::SubOp>([](auto arithmetic) {
            arithmetic.setFastmath(arithmetic.getFastmath() |
                                   arith::FastMathFlags::contract);
          });
    });
  }
};
} // namespace
