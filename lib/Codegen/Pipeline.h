//===- Pipeline.h - The steps that every target takes -----------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_PIPELINE_H
#define VMAP_LIB_CODEGEN_PIPELINE_H

#include "Codegen/Passes.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::vmap::codegen {

/// Leaves our dialect, and the upstream ops that the other steps get right.
void addFrontEnd(OpPassManager &pm, bool fpContract,
                 const LowerBatchesPassOptions &batches);

/// Leaves no map but those that are to be batched whole.
void addScheduling(OpPassManager &pm, bool explain, StringRef prefer);

/// Leaves upstream ops on tensors and, with `callKernels`, calls of the
/// runtime.
void addBatching(OpPassManager &pm, bool loops, bool callKernels);

/// Leaves fewer structured ops, with the products for the tuned kernel marked.
void addFusion(OpPassManager &pm, bool explain);

/// Leaves upstream ops on buffers, each of which is freed or returned.
void addBufferization(OpPassManager &pm, bool optimize);

/// Takes loops of loads, stores and arithmetic to ops that LLVM has.
void addScalarLowering(OpPassManager &pm);

/// Takes those to the LLVM dialect. With `cuda`, buffers are on the device.
void addHostLowering(OpPassManager &pm, bool cuda);

void registerSteps();

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_PIPELINE_H
