//===- OutputFiles.h - Writes several files, or none ------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_OUTPUTFILES_H
#define VMAP_TOOLS_COMMON_OUTPUTFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

#include <functional>

namespace mlir::vmap {

struct OutputFile {
  std::string path;
  std::function<void(raw_ostream &)> write;
  /// A process may have it mapped, so it loses its hard links rather than
  /// change under that process.
  bool isExecutable = false;
  /// A file of createDraft that has the contents already, in place of `write`.
  std::string draft = {};
};

/// Creates an empty file in which several processes can put `output` together,
/// and returns its absolute path. The caller removes it in the end.
llvm::Expected<std::string> createDraft(StringRef output);

/// Writes each file beside its path, and renames them only when all are
/// complete. Symbolic links are followed, and a file that exists keeps its
/// permissions, its owner and its hard links; where a rename cannot keep them,
/// it is overwritten once there is room. A stream is written just before that.
llvm::Error writeFiles(ArrayRef<OutputFile> files);

/// Returns whether `path` is a pipe, a device, an open descriptor such as
/// /dev/stdout, or "-" for standard output.
bool isStream(StringRef path);

/// Refuses, before any work is done, an output that has no folder or that is
/// the file `source` under any name.
llvm::Error checkOutput(StringRef output, StringRef source);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_OUTPUTFILES_H
