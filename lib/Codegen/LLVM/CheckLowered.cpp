//===- CheckLowered.cpp - Ops that have found no lowering -----------------===//

#include "Codegen/Passes.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_CHECKLOWEREDPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static void report(Operation *op) {
  InFlightDiagnostic error = op->emitOpError("has no lowering to LLVM");
  if (op->getNumOperands() + op->getNumResults() > 0)
    error << " with the type "
          << FunctionType::get(op->getContext(), op->getOperandTypes(),
                               op->getResultTypes());
}

namespace {
struct CheckLowered : codegen::impl::CheckLoweredPassBase<CheckLowered> {
  using Base::Base;

  void runOnOperation() override {
    // One of each kind is enough, since an op may have been copied many times.
    llvm::MapVector<OperationName, Operation *> left;
    getOperation().walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (isa<ModuleOp>(op) ||
          isa_and_present<LLVM::LLVMDialect>(op->getDialect()))
        return WalkResult::advance();
      left.try_emplace(op->getName(), op);
      return WalkResult::skip();
    });
    for (auto [name, op] : left)
      // Casts stay around any op that does, and are then not the cause.
      if (left.size() == 1 || !isa<UnrealizedConversionCastOp>(op))
        report(op);
    if (!left.empty())
      signalPassFailure();
  }
};
} // namespace
