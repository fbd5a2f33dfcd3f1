//===- InstructionOrder.h - The order of vector instructions ----*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_INSTRUCTIONORDER_H
#define VMAP_LIB_EXECUTION_INSTRUCTIONORDER_H

#include "llvm/Pass.h"

namespace mlir::vmap {

/// Returns a pass to take the place of LLVM's machine scheduler.
llvm::Pass *createInstructionOrderPass();

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_INSTRUCTIONORDER_H
