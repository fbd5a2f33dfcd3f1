//===- Link.h - Makes a library or an object --------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_COMPILE_LINK_H
#define VMAP_TOOLS_VMAP_COMPILE_LINK_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::vmap {

struct Toolchain {
  /// The name or path of a C compiler with GCC's flags.
  std::string compiler;
  /// The folder with the runtime's archive and Buffers.h.
  std::string resources;
};

enum class Format { SharedLibrary, Object, Archive };

/// Returns the bytes of a file that holds `objects`, the C code `source` and
/// the runtime, and exports only what `source` does. `name` is that of an
/// archive's member.
llvm::Expected<std::string>
link(const Toolchain &toolchain, Format format, StringRef name,
     ArrayRef<std::unique_ptr<llvm::MemoryBuffer>> objects, StringRef source);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_COMPILE_LINK_H
