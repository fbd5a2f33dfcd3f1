//===- RuntimeCalls.h - Building calls of C functions -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_RUNTIMECALLS_H
#define VMAP_LIB_CODEGEN_UTILS_RUNTIMECALLS_H

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/SymbolTable.h"

namespace mlir::vmap::codegen {

/// Declares the C function `name` in the module of `symbols`, unless it is
/// there. A null `result` is void. Returns null if the module gives the name
/// another meaning; --vmap-codegen-prepare rules that out for the runtime's
/// names.
LLVM::LLVMFuncOp declareFunction(SymbolTable &symbols, StringRef name,
                                 Type result, TypeRange arguments);

/// Calls the function `name` of the runtime. A null `result` is void.
LLVM::CallOp callRuntime(ImplicitLocOpBuilder &builder, SymbolTable &symbols,
                         StringRef name, ValueRange arguments,
                         Type result = {});

/// Stores `fields` in a struct on the stack and returns its address. Their
/// types must be those of the LLVM dialect.
Value buildStruct(ImplicitLocOpBuilder &builder, ValueRange fields);

/// Returns the first block of the function around `op`. What is allocated on
/// the stack there is allocated once, however often `op` runs.
Block *getEntryBlock(Operation *op);

/// Returns `value` as `type`, where one of the two is the LLVM dialect's form
/// of the other.
Value buildCast(ImplicitLocOpBuilder &builder, Value value, Type type);

/// Returns the address of a new variable on the stack.
Value buildVariable(ImplicitLocOpBuilder &builder, Type type);

/// Adds a private constant with the bytes of `text` and a null.
LLVM::GlobalOp addString(SymbolTable &symbols, Location loc, const Twine &name,
                         StringRef text);

/// Returns the message of `assertion`, after its place in the source.
std::string getLocatedMessage(cf::AssertOp assertion);

/// UPSTREAM(flags-on-casts): those of arith stay, and LLVM's tools reject them.
void dropFlagsOfCasts(Operation *root);

Value buildI64(ImplicitLocOpBuilder &builder, OpFoldResult index);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_RUNTIMECALLS_H
