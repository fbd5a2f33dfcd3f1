//===- Work.h - How long an example takes -----------------------*- C++ -*-===//
//
// Each `map` that is estimated is simple, with its primitives lowered.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_WORK_H
#define VMAP_LIB_CODEGEN_SCHEDULE_WORK_H

#include "Analysis/MappedAnalysis.h"
#include "IR/FormulaBuilder.h"
#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap::codegen {

/// Returns the shape of the largest tensor that `op` goes through.
ArrayRef<int64_t> findWidestShape(Operation *op);

/// Returns the ops on vectors that batching `root`, a map or a loop in one,
/// takes for each example.
double estimateOpByOp(Operation *root);

/// Returns the ops that one example of `map` takes in the plain loop.
double estimateAlone(MapOp map);

/// Returns whether `op`, lowered or not, is a matrix product or a convolution.
bool isProduct(Operation *op);

/// Returns the elements of the shared operands of the products in `root`.
double countSharedWeights(Operation *root, const MappedAnalysis &analysis);

/// Returns whether each loop of `map`, if it has any, updates a tensor element
/// by element. A batch then fills the vectors however short its rows are.
bool loopsElementwise(MapOp map);

/// Returns whether the branches and the rounds that an example can skip
/// outweigh what it gains from a batch.
bool divergesBetterAlone(MapOp map);

/// Returns how many examples of `ops` each are worth a thread. That is 1 if a
/// loop or a call in `map` may take any time.
int64_t countWorthAThread(MapOp map, double ops);

/// Returns whether one example of `value` has a dynamic extent.
bool isOpen(Value value);

/// Returns such values of `map`. One of each type stands for the others.
SmallVector<Value> findOpenValues(MapOp map);

/// Builds how many examples of `map` take as long as `count` of those that the
/// estimates assumed, now that their dynamic extents are known.
OpFoldResult buildScaledCount(ImplicitLocOpBuilder &builder, MapOp map,
                              int64_t count);

/// Builds in front of `map` how many elements `value` has, as an f64. An extent
/// that only an example can tell stays a guess.
Scalar buildElements(FormulaBuilder &b, MapOp map, Value value);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_WORK_H
