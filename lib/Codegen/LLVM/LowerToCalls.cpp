//===- LowerToCalls.cpp - Assertions and math as library calls ------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/Target.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "Runtime.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LOWERTOCALLSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

/// Returns whether `op` is an op that the C library has under the same
/// name. Upstream would turn some into intrinsics, which have no SIMD form,
/// and lose the accuracy that `expm1` and `log1p` exist for.
static bool isLibraryMath(Operation *op) {
  using namespace math;
  return isa<AcosOp, AcoshOp, AsinOp, AsinhOp, AtanOp, Atan2Op, AtanhOp, CbrtOp,
             CosOp, CoshOp, ErfOp, ErfcOp, ExpOp, Exp2Op, ExpM1Op, LogOp,
             Log10Op, Log1pOp, Log2Op, PowFOp, SinOp, SinhOp, TanOp, TanhOp>(
             op) &&
         isa<Float32Type, Float64Type>(getElementTypeOrSelf(op->getResult(0)));
}

static std::string getLibraryName(Operation *op) {
  std::string name(isa<math::PowFOp>(op) ? "pow"
                                         : op->getName().stripDialect());
  return getElementTypeOrSelf(op->getResult(0)).isF32() ? name + 'f' : name;
}

/// Returns the letter by which the x86-64 vector function ABI knows registers
/// of `bits`, or 0.
static char getIsaLetter(int64_t bits) {
  return bits == 128 ? 'b' : bits == 256 ? 'd' : bits == 512 ? 'e' : 0;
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
      else if (isLibraryMath(op))
        lowerMath(rewriter, symbols, op);
    });
  }

  /// math.exp %x : f32  ->  llvm.call @expf(%x)
  void lowerMath(RewriterBase &rewriter, SymbolTable &symbols, Operation *op) {
    Type type = op->getResult(0).getType();
    if (auto vector = dyn_cast<VectorType>(type))
      return lowerVectorMath(rewriter, symbols, op, vector);
    if (LLVM::LLVMFuncOp function = declareMath(symbols, getLibraryName(op),
                                                type, op->getNumOperands()))
      rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, function,
                                                op->getOperands());
  }

  /// math.exp %x : vector<32xf32>  ->  two of llvm.call @_ZGVeN16v_expf
  void lowerVectorMath(RewriterBase &rewriter, SymbolTable &symbols,
                       Operation *op, VectorType type) {
    int64_t elementBits = type.getElementTypeBitWidth();
    int64_t total = type.getNumElements();
    Target target = Target::of(op);
    int64_t lanes = std::min(total, target.vectorBits / elementBits);
    char isa = getIsaLetter(lanes * elementBits);
    if (!target.hasVectorMath || !isa || type.getRank() != 1 ||
        type.isScalable() || total % lanes != 0)
      return;
    unsigned arity = op->getNumOperands();
    LLVM::LLVMFuncOp function =
        declareMath(symbols,
                    llvm::formatv("_ZGV{0}N{1}{2}_{3}", isa, lanes,
                                  std::string(arity, 'v'), getLibraryName(op))
                        .str(),
                    VectorType::get(lanes, type.getElementType()), arity);
    if (!function)
      return;

    ImplicitLocOpBuilder builder(op->getLoc(), op);
    Value result = op->getOperand(0);
    for (int64_t first = 0; first < total; first += lanes) {
      SmallVector<Value> operands;
      for (Value operand : op->getOperands())
        operands.push_back(builder.createOrFold<vector::ExtractStridedSliceOp>(
            operand, first, lanes, /*strides=*/1));
      result = builder.createOrFold<vector::InsertStridedSliceOp>(
          LLVM::CallOp::create(builder, function, operands).getResult(), result,
          first, /*strides=*/1);
    }
    rewriter.replaceOp(op, result);
  }

  /// Nothing reads `errno`, so LLVM may merge and drop these calls.
  static LLVM::LLVMFuncOp declareMath(SymbolTable &symbols, StringRef name,
                                      Type type, unsigned arity) {
    LLVM::LLVMFuncOp function =
        declareFunction(symbols, name, type, SmallVector<Type>(arity, type));
    if (!function)
      return nullptr;
    constexpr auto none = LLVM::ModRefInfo::NoModRef;
    function.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
        type.getContext(), none, none, none, none, none, none));
    function.setWillReturn(true);
    return function;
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
