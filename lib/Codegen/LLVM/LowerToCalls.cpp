//===- LowerToCalls.cpp - Assertions and math as library calls ------------===//

#include "Codegen/Passes.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "Runtime.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERTOCALLSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

/// Returns the function of the C library that does `op` on f80 or f128, if it
/// takes one. LLVM has no intrinsic for some of them.
static std::optional<std::string> getLibraryName(Operation *op) {
  if (!isa<arith::RemFOp>(op) &&
      (!isa_and_present<math::MathDialect>(op->getDialect()) ||
       isa<math::AbsFOp, math::CopySignOp>(op)))
    return std::nullopt;
  Type type = op->getResult(0).getType();
  if (!type.isF80() && !type.isF128())
    return std::nullopt;
  StringRef name = isa<arith::RemFOp>(op)  ? "fmod"
                   : isa<math::PowFOp>(op) ? "pow"
                                           : op->getName().stripDialect();
  return (name + (type.isF80() ? "l" : "f128")).str();
}

namespace {
struct LowerToCalls : vmap::codegen::impl::LowerToCallsPassBase<LowerToCalls> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    SymbolTable symbols(getOperation());
    getOperation().walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      if (auto assertion = dyn_cast<cf::AssertOp>(op))
        lowerAssertion(rewriter, symbols, assertion);
      else if (std::optional<std::string> name = getLibraryName(op))
        lowerMath(rewriter, symbols, op, *name);
    });
  }

  /// math.exp %x : f80  ->  llvm.call @expl(%x)
  static void lowerMath(RewriterBase &rewriter, SymbolTable &symbols,
                        Operation *op, StringRef name) {
    if (LLVM::LLVMFuncOp function = declareFunction(
            symbols, name, op->getResult(0).getType(), op->getOperandTypes()))
      rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, function,
                                                op->getOperands());
  }

  /// cf.assert %ok, "why"  ->  scf.if %ok {} else { llvm.call @vmapFail(..) }
  void lowerAssertion(RewriterBase &rewriter, SymbolTable &symbols,
                      cf::AssertOp op) {
    Location loc = op.getLoc();
    LLVM::GlobalOp text = addString(
        symbols, loc, "message." + Twine(numMessages++), getLocatedMessage(op));

    Type i32 = rewriter.getI32Type();
    LLVM::LLVMFuncOp fail =
        declareFunction(symbols, "vmapFail", Type(),
                        {i32, rewriter.getType<LLVM::LLVMPointerType>()});
    if (!fail) {
      op.emitError("needs the name 'vmapFail', which the module declares");
      return signalPassFailure();
    }
    fail.setPassthroughAttr(rewriter.getStrArrayAttr({"noreturn", "cold"}));

    auto branch =
        scf::IfOp::create(rewriter, loc, op.getArg(), /*withElseRegion=*/true);
    rewriter.setInsertionPointToStart(branch.elseBlock());
    Value status = LLVM::ConstantOp::create(rewriter, loc, i32,
                                            int64_t(VmapAssertionFailed));
    Value address = LLVM::AddressOfOp::create(rewriter, loc, text);
    LLVM::CallOp::create(rewriter, loc, fail, ValueRange{status, address});
    rewriter.eraseOp(op);
  }

  unsigned numMessages = 0;
};
} // namespace
