//===- LowerToLoops.cpp - A map as a loop over its examples ---------------===//

#include "Analysis/Collectives.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::vmap;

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

LogicalResult vmap::lowerMapToLoops(RewriterBase &rewriter, MapOp map) {
  if (!hasSharedResult(map) && findCollectives(map).empty()) {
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
