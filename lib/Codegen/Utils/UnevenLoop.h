//===- UnevenLoop.h - A loop that examples leave one by one -----*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_UNEVENLOOP_H
#define VMAP_LIB_CODEGEN_UTILS_UNEVENLOOP_H

#include "Codegen/Utils/Refusal.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::vmap::codegen {

/// A loop in scalar code whose rounds differ between examples, and which an
/// example can leave and take up again in another lane.
struct UnevenLoop {
  /// Finds the longest one that lies directly in the loop over `examples`.
  /// Gives no cause if there is none at all.
  static FailureOr<UnevenLoop> find(scf::ForOp examples, Refusal &refusal);

  /// An scf.for or an scf.while.
  Operation *op;
  /// What it starts from. The counter of an scf.for comes first.
  SmallVector<Value> inits;
  /// The values from before it that it reads, and that an example has to take
  /// along.
  SmallVector<Value> kept;
  /// Those that are the same for all examples and cheap to compute again, with
  /// all that they are computed from.
  DenseSet<Value> repeatable;
  /// Roughly the instructions of one round.
  double work;
};

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_UNEVENLOOP_H
