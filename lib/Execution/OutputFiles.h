//===- OutputFiles.h - Writes several files, or none ------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_OUTPUTFILES_H
#define VMAP_LIB_EXECUTION_OUTPUTFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace mlir::vmap {

struct OutputFile {
  std::string path;
  std::function<void(raw_ostream &)> write;
  bool isExecutable = false;
};

/// Writes each file beside its path, and renames them only when all are
/// complete. What cannot be renamed onto, such as a pipe or "-" for standard
/// output, is written in place just before that.
llvm::Error writeFiles(ArrayRef<OutputFile> files);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_OUTPUTFILES_H
