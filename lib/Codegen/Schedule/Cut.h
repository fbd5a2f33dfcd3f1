//===- Cut.h - A body cut in front of one op --------------------*- C++ -*-===//
//
// Each `op` stands directly in the body of a simple map.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_CUT_H
#define VMAP_LIB_CODEGEN_SCHEDULE_CUT_H

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Utils/Refusal.h"

namespace mlir::vmap::codegen {

/// Returns the values of each example that are there before `op`, and are used
/// from there on. Fails unless a batch of each can be stored.
FailureOr<SetVector<Value>>
findLiveValues(Operation *op, const MappedAnalysis &analysis, Refusal &refusal);

/// Checks that a batch of `value` can be stored, and its examples moved.
LogicalResult checkCanBeSetAside(Value value, Refusal &refusal);

/// Checks that each result of `map` belongs to one example, so that these can
/// run in any company.
LogicalResult checkHasNoReduction(MapOp map, Refusal &refusal);

/// Builds room for `count` of `example`, on `axis`.
Value buildEmptyBatch(ImplicitLocOpBuilder &builder, Value example,
                      int64_t axis, OpFoldResult count);

/// Returns `target`, with example `from` of `source` as its example `to`.
Value copyExample(ImplicitLocOpBuilder &builder, int64_t axis, Value source,
                  Value from, Value target, Value to);

/// Builds a map of the ops in front of `op`, which stacks `results`.
MapOp buildMapBefore(ImplicitLocOpBuilder &builder, Operation *op,
                     ValueRange results);

/// Moves the examples' work in front of `op` to a map of its own, and returns
/// that if there is any. Neither map has a schedule. findLiveValues has to
/// succeed.
MapOp cutBefore(Operation *op);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_CUT_H
