//===- WeighLanes.cpp - What scalar code would gain -----------------------===//

#include "Codegen/Schedule/WeighLanes.h"

#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the shape of the largest tensor that `op` goes through.
static ArrayRef<int64_t> findWidestShape(Operation *op) {
  ValueRange read;
  if (isa<tensor::InsertSliceOp>(op))
    read = op->getOperands().take_front();
  else if (isa<linalg::LinalgOp, tensor::ConcatOp>(op) ||
           op->hasTrait<OpTrait::Elementwise>())
    read = op->getOperands();
  ArrayRef<int64_t> widest;
  for (Type type : read.getTypes())
    if (cost::estimateCount(getExampleShape(type)) >
        cost::estimateCount(widest))
      widest = getExampleShape(type);
  return widest;
}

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

bool codegen::isFasterAlone(MapOp map, scf::ForOp loop) {
  double alone = 0, inLanes = 0;
  map.getRegion().walk([&](Operation *op) {
    if (op->getNumOperands() > 0 && !op->getParentOfType<linalg::LinalgOp>())
      alone += cost::estimateRuns(op, map) *
               (isa<linalg::LinalgOp>(op)
                    ? INFINITY
                    : cost::estimateCount(findWidestShape(op)));
  });
  loop.getRegion().walk([&](Operation *op) {
    if (op->getNumOperands() > 0)
      inLanes += cost::estimateRuns(op, loop);
  });
  return inLanes * cost::kOpsPerVectorOp / cost::kTypicalLanes > alone;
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

bool codegen::paysForAccesses(scf::ForOp loop) {
  return cost::estimateRound(loop) >=
         cost::kOpsPerStridedAccess * countStridedAccesses(loop);
}

/// Returns the ops on vectors that batching `op` costs for one example.
static double estimateBatched(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  SmallVector<int64_t> shape(findWidestShape(op));
  double work = cost::estimateOp(op), perRow = cost::kOpsPerRow;
  // Such an op sees the batch as one long row.
  bool isFlat = op->hasTrait<OpTrait::Elementwise>();
  if (op->getNumResults() == 0)
    return 0;
  if (structured) {
    shape = structured.getStaticLoopRanges();
    work = cost::estimateRound(op);
    SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
    isFlat = !structured.hasIndexSemantics() &&
             llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
               return !isa<TensorType>(operand.get().getType()) ||
                      maps[operand.getOperandNumber()].isIdentity();
             });
    op->walk([&](tensor::ExtractOp) {
      work += cost::kTypicalLanes * cost::kOpsPerGatheredLane;
    });
    // Lanes go along the longer of the result's rows and the reduction.
    ArrayRef<int64_t> result = getExampleShape(op->getResult(0).getType());
    if (structured.getNumReductionLoops() > 0 && !result.empty() &&
        result.back() >= cost::kTypicalLanes)
      return cost::estimateCount(shape) * work / cost::kTypicalLanes;
    if (structured.getNumReductionLoops() > 0)
      perRow = cost::kOpsPerRowReduction;
  } else if (op->getNumRegions() > 0 ||
             isa<tensor::FromElementsOp, tensor::InsertOp>(op)) {
    shape = llvm::to_vector(getExampleShape(op->getResult(0).getType()));
    work = 1;
  } else if (isa<tensor::ExtractOp>(op)) {
    return cost::kOpsPerGatheredLane;
  }
  double count = cost::estimateCount(shape);
  if (isFlat || count <= 1)
    return count * work / cost::kTypicalLanes;
  double row = cost::estimateCount(shape.back());
  double vectors = std::ceil(row / cost::kTypicalLanes);
  if (vectors * cost::kTypicalLanes != row)
    perRow += cost::kOpsPerRowRemainder;
  return count / row * (vectors * work + perRow);
}

bool codegen::beatsOpByOp(MapOp map, scf::ForOp loop) {
  double accesses = countStridedAccesses(loop), batched = 0;
  map.getRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    batched += cost::estimateRuns(op, map) * estimateBatched(op);
    return isa<linalg::LinalgOp>(op) ? WalkResult::skip()
                                     : WalkResult::advance();
  });
  return accesses == 0 ||
         cost::estimateRound(loop) + cost::kOpsPerStagedElement * accesses <
             batched * cost::kTypicalLanes;
}
