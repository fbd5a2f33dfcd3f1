//===- Results.h - Files of all ranks' results ------------------*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_RUN_RESULTS_H
#define VMAP_TOOLS_VMAP_RUN_RESULTS_H

#include "Execution/Signature.h"
#include "Ranks.h"

namespace mlir::vmap {

/// Writes a file for each result, or none. Each rank writes its own examples,
/// and the first also what they share. Prints the cause of a failure.
LogicalResult writeResults(const Signature &signature, Arrays &results,
                           ArrayRef<std::string> paths, const Ranks &ranks);

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_RUN_RESULTS_H
