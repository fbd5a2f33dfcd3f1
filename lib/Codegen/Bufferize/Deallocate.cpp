//===- Deallocate.cpp - Freeing what is not freed by hand -----------------===//
//
// Upstream's ownership-based deallocation, kept away from the buffers that have
// a memref.dealloc already, as the growing arrays of a sparse tensor do.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_DEALLOCATEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::bufferization;

static constexpr StringLiteral kManual =
    BufferizationDialect::kManualDeallocation;

/// Marks `deallocs` and all that they may free. That cannot be done earlier,
/// since folding a size into an allocation drops its mark.
static void markManual(ModuleOp module, ArrayRef<memref::DeallocOp> deallocs) {
  BufferViewFlowAnalysis views(module);
  auto unit = UnitAttr::get(module.getContext());
  for (memref::DeallocOp dealloc : deallocs) {
    dealloc->setAttr(kManual, unit);
    for (Value alias : views.resolveReverse(dealloc.getMemref()))
      if (auto alloc = alias.getDefiningOp<memref::AllocOp>())
        alloc->setAttr(kManual, unit);
  }
}

/// dealloc (%manual) if (%owned)  ->  dealloc (%manual) if (%false)
///
/// A loop carries a flag of ownership with each buffer, and no fold sees that
/// it stays false. Each round would then allocate lists of addresses to
/// compare.
static void disownManual(ModuleOp module) {
  BufferViewFlowAnalysis views(module);
  auto isManual = [&](Value buffer) {
    return llvm::all_of(views.resolveReverse(buffer), [&](Value alias) {
      auto alloc = alias.getDefiningOp<memref::AllocOp>();
      return alloc ? alloc->hasAttr(kManual)
                   : !views.mayBeTerminalBuffer(alias);
    });
  };
  module.walk([&](DeallocOp op) {
    OpBuilder builder(op);
    for (auto [buffer, isOwned] :
         llvm::zip_equal(op.getMemrefs(), op.getConditionsMutable()))
      if (isManual(buffer))
        isOwned.set(arith::ConstantOp::create(builder, op.getLoc(),
                                              builder.getBoolAttr(false)));
  });
}

namespace {
struct Deallocate : vmap::codegen::impl::DeallocatePassBase<Deallocate> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<memref::DeallocOp> deallocs;
    module.walk([&](memref::DeallocOp op) { deallocs.push_back(op); });
    if (!deallocs.empty())
      markManual(module, deallocs);

    OpPassManager pm(ModuleOp::getOperationName());
    pm.addPass(createOwnershipBasedBufferDeallocationPass());
    if (failed(runPipeline(pm, module)))
      return signalPassFailure();
    if (!deallocs.empty())
      disownManual(module);
  }
};
} // namespace
