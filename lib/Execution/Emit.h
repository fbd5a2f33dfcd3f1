//===- Emit.h - From LLVM IR to machine code --------------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_EMIT_H
#define VMAP_LIB_EXECUTION_EMIT_H

#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Target/TargetMachine.h"

namespace mlir::vmap {

using Objects = std::vector<std::unique_ptr<llvm::MemoryBuffer>>;

/// Returns objects to be linked together, which several threads have written.
/// `module` is of no use afterwards.
Objects emitObjects(llvm::Module &module, llvm::TargetMachine &machine);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_EMIT_H
