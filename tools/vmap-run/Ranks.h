//===- Ranks.h - The processes that share a run -----------------*- C++ -*-===//

#ifndef VMAP_TOOLS_VMAP_RUN_RANKS_H
#define VMAP_TOOLS_VMAP_RUN_RANKS_H

#include "mlir/Support/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <vector>

namespace vmap::runtime::mpi {
struct Library;
} // namespace vmap::runtime::mpi

namespace mlir::vmap {

/// A run of indices along one axis.
struct Span {
  int64_t first, count;
};

/// The ranks of an MPI job or, unless it joins one, this process alone. All
/// ranks have to make the same calls. A failure of MPI itself ends the job.
class Ranks {
public:
  Ranks() = default;
  Ranks(const Ranks &) = delete;
  ~Ranks();

  llvm::Error joinJob();
  bool isJob() const { return api; }
  int getRank() const { return rank; }

  /// Returns this rank's part of `count` examples. The first ranks have one
  /// more than the others.
  Span getShare(int64_t count) const {
    return {rank * (count / size) + std::min<int64_t>(rank, count % size),
            count / size + (rank < count % size)};
  }

  /// Runs `step`, which may make one call of compiled code, and fails if it has
  /// on any rank. The first rank prints the cause.
  LogicalResult run(function_ref<llvm::Error()> step) const;

  /// Returns where the compiler's diagnostics go. Those of a later rank would
  /// repeat the first one's, and are held back.
  raw_ostream &getDiagnostics() const {
    return rank > 0 ? static_cast<raw_ostream &>(held) : llvm::errs();
  }

  /// Returns whether `result` is a success everywhere. A rank that has failed
  /// where the first has not prints its diagnostics.
  LogicalResult agree(LogicalResult result) const;

  /// Returns each rank's `value`.
  std::vector<int64_t> gather(int64_t value) const;

  /// Gives all ranks the first one's `text`.
  void broadcast(std::string &text) const;

private:
  const ::vmap::runtime::mpi::Library *api = nullptr;
  int rank = 0, size = 1;
  std::string heldText;
  mutable llvm::raw_string_ostream held{heldText};
};

} // namespace mlir::vmap

#endif // VMAP_TOOLS_VMAP_RUN_RANKS_H
