//===- PlaceResults.cpp - Results in the caller's memory ------------------===//
//
//   %y = memref.alloc();  return %y
//     ->  %y = memref.view (llvm.call @vmapAllocateResult(0, SIZE));  return %y
//
//===----------------------------------------------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/RuntimeCalls.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::vmap::codegen {
#define GEN_PASS_DEF_PLACERESULTSPASS
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace {
struct PlaceResults : codegen::impl::PlaceResultsPassBase<PlaceResults> {
  void runOnOperation() override {
    SymbolTableCollection tables;
    SymbolUserMap users(tables, getOperation());
    for (auto function : getOperation().getOps<func::FuncOp>())
      if (function.isPublic() && function.getBody().hasOneBlock() &&
          users.useEmpty(function))
        for (OpOperand &result : function.front().back().getOpOperands())
          place(result, tables.getSymbolTable(getOperation()));
  }

  static void place(OpOperand &result, SymbolTable &symbols) {
    SmallVector<memref::AllocOp> allocs;
    findAllocations(result, allocs);
    for (memref::AllocOp alloc : allocs) {
      ImplicitLocOpBuilder builder(alloc.getLoc(), alloc);
      Value position =
          buildI64(builder, builder.getIndexAttr(result.getOperandNumber()));
      Value size =
          buildByteSize(builder, alloc.getType(), alloc.getDynamicSizes());
      Value address = callRuntime(builder, symbols, "vmapAllocateResult",
                                  {position, buildI64(builder, size)},
                                  builder.getType<LLVM::LLVMPointerType>())
                          .getResult();
      alloc.replaceAllUsesWith(buildView(builder, address, alloc.getType(),
                                         alloc.getDynamicSizes()));
      alloc.erase();
    }
  }
};
} // namespace
