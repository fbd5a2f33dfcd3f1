//===- Tool.h - What every tool does alike ----------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_TOOL_H
#define VMAP_TOOLS_COMMON_TOOL_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

/// The `main` of each tool. The Python package has all three in one library, so
/// a tool registers its flags only once it runs.
extern "C" {
int vmapCompileMain(int argc, char **argv);
int vmapOptMain(int argc, char **argv);
int vmapRunMain(int argc, char **argv);
}

namespace mlir::vmap {

/// Sets the text of --version, and registers upstream's passes and ours so that
/// flags can name them. Call it after InitLLVM, and before MLIR's own flags are
/// registered.
void initializeTool();

/// Prints `error` as "error: ...", if it is one.
LogicalResult report(llvm::Error error);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_TOOL_H
