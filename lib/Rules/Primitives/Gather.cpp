//===- Gather.cpp - Rules for the gather primitives -----------------------===//

#include "Rules/Families.h"
#include "Rules/Primitives/Capacity.h"
#include "VmapDialect/IR/GatherOps.h"

using namespace mlir;
using namespace mlir::vmap;

// With one operand mapped, the batch is one more axis of it and stays put:
//
//   vmap.gather [V,D], [N,B]          =>  vmap.gather [V,D], [N,B] -> [N,B,D]
//   vmap.gather [B,V,D], [N] axis 0   =>  vmap.gather [B,V,D], [N] axis 1
static LogicalResult batchGather(GatherOp op, Batcher &batcher) {
  Batched input = getBatched(op.getInput());
  Batched indices = getBatched(op.getIndices());
  if ((input.axis && indices.axis) || op.getBatchDims() || op.getBatchRank())
    return batchNatively(op, batcher);

  int64_t axis = normalizeAxis(op.getAxis(), getRank(op.getInput()));
  int64_t resultAxis = input.axis ? *input.axis : axis + *indices.axis;
  if (input.axis && *input.axis > axis)
    resultAxis += getRank(op.getIndices()) - 1;
  if (input.axis)
    axis = shiftAxis(axis, *input.axis);
  return batcher.replace(
      {GatherOp::create(batcher, input.value, indices.value, axis)},
      resultAxis);
}

void vmap::populateGatherRules(RewritePatternSet &patterns) {
  addRule(patterns, batchGather);
  addRule<GatherNdOp, GatherElementsOp, EmbeddingOp, OneHotOp,
          MaskedSelectGradOp, SearchSortedOp>(patterns, batchNatively);
  addRule(patterns, batchUpToCapacity<NonzeroOp>);
  addRule(patterns, batchUpToCapacity<UniqueConsecutiveOp>);
  addRule(patterns, batchUpToCapacity<UniqueOp>);
  addRule(patterns, batchUpToCapacity<MaskedSelectOp>);
}
