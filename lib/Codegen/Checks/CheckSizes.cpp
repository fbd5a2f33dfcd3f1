//===- CheckSizes.cpp - Memory that cannot be had -------------------------===//
//
// Upstream lowers an allocation to a product of its extents that wraps around,
// and some ops to stack memory that lasts until their function returns.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Checks/Counting.h"
#include "Codegen/Passes.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "Runtime.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKSIZESPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static constexpr StringLiteral kOverflow =
    "out of memory: the size of a buffer is negative or overflows";

/// Returns the extents of a buffer, and then the bytes of an element.
static SmallVector<OpFoldResult> getFactors(Builder &builder, MemRefType type,
                                            ValueRange dynamicSizes) {
  SmallVector<OpFoldResult> factors =
      getMixedValues(type.getShape(), dynamicSizes, builder);
  // Upstream has no size for a descriptor. The limit leaves room for any.
  if (Type element = type.getElementType(); !isa<BaseMemRefType>(element))
    factors.push_back(builder.getIndexAttr(DataLayout().getTypeSize(element)));
  return factors;
}

/// Returns whether `op` will be lowered to code that takes stack memory.
static bool takesStack(Operation *op) {
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return transfer.getVectorType().getRank() > 1;
  return isa<memref::CastOp, memref::ReshapeOp, CallOpInterface>(op) &&
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<UnrankedMemRefType>);
}

/// scf.for { BODY }
///   ->  %top = stacksave;  scf.for { BODY;  stackrestore %top }
///
/// UPSTREAM(stack-in-loop): the descriptor of an unranked buffer, and the
/// buffer of a vector transfer, take more stack in each round of a loop.
static void restoreStack(LoopLikeOpInterface loop) {
  Block &round = loop.getLoopRegions().back()->front();
  if (llvm::any_of(round.getTerminator()->getOperandTypes(),
                   llvm::IsaPred<UnrankedMemRefType>))
    return;
  ImplicitLocOpBuilder builder(loop.getLoc(), loop);
  Value top = LLVM::StackSaveOp::create(
      builder, builder.getType<LLVM::LLVMPointerType>());
  builder.setInsertionPoint(round.getTerminator());
  LLVM::StackRestoreOp::create(builder, top);
}

namespace {
struct CheckSizes : codegen::impl::CheckSizesPassBase<CheckSizes> {
  using Base::Base;

  void runOnOperation() override {
    SymbolTable symbols(getOperation());
    message = nullptr;
    SetVector<Operation *> loops;
    getOperation().walk([&](Operation *op) {
      if (auto alloc = dyn_cast<memref::AllocOp>(op))
        check(symbols, alloc.getResult(), alloc.getDynamicSizes());
      // The memory of a result, or of one thread of a kernel.
      else if (auto view = dyn_cast<memref::ViewOp>(op))
        check(symbols, view.getResult(), view.getSizes());
      else if (takesStack(op) && !op->getParentOfType<gpu::LaunchOp>())
        while ((op = op->getParentOfType<LoopLikeOpInterface>()))
          loops.insert(op);
    });
    for (Operation *loop : loops)
      restoreStack(cast<LoopLikeOpInterface>(loop));
  }

  void check(SymbolTable &symbols, TypedValue<MemRefType> buffer,
             ValueRange dynamicSizes);

  LLVM::GlobalOp message;
};
} // namespace

/// memref.alloc(%n, %n)  ->  if (%n * %n is too large) vmapFail;  memref.alloc
///
/// UPSTREAM(size-wraps): a buffer of 2^32 by 2^32 elements gets no bytes.
void CheckSizes::check(SymbolTable &symbols, TypedValue<MemRefType> buffer,
                       ValueRange dynamicSizes) {
  Operation *op = buffer.getDefiningOp();
  ImplicitLocOpBuilder builder(op->getLoc(), op);
  Value fits = buildIsCountable(
      builder, getFactors(builder, buffer.getType(), dynamicSizes));
  if (matchPattern(fits, m_One()))
    return fits.getDefiningOp()->erase();
  if (op->getParentOfType<gpu::LaunchOp>()) {
    cf::AssertOp::create(builder, fits, kOverflow);
    return;
  }

  if (!message)
    message = addString(symbols, op->getLoc(), "message.overflow", kOverflow);
  auto branch = scf::IfOp::create(builder, fits, /*withElseRegion=*/true);
  builder.setInsertionPointToStart(branch.elseBlock());
  Value status = LLVM::ConstantOp::create(builder, builder.getI32Type(),
                                          int64_t(VmapOutOfMemory));
  Value text = LLVM::AddressOfOp::create(builder, message);
  callRuntime(builder, symbols, "vmapFail", {status, text});
}
