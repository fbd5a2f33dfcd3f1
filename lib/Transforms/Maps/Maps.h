//===- Maps.h - Rewrites of whole maps --------------------------*- C++ -*-===//
//
// The steps that --vmap, --vmap-to-loops and the code generator have in common.
// None of them uses a batching rule.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_MAPS_H
#define VMAP_LIB_TRANSFORMS_MAPS_MAPS_H

#include "Analysis/BatchOps.h"
#include "IR/BatchTypes.h"
#include "VmapDialect/IR/MapOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace mlir::vmap {

/// Turns every marked function and marked primitive into a `vmap.map`, and
/// inlines each call through which a map reaches an op that speaks of its
/// batch. Callers of a marked function get a per-example copy.
LogicalResult materializeMaps(ModuleOp module);

/// Reports a map under `root` that is past a limit on rank, depth or size.
LogicalResult checkLimits(Operation *root);

/// Materializes, checks and chunks the maps of `module`. None is then ragged,
/// or has an exchange but all_gather and own_row.
LogicalResult prepareMaps(ModuleOp module);

/// Moves the body of one marked function into a `vmap.map`.
LogicalResult materializeMap(func::FuncOp function);

/// Returns what `marks` make of `exampleType`, or reports at `function` why
/// they do not fit it.
FailureOr<FunctionType> getBatchedSignature(func::FuncOp function,
                                            FunctionType exampleType,
                                            const BatchMarks &marks);

/// Reports what has no meaning under the law: a mapped result declared `none`,
/// a result whose size differs between examples, a batch reduction that only
/// some examples reach, and a mapped write to shared memory.
LogicalResult checkMap(MapOp map);

/// Returns whether some result of `map` has the out axis `none`.
inline bool hasSharedResult(MapOp map) {
  return llvm::any_of(llvm::seq(map.getNumResults()), [&](unsigned position) {
    return !map.getOutAxis(position);
  });
}

/// Builds the batch size in front of `map`, with an assertion for each mapped
/// operand whose extent the types do not prove equal. The result is an
/// attribute exactly if `map.getStaticBatchSize()` is static.
OpFoldResult buildCheckedBatchSize(RewriterBase &rewriter, MapOp map);

/// Likewise, but unchecked and at the builder's insertion point.
OpFoldResult buildBatchSize(OpBuilder &builder, MapOp map);

/// Replaces the axis_size ops of `map` with the batch size, and its axis_index
/// ops with a new mapped operand.
void resolveBatchQueries(RewriterBase &rewriter, MapOp map);

/// Makes sure that an empty batch does not run shared work that could trap or
/// hang. `map` may move into an `scf.if`, or be replaced if it is statically
/// empty. Returns the maps that are left to expand, which need no such guard.
SmallVector<MapOp> guardEmptyBatch(RewriterBase &rewriter, MapOp map);

/// Replaces `map`, which has passed checkMap, with shared code and *simple*
/// maps, and returns those. The examples of a simple map can run in any number
/// of pieces: it has no axis_index or axis_size, its batch size needs no check,
/// its `none` results are exactly its batch reductions, nothing else uses
/// those, and none is a mean or a 16-bit sum. Fails without harm, and reports
/// to `emitError`, if there is no such form.
FailureOr<SmallVector<MapOp>>
splitAtReductions(RewriterBase &rewriter, MapOp map,
                  function_ref<InFlightDiagnostic(Location)> emitError);

/// Builds a copy of the simple map `map` that runs `count` examples from
/// `offset` on. Pieces.h has what is needed to put the results together.
MapOp buildChunk(OpBuilder &builder, MapOp map, OpFoldResult offset,
                 OpFoldResult count);

/// Replaces the simple map `map` with a loop over chunks of `size` examples.
void replaceWithChunks(RewriterBase &rewriter, MapOp map, OpFoldResult size);

/// Replaces `map`, which has passed checkMap, with loops over its examples.
/// Maps nested in it must be gone already.
LogicalResult lowerMapToLoops(RewriterBase &rewriter, MapOp map);

/// Replaces the simple map `map` with one loop over its examples.
void lowerSimpleMap(RewriterBase &rewriter, MapOp map);

/// Replaces each map under `root` that has a `chunk_size` or `memory_limit`
/// with a loop over maps that have neither. A map with side effects only loses
/// the attribute.
LogicalResult chunkMaps(Operation *root);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_MAPS_H
