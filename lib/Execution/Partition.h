//===- Partition.h - Cuts a module into several -----------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_PARTITION_H
#define VMAP_LIB_EXECUTION_PARTITION_H

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Module.h"

namespace mlir::vmap {

using Bitcode = llvm::SmallString<0>;

/// Moves functions out of `module`, unless it is small, into others that link
/// with it. The longest function and all variables stay. The cuts depend on the
/// module alone, so that every machine writes the same library.
///
/// llvm::SplitModule would not weigh the functions, and would copy the weights
/// of a model.
std::vector<Bitcode> partition(llvm::Module &module);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_PARTITION_H
