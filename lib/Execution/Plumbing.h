//===- Plumbing.h - Code that only passes buffers along ---------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_PLUMBING_H
#define VMAP_LIB_EXECUTION_PLUMBING_H

#include "llvm/IR/Module.h"

namespace mlir::vmap {

/// Keeps LLVM from optimising the functions that handle a great many buffers
/// and hardly compute. They run once for much work, and its time on them would
/// grow with the square of the buffers.
void streamlinePlumbing(llvm::Module &module);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_PLUMBING_H
