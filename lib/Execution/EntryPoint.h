//===- EntryPoint.h - Wraps a function to take a VmapCall -------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_ENTRYPOINT_H
#define VMAP_LIB_EXECUTION_ENTRYPOINT_H

#include "Execution/Signature.h"

namespace llvm {
class Module;
} // namespace llvm

namespace mlir::vmap {

/// Returns the symbol of the entry point of a module's `index`-th public
/// function. Unlike the function's name, it is always a C identifier.
std::string getEntryPointName(unsigned index);

/// Adds that entry point, as runtime/Call.h describes it, to the translation of
/// what the CPU pipeline left.
void addEntryPoint(llvm::Module &module, const Signature &signature,
                   unsigned index);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_ENTRYPOINT_H
