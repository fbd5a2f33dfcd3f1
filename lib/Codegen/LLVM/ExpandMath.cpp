//===- ExpandMath.cpp - Math that has no lowering to LLVM -----------------===//
//
//   math.isinf %x      ->  llvm.intr.is.fpclass %x
//   math.ipowi %x, %n  ->  func.call @__mlir_math_ipowi_i32(%x, %n)
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_EXPANDMATHPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct ExpandMath : codegen::impl::ExpandMathPassBase<ExpandMath> {
  void runOnOperation() override {
    getOperation().walk([](Operation *op) {
      if (isa<math::IsInfOp, math::IsNormalOp>(op))
        IRRewriter(op).replaceOpWithNewOp<LLVM::IsFPClass>(
            op, op->getResult(0).getType(), op->getOperand(0),
            isa<math::IsInfOp>(op) ? llvm::fcInf : llvm::fcNormal);
    });

    // A new pass each time, since it keeps pointers into the last module.
    OpPassManager powers(ModuleOp::getOperationName());
    powers.addPass(createConvertMathToFuncs());
    if (failed(runPipeline(powers, getOperation())))
      signalPassFailure();
  }
};
} // namespace
