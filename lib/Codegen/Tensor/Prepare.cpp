//===- Prepare.cpp - The last step on tensors -----------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Scalarize/Scratch.h"
#include "VmapDialect/IR/Dialect.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_PREPAREPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;
using bufferization::BufferizationDialect;

static void setCallingConvention(func::FuncOp function) {
  Builder builder(function);
  function->setAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName(),
                    builder.getUnitAttr());
  for (BlockArgument argument : function.getArguments())
    if (isa<TensorType>(argument.getType()))
      function.setArgAttr(argument.getArgNumber(),
                          BufferizationDialect::kWritableAttrName,
                          builder.getBoolAttr(false));
}

static void prepareFunctions(ModuleOp module) {
  SymbolTableCollection symbolTables;
  SymbolUserMap users(symbolTables, module);
  for (auto function : module.getOps<func::FuncOp>()) {
    function->removeAttr(vmap::VmapDialect::BatchedByAttrHelper::getNameStr());
    if (function.isDeclaration())
      continue;
    if (function.isPublic())
      setCallingConvention(function);
    else
      function->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
    auto name = StringAttr::get(module.getContext(),
                                function.getName() + kDefinitionSuffix);
    users.replaceAllUsesWith(function, name);
    function.setSymNameAttr(name);
  }
}

/// Makes `target` hold the ops of `source`, and nothing else.
static void takeRegion(RewriterBase &rewriter, Region &target, Region &source) {
  rewriter.eraseBlock(&target.front());
  rewriter.inlineRegionBefore(source, target, target.end());
}

/// scf.index_switch %i case 2 {A} default {B}  ->  scf.if %i == 2 {A} else {B}
///
/// Bufferization can write into a constant that a switch yields.
static void lowerSwitch(RewriterBase &rewriter, scf::IndexSwitchOp op) {
  Location loc = op.getLoc();
  Region &rest = op.getDefaultRegion();
  for (auto [value, region] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    rewriter.setInsertionPoint(op);
    Value isTaken = arith::CmpIOp::create(
        rewriter, loc, arith::CmpIPredicate::eq, op.getArg(),
        arith::ConstantIndexOp::create(rewriter, loc, value));
    auto branch = scf::IfOp::create(rewriter, loc, op.getResultTypes(), isTaken,
                                    /*withElseRegion=*/true);
    takeRegion(rewriter, branch.getThenRegion(), region);
    takeRegion(rewriter, branch.getElseRegion(), rest);
    rewriter.createBlock(&rest);
    Operation *yield = scf::YieldOp::create(rewriter, loc, branch.getResults());
    rewriter.moveOpBefore(branch, yield);
  }
  Operation *yield = rest.front().getTerminator();
  rewriter.inlineBlockBefore(&rest.front(), op);
  rewriter.replaceOp(op, yield->getOperands());
  rewriter.eraseOp(yield);
}

static LogicalResult decompose(RewriterBase &rewriter, linalg::SoftmaxOp op) {
  FailureOr<SmallVector<Value>> results = op.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  rewriter.replaceOp(op, *results);
  return success();
}

static LogicalResult prepareOp(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  return llvm::TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](linalg::SoftmaxOp softmax) {
        return success(softmax.hasPureTensorSemantics() &&
                       succeeded(decompose(rewriter, softmax)));
      })
      .Case([&](linalg::PackOp pack) -> LogicalResult {
        return linalg::lowerPack(rewriter, pack,
                                 /*lowerPadLikeWithInsertSlice=*/false);
      })
      .Case([&](linalg::UnPackOp unpack) -> LogicalResult {
        return linalg::lowerUnPack(rewriter, unpack,
                                   /*lowerUnpadLikeWithExtractSlice=*/false);
      })
      .Case([&](scf::IndexSwitchOp branch) {
        lowerSwitch(rewriter, branch);
        return success();
      })
      .Case<memref::AllocOp, memref::DeallocOp>([&](Operation *manual) {
        // What the user does not free, vmapRun does.
        if (!manual->hasAttr(kScratchAttrName))
          manual->setAttr(BufferizationDialect::kManualDeallocation,
                          rewriter.getUnitAttr());
        return success();
      })
      .Default([](Operation *) { return success(); });
}

namespace {
struct Prepare : vmap::codegen::impl::PreparePassBase<Prepare> {
  void runOnOperation() override {
    prepareFunctions(getOperation());

    IRRewriter rewriter(&getContext());
    WalkResult result = getOperation().walk([&](Operation *op) -> WalkResult {
      if (failed(prepareOp(rewriter, op)))
        return op->emitOpError("in this form has no lowering to loops");
      return WalkResult::advance();
    });
    if (result.wasInterrupted())
      signalPassFailure();
  }
};
} // namespace
