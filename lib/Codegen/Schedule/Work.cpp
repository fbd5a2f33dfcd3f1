//===- Work.cpp - How long an example takes -------------------------------===//

#include "Codegen/Schedule/Work.h"

#include "Analysis/Products.h"
#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Pieces.h"
#include "VmapDialect/IR/ConvolutionOps.h"
#include "VmapDialect/IR/LinearOps.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

ArrayRef<int64_t> codegen::findWidestShape(Operation *op) {
  ValueRange read;
  if (isa<tensor::InsertSliceOp>(op))
    read = op->getOperands().take_front();
  else if (isa<linalg::LinalgOp, tensor::ConcatOp, BatchReduceOp>(op) ||
           op->hasTrait<OpTrait::Elementwise>())
    read = op->getOperands();
  ArrayRef<int64_t> widest;
  for (Type type : read.getTypes())
    if (cost::estimateCount(getExampleShape(type)) >
        cost::estimateCount(widest))
      widest = getExampleShape(type);
  return widest;
}

/// Returns whether `op` sees the batch as one long row.
static bool isFlat(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return op->hasTrait<OpTrait::Elementwise>();
  SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
  return !structured.hasIndexSemantics() &&
         llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
           return !isa<TensorType>(operand.get().getType()) ||
                  maps[operand.getOperandNumber()].isIdentity();
         });
}

static bool isFlatLoop(Operation *op) {
  auto goesByElement = [](Operation &op) {
    return isFlat(&op) || op.getNumOperands() == 0 ||
           isa<scf::YieldOp, tensor::DimOp, tensor::EmptyOp>(op);
  };
  auto isRow = [](Value value) { return cost::estimateElements(value) > 1; };
  auto loop = dyn_cast<scf::ForOp>(op);
  return loop && llvm::any_of(loop.getResults(), isRow) &&
         loop.getStaticTripCount() &&
         llvm::all_of(*loop.getBody(), goesByElement);
}

bool codegen::loopsElementwise(MapOp map) {
  return !map.getRegion()
              .walk([](LoopLikeOpInterface loop) {
                return WalkResult(success(isFlatLoop(loop)));
              })
              .wasInterrupted();
}

/// Several results that depend on each other, as those of an argmax do, take
/// their terms in order.
static bool reducesInOrder(linalg::LinalgOp op) {
  return op.getNumReductionLoops() > 0 && op->getNumResults() > 1;
}

/// Returns the ops on vectors that batching `op` costs for one example.
static double estimateBatched(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  SmallVector<int64_t> shape(findWidestShape(op));
  double work = cost::estimateOp(op), perRow = cost::kOpsPerRow;
  if (op->getNumResults() == 0)
    return 0;
  if (structured) {
    shape = structured.getStaticLoopRanges();
    work = cost::estimateRound(op);
    op->walk([&](tensor::ExtractOp) {
      work += cost::kTypicalLanes * cost::kOpsPerGatheredLane;
    });
    // Lanes go along the longer of the result's rows and the reduction.
    ArrayRef<int64_t> result = getExampleShape(op->getResult(0).getType());
    if (structured.getNumReductionLoops() > 0 && !result.empty() &&
        result.back() >= cost::kTypicalLanes)
      return cost::estimateCount(shape) * work / cost::kTypicalLanes;
    // The lanes gather such terms from the examples.
    if (reducesInOrder(structured))
      return cost::estimateCount(shape) *
             (work / cost::kTypicalLanes + cost::kOpsPerGatheredLane);
    if (structured.getNumReductionLoops() > 0)
      perRow = cost::kOpsPerRowReduction;
  } else if (op->getNumRegions() > 0 ||
             isa<tensor::FromElementsOp, tensor::InsertOp>(op)) {
    shape = llvm::to_vector(getExampleShape(op->getResult(0).getType()));
    work = 1;
  } else if (isa<tensor::ExtractOp>(op)) {
    return cost::kOpsPerGatheredLane;
  } else if (isa<KernelCallOp>(op)) {
    // At least. A kernel that has more to do finds threads by itself.
    return cost::estimateElements(op->getOperand(0)) * cost::kTypicalFunction;
  }
  double count = cost::estimateCount(shape);
  if (isFlat(op) || isFlatLoop(op) || count <= 1)
    return count * work / cost::kTypicalLanes;
  double row = cost::estimateCount(shape.back());
  double vectors = std::ceil(row / cost::kTypicalLanes);
  if (vectors * cost::kTypicalLanes != row)
    perRow += cost::kOpsPerRowRemainder;
  // A sum over the batch stays in registers from one row to the next. Part of
  // a vector takes as long as two.
  if (isa<BatchReduceOp>(op))
    return count / row * (row < cost::kTypicalLanes ? 2 : vectors) *
           cost::kOpsPerSummedVector;
  double alongRows = count / row * (vectors * work + perRow);
  // The lanes of a reduction can also go across its rows, a load for each.
  return structured && structured.getNumReductionLoops() > 0
             ? std::min(alongRows, count * (work / cost::kTypicalLanes + 1))
             : alongRows;
}

