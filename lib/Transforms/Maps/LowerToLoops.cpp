//===- LowerToLoops.cpp - A map as a loop over its examples ---------------===//

#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

/// Joins a unit batch axis to a neighbour among the `rank` axes of an example.
/// A rank-reducing slice would be ambiguous next to other unit extents.
static SmallVector<ReassociationIndices> groupWithBatchAxis(int64_t rank,
                                                            int64_t axis) {
  SmallVector<ReassociationIndices> groups(rank);
  if (rank > 0)
    for (int64_t batched : llvm::seq(rank + 1))
      groups[std::min(batched - (batched > axis), rank - 1)].push_back(batched);
  return groups;
}

static Value buildExample(OpBuilder &builder, Location loc, Value batched,
                          int64_t axis, OpFoldResult index, Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor)
    return tensor::ExtractOp::create(
        builder, loc, batched,
        getValueOrCreateConstantIndexOp(builder, loc, index));
  Value slice = buildBatchSlice(builder, loc, batched, axis, index,
                                builder.getIndexAttr(1));
  return tensor::CollapseShapeOp::create(
      builder, loc, type, slice, groupWithBatchAxis(tensor.getRank(), axis));
}

static Value addUnitAxis(OpBuilder &builder, Location loc, Value example,
                         int64_t axis) {
  auto type = dyn_cast<RankedTensorType>(example.getType());
  if (!type)
    return example;
  SmallVector<OpFoldResult> sizes = buildSizes(builder, loc, example);
  sizes.insert(sizes.begin() + axis, builder.getIndexAttr(1));
  return tensor::ExpandShapeOp::create(
      builder, loc, getBatchedType(type, axis, 1), example,
      groupWithBatchAxis(type.getRank(), axis), sizes);
}

void vmap::lowerSimpleMap(RewriterBase &rewriter, MapOp map) {
  Location loc = map.getLoc();
  auto runExample = [&](OpFoldResult index, OpFoldResult) {
    IRMapping mapping;
    for (auto [position, input, argument] :
         llvm::enumerate(map.getInputs(), map.getBody()->getArguments())) {
      BatchAxis axis = map.getInAxis(position);
      mapping.map(argument, axis && !argument.use_empty()
                                ? buildExample(rewriter, loc, input, *axis,
                                               index, argument.getType())
                                : input);
    }
    for (Operation &op : map.getBody()->without_terminator()) {
      auto reduce = dyn_cast<BatchReduceOp>(op);
      if (reduce && getOwningMap(reduce) == map)
        mapping.map(reduce, mapping.lookupOrDefault(Value(reduce.getInput())));
      else
        rewriter.clone(op, mapping);
    }

    SmallVector<Value> results;
    for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
      Value result = mapping.lookupOrDefault(value);
      BatchAxis axis = map.getOutAxis(position);
      results.push_back(axis ? addUnitAxis(rewriter, loc, result, *axis)
                             : result);
    }
    return results;
  };
  replaceWithPieces(rewriter, map, rewriter.getIndexAttr(1), runExample);
}

/// Returns whether the examples of `map` have anything to do with each other.
static bool joinsExamples(MapOp map) {
  if (hasSharedResult(map))
    return true;
  return map
      .walk([&](BatchReduceOp reduce) {
        return WalkResult(failure(getOwningMap(reduce) == map));
      })
      .wasInterrupted();
}

LogicalResult vmap::lowerMapToLoops(RewriterBase &rewriter, MapOp map) {
  if (!joinsExamples(map)) {
    buildCheckedBatchSize(rewriter, map);
    resolveBatchQueries(rewriter, map);
    lowerSimpleMap(rewriter, map);
    return success();
  }
  FailureOr<SmallVector<MapOp>> stages = splitAtReductions(
      rewriter, map, [](Location loc) { return emitError(loc); });
  if (failed(stages))
    return failure();
  for (MapOp stage : *stages)
    lowerSimpleMap(rewriter, stage);
  return success();
}
