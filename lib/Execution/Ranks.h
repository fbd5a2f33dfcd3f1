//===- Ranks.h - One call on all ranks of an MPI job ------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_RANKS_H
#define VMAP_LIB_EXECUTION_RANKS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"

namespace mlir::vmap {

/// Runs `call`, which may call one function that was compiled for MPI, on the
/// ranks of the MPI_Comm `communicator`. If it fails on any rank, all get a
/// CallError with the cause of the first.
llvm::Error callOnRanks(void *communicator, function_ref<llvm::Error()> call);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_RANKS_H
