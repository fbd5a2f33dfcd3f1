//===- Ranks.h - A batch that the ranks of an MPI job share -----*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_BATCHES_RANKS_H
#define VMAP_LIB_CODEGEN_BATCHES_RANKS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::vmap::codegen {

/// Rewrites a marked function to take one rank's run of the examples, in three
/// steps. Each of its collectives is then followed by a call of runtime/MPI.
class SharedBatch {
public:
  explicit SharedBatch(func::FuncOp function) : function(function) {}

  /// Makes the function's batch size dynamic, before its map is materialized.
  LogicalResult takeMarks();

  /// Makes the ops in that map speak of the whole batch.
  LogicalResult connectRanks();

  /// Takes the calls out of the maps, which a rank with no example would skip.
  LogicalResult splitMaps();

private:
  func::FuncOp function;
  /// The size of the whole batch, if the marks gave it.
  std::optional<int64_t> staticSize;
  /// Whether some argument tells how many examples a rank has.
  bool hasMappedArgument = false;
  Value wholeSize;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_BATCHES_RANKS_H
