//===- WeighLanes.cpp - What scalar code would gain -----------------------===//

#include "Codegen/Schedule/WeighLanes.h"

#include "Analysis/Divergence.h"
#include "Analysis/Products.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

bool codegen::loopsOverNarrowRows(MapOp map) {
  double narrow = 0, other = 0;
  map.getRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    ArrayRef<int64_t> shape = findWidestShape(op);
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    double runs = cost::estimateRuns(op, map);
    double steps = structured
                       ? cost::estimateCount(structured.getStaticLoopRanges())
                       : cost::estimateCount(shape);
    bool isNarrow =
        runs > 1 && (shape.empty() || shape.back() < cost::kFullVectors);
    (isNarrow ? narrow : other) += runs * steps;
    return structured ? WalkResult::skip() : WalkResult::advance();
  });
  return cost::kNarrowRowPenalty * narrow > other;
}

bool codegen::hasLargeProduct(MapOp map) {
  double steps = 0;
  for (auto op : map.getBody()->getOps<linalg::LinalgOp>())
    if (matchProduct(op))
      steps += cost::estimateCount(op.getStaticLoopRanges());
  return steps >= cost::kMinTunedSteps &&
         steps / cost::kTypicalLanes * cost::kWorkPerSplitProduct >=
             estimateOpByOp(map);
}

/// Returns the elements that an iteration of `loop` reads or writes at a
/// stride.
static double countStridedAccesses(scf::ForOp loop) {
  double count = 0;
  loop.getRegion().walk([&](Operation *op) {
    // Lanes are neighbours in memory if the example is the last index.
    count += isa<tensor::ExtractOp, tensor::InsertOp>(op)
                 ? llvm::is_contained(op->getOperands().drop_back(),
                                      loop.getInductionVar())
                 : isa<memref::StoreOp>(op);
  });
  return count;
}

bool codegen::isFasterAlone(MapOp map, scf::ForOp loop) {
  double alone = 0, inLanes = 0;
  bool hasLoop = false;
  map.getRegion().walk([&](Operation *op) {
    hasLoop |= isa<LoopLikeOpInterface>(op);
    if (op->getNumOperands() > 0 && !op->getParentOfType<linalg::LinalgOp>())
      alone += cost::estimateRuns(op, map) *
               (isa<linalg::LinalgOp>(op)
                    ? INFINITY
                    : cost::estimateCount(findWidestShape(op)));
  });
  if (!hasLoop)
    return false;
  loop.getRegion().walk([&](Operation *op) {
    if (op->getNumOperands() > 0)
      inLanes += cost::estimateRuns(op, loop);
  });
  // A long example waits for its own results, and that takes longer than to
  // stage it. A processor overlaps short ones.
  if (alone <= cost::kMaxOverlappedOps)
    inLanes += cost::kOpsPerStagedElement * countStridedAccesses(loop);
  return inLanes * cost::kOpsPerVectorOp / cost::kTypicalLanes > alone;
}

bool codegen::paysForAccesses(scf::ForOp loop) {
  return cost::estimateRound(loop) >=
         cost::kOpsPerStridedAccess * countStridedAccesses(loop);
}

/// Returns the ops on the longest chain through the regions of `root`.
static double estimateLatency(Operation *root) {
  double longest = 0;
  for (Region &region : root->getRegions()) {
    DenseMap<Operation *, double> ends;
    for (Operation &op : region.getOps()) {
      double start = 0;
      for (Value operand : op.getOperands())
        start = std::max(start, ends.lookup(operand.getDefiningOp()));
      ends[&op] = start + cost::estimateOp(&op) +
                  cost::estimateRounds(&op) * estimateLatency(&op);
      longest = std::max(longest, ends[&op]);
    }
  }
  return longest;
}

double codegen::estimateParallelism(scf::ForOp loop) {
  return cost::estimateRound(loop) / std::max(estimateLatency(loop), 1.0);
}

double codegen::estimateInLanes(scf::ForOp loop) {
  return (cost::estimateRound(loop) +
          cost::kOpsPerStagedElement * countStridedAccesses(loop)) /
         cost::kTypicalLanes;
}

bool codegen::loopsOverWholeVectors(MapOp map, scf::ForOp loop) {
  // Lanes would also wait for each other.
  if (divergesBetterAlone(map) &&
      estimateAlone(map) < cost::kMinGainOfLanes * estimateInLanes(loop))
    return true;
  // Narrow rows get the benefit of the doubt.
  double margin = loopsOverNarrowRows(map) && !loopsElementwise(map)
                      ? 1 / cost::kSpillPenalty
                      : cost::kSpillPenalty;
  return estimateOpByOp(map) < margin * estimateInLanes(loop);
}

bool codegen::beatsOpByOp(MapOp map, scf::ForOp loop) {
  // The estimate leaves out the selects that a branch takes op by op.
  double margin = map.getOps<scf::IfOp>().empty() ? cost::kMinGainOfLanes : 1;
  return countStridedAccesses(loop) == 0 ||
         margin * estimateInLanes(loop) < estimateOpByOp(map);
}

bool codegen::gathersTooMuch(scf::ForOp loop) {
  DenseSet<Value> varying = findVaryingValues(loop);
  varying.erase(loop.getInductionVar());
  double count = 0;
  auto add = [&](Operation *op, ValueRange indices) {
    if (llvm::any_of(indices,
                     [&](Value index) { return varying.contains(index); }))
      count += cost::estimateRuns(op, loop);
  };
  loop.walk([&](memref::LoadOp load) { add(load, load.getIndices()); });
  loop.walk([&](memref::StoreOp store) { add(store, store.getIndices()); });
  return count * cost::kOpsPerGatheredLane > cost::estimateRound(loop);
}
