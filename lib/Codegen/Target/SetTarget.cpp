//===- SetTarget.cpp - Which machine a module is for ----------------------===//
//
// The first step of a pipeline records the target, for the others to read. As
// the last step, it tells LLVM too, whichever tool then compiles the functions:
//
//   llvm.func @f()  ->  llvm.func @f() attributes {
//                           target_cpu = "znver4", target_features = ...}
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Target/Target.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "llvm/TargetParser/Triple.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_SETTARGETPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct SetTarget : codegen::impl::SetTargetPassBase<SetTarget> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<DLTIDialect, LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (failed(recordTarget(module, cpu, chip)))
      return signalPassFailure();

    Target target = Target::of(module);
    Builder builder(module);
    module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                    builder.getStringAttr(target.triple));
    module->setAttr(
        LLVM::LLVMDialect::getDataLayoutAttrName(),
        builder.getStringAttr(llvm::Triple(target.triple).computeDataLayout()));
    for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
      if (function.isExternal())
        continue;
      function.setTargetCpu(target.cpu);
      function.setTargetFeaturesAttr(
          LLVM::TargetFeaturesAttr::get(&getContext(), target.features));
    }
  }
};
} // namespace
