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
#include "llvm/ADT/EquivalenceClasses.h"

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

/// Puts each operand of `op` in one class with the memory that it may be part
/// of, where null stands for all that the function did not allocate. Fails if
/// that cannot be told.
static LogicalResult findOrigins(DeallocOp op,
                                 const BufferViewFlowAnalysis &views,
                                 llvm::EquivalenceClasses<Value> &classes) {
  for (Value buffer : llvm::concat<Value>(op.getMemrefs(), op.getRetained())) {
    classes.insert(buffer);
    for (Value origin : views.resolveReverse(buffer)) {
      if (!views.mayBeTerminalBuffer(origin))
        continue;
      Operation *maker = origin.getDefiningOp();
      if (isa_and_present<memref::AllocOp, CloneOp>(maker))
        classes.unionSets(buffer, origin);
      else if (maker
                   ? isa<memref::GetGlobalOp>(maker)
                   : isa<func::FuncOp>(origin.getParentBlock()->getParentOp()))
        classes.unionSets(buffer, Value());
      else
        return failure();
    }
  }
  return success();
}

/// dealloc (%a, %b, %view_of_b)  ->  dealloc (%a);  dealloc (%b, %view_of_b)
///
/// A block frees all its buffers with one op, and upstream's simplification
/// would take cubic time to tell them apart.
static void splitByOrigin(DeallocOp op, const BufferViewFlowAnalysis &views) {
  llvm::EquivalenceClasses<Value> classes;
  if (op.getMemrefs().size() < 2 || failed(findOrigins(op, views, classes)))
    return;
  struct Group {
    SmallVector<Value> buffers, conditions, retained, results;
  };
  llvm::MapVector<Value, Group> groups;
  for (auto [buffer, isOwned] :
       llvm::zip_equal(op.getMemrefs(), op.getConditions())) {
    Group &group = groups[classes.getLeaderValue(buffer)];
    group.buffers.push_back(buffer);
    group.conditions.push_back(isOwned);
  }
  for (auto [buffer, result] :
       llvm::zip_equal(op.getRetained(), op.getResults())) {
    Group &group = groups[classes.getLeaderValue(buffer)];
    group.retained.push_back(buffer);
    group.results.push_back(result);
  }
  IRRewriter rewriter(op);
  for (const Group &group : llvm::make_second_range(groups)) {
    auto part = DeallocOp::create(rewriter, op.getLoc(), group.buffers,
                                  group.conditions, group.retained);
    rewriter.replaceAllUsesWith(group.results, part.getResults());
  }
  op.erase();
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
    BufferViewFlowAnalysis views(module);
    module.walk([&](DeallocOp op) { splitByOrigin(op, views); });
  }
};
} // namespace
