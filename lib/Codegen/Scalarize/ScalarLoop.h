//===- ScalarLoop.h - A small map as a loop of scalar code ------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCALARIZE_SCALARLOOP_H
#define VMAP_LIB_CODEGEN_SCALARIZE_SCALARLOOP_H

#include "Codegen/Scalarize/Scalarize.h"
#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap::codegen {

struct ScalarLoopPlan {
  Scalarizer::Limits limits;
  /// The positions of the inputs and results that pass through scratch memory,
  /// so that lanes need not gather and scatter them.
  DenseSet<unsigned> stagedInputs, stagedResults;
  int64_t scratchBytesPerExample = 0;
  /// The width of the widest float.
  int64_t laneBits = 32;
  /// Whether an example has a loop of its own, and one that ends when it will.
  bool hasLoop = false, mayDiverge = false;
  /// The most values that such a loop carries.
  size_t numCarries = 0;
};

/// Builds the loop that `plan` gives for `map`, shows it to `inspect` and
/// erases it. Returns the scratch memory of an example, in bytes.
FailureOr<int64_t> tryScalarLoop(MapOp map, const ScalarLoopPlan &plan,
                                 function_ref<void(scf::ForOp)> inspect = {});

/// Replaces a map of at most `capacity` examples, for which `plan` has been
/// tried. The iterations of the loop are independent, except that they carry
/// the elements of the batch reductions.
scf::ForOp replaceWithScalarLoop(RewriterBase &rewriter, MapOp map,
                                 const ScalarLoopPlan &plan, int64_t capacity);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARIZE_SCALARLOOP_H
