//===- Threads.h - Loops and branches inside a kernel -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_GPU_THREADS_H
#define VMAP_LIB_CODEGEN_GPU_THREADS_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::vmap::codegen {

/// Replaces a parallel loop with a kernel that gives each iteration a thread.
/// Fails without harm if a thread cannot run one, or should not.
LogicalResult moveToThreads(LoopLikeOpInterface loop, SymbolTable &symbols);

/// Moves `op` into a kernel of one thread, and loads its results after that.
/// Fails without harm if a thread cannot run it, or if `op` holds ops that
/// deserve kernels of their own.
LogicalResult moveToOneThread(Operation *op, SymbolTable &symbols);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_GPU_THREADS_H
