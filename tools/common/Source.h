//===- Source.h - Reads a file of MLIR --------------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_SOURCE_H
#define VMAP_TOOLS_COMMON_SOURCE_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::vmap {

/// Reads text or bytecode from `path`, or from standard input if that is "-".
/// Refuses, by name, the encodings that MLIR's parser only stumbles over.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> readSource(StringRef path);

/// For a source that has failed: prints a note on what to do, if it has the
/// looks of a framework's own dialect, of an older MLIR or of pasted text.
void suggestConversion(StringRef source);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_SOURCE_H
