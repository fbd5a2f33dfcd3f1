//===- ScalarLoop.h - A small map as a loop of scalar code ------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARLOOP_H
#define VMAP_LIB_CODEGEN_SCALARLOOP_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

struct ScalarLoopSummary {
  /// The width of the widest float.
  int64_t laneBits = 32;
  /// Whether an example has a loop of its own, and one that ends when it will.
  bool hasLoop = false, mayDiverge = false;
  /// The most values that such a loop carries.
  size_t numCarries = 0;
};

/// Returns nothing if the simple map `map`, whose primitives have been lowered,
/// cannot run as scalar code or would not gain from it.
std::optional<ScalarLoopSummary> summarizeAsScalarLoop(MapOp map);

/// Replaces any other with a loop whose iterations are independent, except that
/// they carry the elements of the batch reductions.
scf::ForOp replaceWithScalarLoop(RewriterBase &rewriter, MapOp map);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARLOOP_H
