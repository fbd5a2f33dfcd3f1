//===- Passes.h - The steps of the pipelines --------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_PASSES_H
#define VMAP_LIB_CODEGEN_PASSES_H

#include "VmapDialect/IR/Dialect.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::vmap::codegen {

/// Ends the name of each function that the user defines, which could otherwise
/// clash with one from the C library, such as `tanh`.
inline constexpr llvm::StringLiteral kDefinitionSuffix = ".impl";

/// Starts the name of each function of the runtime.
inline constexpr llvm::StringLiteral kRuntimePrefix = "vmap";

#define GEN_PASS_DECL
#include "Codegen/Passes.h.inc"

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_PASSES_H
