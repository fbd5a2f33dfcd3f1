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
  SmallVector<int64_t> stagedInputs, stagedResults;
  /// How many examples read their staged inputs together.
  int64_t width = 1;
};

/// Builds the loop that `plan` gives for `map`, has `inspect` approve of it and
/// erases it. Returns the scratch memory of an example, in bytes.
FailureOr<int64_t>
tryScalarLoop(MapOp map, const ScalarLoopPlan &plan, Refusal &refusal,
              function_ref<LogicalResult(scf::ForOp)> inspect = {});

/// Replaces a simple map of at most `capacity` examples, whose primitives have
/// been lowered. The iterations of the loop are independent, except that they
/// carry the elements of the batch reductions. A failure leaves invalid IR.
FailureOr<scf::ForOp> replaceWithScalarLoop(MapOp map,
                                            const ScalarLoopPlan &plan,
                                            int64_t capacity, Refusal &refusal);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCALARIZE_SCALARLOOP_H
