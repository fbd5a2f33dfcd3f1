//===- LowerToCalls.cpp - Assertions and math as library calls ------------===//

#include "Codegen/CPU/Passes.h"
#include "Runtime.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::vmap::cpu {
#define GEN_PASS_DEF_LOWERTOCALLSPASS
#include "Codegen/CPUPasses.h.inc"
} // namespace mlir::vmap::cpu

using namespace mlir;
using namespace mlir::vmap::cpu;

/// Returns whether `op` is a scalar op that the C library has under the same
/// name. Upstream would turn some into intrinsics, which are not vectorised,
/// and lose the accuracy that `expm1` and `log1p` exist for.
static bool isLibraryMath(Operation *op) {
  using namespace math;
  return isa<AcosOp, AcoshOp, AsinOp, AsinhOp, AtanOp, Atan2Op, AtanhOp, CbrtOp,
             CosOp, CoshOp, ErfOp, ErfcOp, ExpOp, Exp2Op, ExpM1Op, LogOp,
             Log10Op, Log1pOp, Log2Op, PowFOp, SinOp, SinhOp, TanOp, TanhOp>(
             op) &&
         isa<Float32Type, Float64Type>(op->getResult(0).getType());
}

namespace {
struct LowerToCalls : vmap::cpu::impl::LowerToCallsPassBase<LowerToCalls> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    SymbolTable symbols(getOperation());
    getOperation().walk([&](Operation *op) {
      rewriter.setInsertionPoint(op);
      if (auto assertion = dyn_cast<cf::AssertOp>(op))
        lowerAssertion(rewriter, symbols, assertion);
      else if (isLibraryMath(op))
        lowerMath(rewriter, symbols, op);
    });
  }

  /// Returns null if the module gives `name` another meaning.
  LLVM::LLVMFuncOp declare(SymbolTable &symbols, StringRef name, Type result,
                           ArrayRef<Type> arguments) {
    if (Operation *existing = symbols.lookup(name))
      return dyn_cast<LLVM::LLVMFuncOp>(existing);
    OpBuilder builder(&getContext());
    auto function = LLVM::LLVMFuncOp::create(
        builder, getOperation().getLoc(), name,
        LLVM::LLVMFunctionType::get(result, arguments));
    function.setNoUnwind(true);
    symbols.insert(function);
    return function;
  }

  /// math.exp %x : f32  ->  llvm.call @expf(%x)
  void lowerMath(RewriterBase &rewriter, SymbolTable &symbols, Operation *op) {
    Type type = op->getResult(0).getType();
    std::string name(isa<math::PowFOp>(op) ? "pow"
                                           : op->getName().stripDialect());
    if (type.isF32())
      name += 'f';
    LLVM::LLVMFuncOp function =
        declare(symbols, name, type, llvm::to_vector(op->getOperandTypes()));
    if (!function)
      return;
    function->setAttr(kLibraryMathAttrName, rewriter.getUnitAttr());
    rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, function, op->getOperands());
  }

  /// cf.assert %ok, "why"  ->  scf.if %ok {} else { llvm.call @vmapFail(..) }
  void lowerAssertion(RewriterBase &rewriter, SymbolTable &symbols,
                      cf::AssertOp op) {
    Location loc = op.getLoc();
    std::string message = op.getMsg().str();
    if (auto where = loc->findInstanceOf<FileLineColLoc>())
      message = llvm::formatv("{0}:{1}:{2}: {3}", where.getFilename().strref(),
                              where.getLine(), where.getColumn(), message);
    message += '\0';
    OpBuilder detached(&getContext());
    auto text = LLVM::GlobalOp::create(
        detached, loc,
        LLVM::LLVMArrayType::get(rewriter.getI8Type(), message.size()),
        /*isConstant=*/true, LLVM::Linkage::Private,
        llvm::formatv("message.{0}", numMessages++).str(),
        rewriter.getStringAttr(message));
    symbols.insert(text);

    Type i32 = rewriter.getI32Type();
    LLVM::LLVMFuncOp fail =
        declare(symbols, "vmapFail", rewriter.getType<LLVM::LLVMVoidType>(),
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
