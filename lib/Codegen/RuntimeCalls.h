//===- RuntimeCalls.h - Building calls of the runtime and the C library -*- C++
//-*-===//

#ifndef VMAP_LIB_CODEGEN_RUNTIMECALLS_H
#define VMAP_LIB_CODEGEN_RUNTIMECALLS_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::vmap::codegen {

/// Declares the C function `name` in the module of `symbols`, unless it is
/// there. A null `result` is void. Returns null if the module gives the name
/// another meaning; --vmap-cpu-prepare rules that out for the runtime's names.
LLVM::LLVMFuncOp declareFunction(SymbolTable &symbols, StringRef name,
                                 Type result, TypeRange arguments);

/// Calls the function `name` of Runtime.h, which returns nothing.
LLVM::CallOp callRuntime(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
                         StringRef name, ValueRange arguments);

/// Stores `fields` in a struct on the stack and returns its address. Their
/// types must be those of the LLVM dialect.
Value buildStruct(ImplicitLocOpBuilder &builder, ValueRange fields);

/// Returns the first block of the function around `op`. What is allocated on
/// the stack there is allocated once, however often `op` runs.
Block *getEntryBlock(Operation *op);

Value buildI64(ImplicitLocOpBuilder &builder, OpFoldResult index);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_RUNTIMECALLS_H
