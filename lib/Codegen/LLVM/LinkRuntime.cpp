//===- LinkRuntime.cpp - Connect LLVM functions to the runtime ------------===//

#include "Codegen/Passes.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_LINKRUNTIMEPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap::codegen;

namespace {
struct LinkRuntime : vmap::codegen::impl::LinkRuntimePassBase<LinkRuntime> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    Builder builder(module);
    SymbolTableCollection symbolTables;
    SymbolUserMap users(symbolTables, module);
    auto rename = [&](LLVM::LLVMFuncOp function, StringRef name) {
      users.replaceAllUsesWith(function, builder.getStringAttr(name));
      function.setSymName(name);
    };

    for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
      StringRef name = function.getName();
      if (name == "_mlir_memref_to_llvm_alloc") {
        rename(function, cuda ? "vmapCudaAllocate" : "vmapAllocate");
        function.setResultAttr(0, LLVM::LLVMDialect::getNoAliasAttrName(),
                               builder.getUnitAttr());
      } else if (name == "_mlir_memref_to_llvm_free") {
        rename(function, cuda ? "vmapCudaFree" : "vmapFree");
      } else if (name == "vmapAllocateResult" && cuda) {
        rename(function, "vmapCudaAllocateResult");
      }
      if (function.isExternal())
        continue;

      // LLVM stops at 256 bits unless it is asked for more.
      function.setPassthroughAttr(builder.getArrayAttr(
          {builder.getStrArrayAttr({"prefer-vector-width", "512"}),
           builder.getStrArrayAttr({"min-legal-vector-width", "512"})}));
      if (name.starts_with("_mlir_ciface_") &&
          name.consume_back(kDefinitionSuffix))
        rename(function, name);
      else
        function.setLinkage(LLVM::Linkage::Internal);
    }

    dropFlagsOfCasts(module);
  }
};
} // namespace
