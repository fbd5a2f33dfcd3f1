//===- Link.h - Makes a shared library --------------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_COMPILE_LINK_H
#define VMAP_TOOLS_VMAP_COMPILE_LINK_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::vmap {

struct Toolchain {
  /// The name or path of a C compiler with GCC's flags.
  std::string compiler;
  /// The folder with the runtime's archive and Buffers.h.
  std::string resources;
};

/// Returns the bytes of a shared library that holds `object`, the C code
/// `source` and the runtime.
llvm::Expected<std::string> linkLibrary(const Toolchain &toolchain,
                                        StringRef object, StringRef source);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_COMPILE_LINK_H