/// Adds up `estimate` over one pass through the regions of `root`. A structured
/// op answers for its own body.
static double sumOverBody(Operation *root,
                          function_ref<double(Operation *)> estimate) {
  double ops = 0;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op != root)
      ops += cost::estimateRuns(op, root) * estimate(op);
    return isa<linalg::LinalgOp>(op) ? WalkResult::skip()
                                     : WalkResult::advance();
  });
  return ops;
}

double codegen::estimateOpByOp(Operation *root) {
  return cost::estimateRounds(root) * sumOverBody(root, estimateBatched);
}

/// Returns the ops that `op` takes on one example, without its regions. On
/// average, the last vector is half empty.
static double estimateByItself(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    // With one element in each result, there is nothing to do meanwhile.
    if (reducesInOrder(structured) && structured.getNumParallelLoops() == 0)
      return cost::estimateCount(structured.getStaticLoopRanges()) *
             cost::estimateRound(op) * cost::kOpsPerChainedOp;
    return estimateBatched(op) + cost::estimateRound(op) / 2;
  }
  if (findWidestShape(op).empty() && !isa<KernelCallOp>(op))
    return cost::estimateOp(op);
  return estimateBatched(op) + cost::estimateOp(op) / 2;
}

double codegen::estimateAlone(MapOp map) {
  return sumOverBody(map, estimateByItself);
}

bool codegen::isProduct(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  return structured ? matchProduct(structured).has_value()
                    : isa<ConvOp, ConvTransposeOp, DenseOp, MatmulOp>(op);
}

double codegen::countSharedWeights(Operation *root,
                                   const MappedAnalysis &analysis) {
  double count = 0;
  root->walk([&](Operation *op) {
    if (isProduct(op) && analysis.touchesMappedValue(op))
      for (Value factor : op->getOperands().take_front(2))
        count += analysis.isMapped(factor) ? 0 : cost::estimateElements(factor);
  });
  return count;
}

/// Returns the ops on vectors that choosing between two of `value` takes.
static double estimateSelect(Value value) {
  double count = cost::estimateElements(value);
  return count / cost::kTypicalLanes * cost::kOpsPerSelect +
         (count > 1 ? cost::kOpsPerRow + cost::kOpsPerRowRemainder : 0);
}

