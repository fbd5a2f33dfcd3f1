//===- Arguments.h - One rank's share of the arguments ----------*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_RUN_ARGUMENTS_H
#define VMAP_TOOLS_VMAP_RUN_ARGUMENTS_H

#include "Execution/Signature.h"
#include "Ranks.h"

namespace mlir::vmap {

/// Reads a file for each argument. Of a mapped one, it touches only this rank's
/// examples.
llvm::Expected<Arrays> readArguments(const Signature &signature,
                                     ArrayRef<std::string> paths,
                                     const Ranks &ranks);

/// Draws the arguments, which are the same for any number of ranks. Dynamic
/// axes have `extent`, and ragged examples up to twice as many rows.
llvm::Expected<Arrays> drawArguments(const Signature &signature, uint64_t seed,
                                     int64_t extent, const Ranks &ranks);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_RUN_ARGUMENTS_H