bool codegen::divergesBetterAlone(MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  auto diverges = [&](Operation *op) {
    return isControlFlow(op) && analysis.hasMappedControl(op);
  };
  double alone = 0, batched = 0;
  bool mayDiverge = false;
  map.getRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A batch runs every region of a branch, and waits for its slowest example.
    double own = cost::estimateRuns(op, map), all = own;
    for (Operation *outer = op->getParentOp(); outer != map;
         outer = outer->getParentOp()) {
      if (diverges(outer) && isa<LoopLikeOpInterface>(outer))
        all *= cost::kWaitingPenalty;
      else if (diverges(outer))
        own /= outer->getNumRegions();
    }
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (diverges(op)) {
      mayDiverge = true;
      alone += own * cost::kOpsPerMisprediction;
      double numSelects = isa<LoopLikeOpInterface>(op)
                              ? cost::estimateRounds(op)
                              : op->getNumRegions() - 1;
      for (Value result : op->getResults())
        batched += all * numSelects * estimateSelect(result);
    } else if (double ops = estimateBatched(op); ops > 0) {
      // On average, the last vector of an example is half empty.
      alone += own * (ops + (structured ? cost::estimateRound(op)
                                        : cost::estimateOp(op)) /
                                2);
      bool sharesWeights = structured && countSharedWeights(op, analysis) > 0;
      batched += all * ops / (sharesWeights ? cost::kGainOfSharedWeights : 1);
    }
    return structured ? WalkResult::skip() : WalkResult::advance();
  });
  return mayDiverge && alone < batched;
}

int64_t codegen::countWorthAThread(MapOp map, double ops) {
  auto isBounded = [](Operation *op) {
    // The count of examples shrinks with such a bound, at run time.
    if (auto loop = dyn_cast<scf::ForOp>(op);
        loop && loop.getUpperBound().getDefiningOp<tensor::DimOp>())
      return true;
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      return loop.getStaticTripCount().has_value();
    return !isa<CallOpInterface, MapOp>(op);
  };
  if (map.getRegion()
          .walk(
              [&](Operation *op) { return WalkResult(success(isBounded(op))); })
          .wasInterrupted())
    return 1;
  return std::max(cost::kMinOpsPerThread / std::max(ops, 1.0), 1.0);
}

Scalar codegen::buildElements(FormulaBuilder &b, MapOp map, Value value) {
  Scalar elements = b.constant(1, b.getF64Type());
  for (OpFoldResult extent : buildTracedSizes(b, map, value))
    elements = extent ? elements * b.wrap(extent).to(b.getF64Type())
                      : elements * cost::kTypicalExtent;
  return elements;
}

/// Calls `visit` on the arguments of `map`, and on all that it computes.
static void forEachValue(MapOp map, function_ref<void(Value)> visit) {
  llvm::for_each(map.getBody()->getArguments(), visit);
  map.getRegion().walk(
      [&](Operation *op) { llvm::for_each(op->getResults(), visit); });
}

bool codegen::isOpen(Value value) {
  return ShapedType::isDynamicShape(getExampleShape(value.getType()));
}

SmallVector<Value> codegen::findOpenValues(MapOp map) {
  SmallVector<Value> open;
  DenseSet<Type> types;
  forEachValue(map, [&](Value value) {
    if (isOpen(value) && types.insert(value.getType()).second)
      open.push_back(value);
  });
  return open;
}

OpFoldResult codegen::buildScaledCount(ImplicitLocOpBuilder &builder, MapOp map,
                                       int64_t count) {
  SmallVector<Value> open = findOpenValues(map);
  if (open.empty() || count == 1)
    return builder.getIndexAttr(count);

  // The work on values of a static shape does not shrink.
  double largest = 1, largestFixed = 0;
  forEachValue(map, [&](Value value) {
    double elements = cost::estimateElements(value);
    largest = std::max(largest, elements);
    largestFixed = std::max(largestFixed, isOpen(value) ? 0 : elements);
  });
  FormulaBuilder b(builder.getLoc(), builder);
  Scalar growth =
      b.constant(std::max(largestFixed / largest, cost::kLeastShareOfWork),
                 b.getF64Type());
  for (Value value : open)
    growth = max(growth, buildElements(b, map, value) /
                             std::max(1.0, cost::estimateElements(value)));
  return max(double(count) / growth, 1).to(b.getIndexType()).getValue();
}
