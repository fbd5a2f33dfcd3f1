//===- PlanChunks.cpp - How many examples go together ---------------------===//

#include "Codegen/Schedule/PlanChunks.h"

#include "Analysis/MappedAnalysis.h"
#include "Analysis/Products.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/FormulaBuilder.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/IR/Schedule.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

double codegen::estimateBytes(Value value) {
  return cost::estimateElements(value) *
         getLaneBits(getElementTypeOrSelf(value)) / 8;
}

namespace {
/// What one example of a map costs.
struct Workload {
  explicit Workload(MapOp map);

  /// Returns how many examples pay for reading the weights.
  double countToPayForWeights() const {
    return cost::kUsesPerWeight * numWeights / work;
  }
  int64_t chooseChunkSize(const Target &target) const {
    double bytes = target.cacheBytes;
    if (numWeights == 0 && workInLoops > work)
      bytes /= cost::kSecondPerFirstCache;
    return std::clamp<double>(
        std::max(bytes / (cost::kLiveValues * largestBytes),
                 std::round(countToPayForWeights())),
        1, cost::kMaxChunkSize);
  }

  /// The largest mapped value, and the elements of products' shared operands.
  double largestBytes = 4, numWeights = 0;
  /// The largest such value that cannot fuse into what uses it.
  double storedBytes = 0;
  /// In steps of a product: each op once, and the further rounds of loops.
  double work = 1, workInLoops = 0;
};
} // namespace

/// An argument that only one op goes over, once, need not stay in the cache.
static bool isReadAgain(Value argument) {
  auto goesOverAgain = [](Operation *user) {
    return isa_and_present<VmapDialect>(user->getDialect()) &&
           !isProduct(user) && !isa<BatchReduceOp, YieldOp>(user);
  };
  return llvm::count_if(argument.getUsers(), llvm::IsaPred<linalg::LinalgOp>) >
             1 ||
         llvm::any_of(argument.getUsers(), goesOverAgain);
}

static bool mayFuse(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return op->hasTrait<OpTrait::Elementwise>() ||
           isa<BatchReduceOp, tensor::CollapseShapeOp, tensor::ExpandShapeOp>(
               op);
  return cost::estimateCount(structured.getStaticLoopRanges()) ==
         cost::estimateElements(op->getResult(0));
}

Workload::Workload(MapOp map) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  for (Value argument : map.getBody()->getArguments())
    if (analysis.isMapped(argument) && isReadAgain(argument))
      largestBytes = std::max(largestBytes, estimateBytes(argument));
  map.getRegion().walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (analysis.isMapped(result)) {
        largestBytes = std::max(largestBytes, estimateBytes(result));
        if (!mayFuse(op))
          storedBytes = std::max(storedBytes, estimateBytes(result));
      }
    if (!analysis.touchesMappedValue(op))
      return;
    auto addWork = [&](double steps) {
      work += steps;
      workInLoops += steps * (cost::estimateRuns(op, map) - 1);
    };
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured) {
      // These fuse with a neighbour, and add little to it.
      if (op->hasTrait<OpTrait::Elementwise>() || isa<BatchReduceOp>(op))
        addWork(cost::estimateElements(op->getOperand(0)));
      return;
    }
    bool isProduct = matchProduct(structured).has_value();
    addWork(cost::estimateCount(structured.getStaticLoopRanges()) *
            (isProduct ? 1 : cost::kProductStepsPerStep));
    for (Value input : structured.getDpsInputs())
      if (isProduct && !analysis.isMapped(input))
        numWeights +=
            cost::estimateElements(input) *
            (isStackableType(input.getType()) ? 1 : cost::kSparseWeight);
  });
}

bool codegen::loopsBetterAlone(MapOp map) {
  // A batch can fill the vectors that short rows leave empty. If dynamic ones
  // turn out long, a chunk is one example anyway.
  double onShortRows = 0, otherwise = 0, outsideLoops = 0;
  map.getRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    SmallVector<int64_t> shape;
    if (structured)
      shape = structured.getStaticLoopRanges();
    else if (op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() > 0)
      llvm::append_range(shape, getExampleShape(op->getResult(0).getType()));
    double runs = cost::estimateRuns(op, map);
    double steps = cost::estimateCount(shape);
    bool isShort = steps > 1 &&
                   llvm::all_of(shape,
                                [](int64_t extent) {
                                  return ShapedType::isDynamic(extent) ||
                                         extent < cost::kFullVectors;
                                }) &&
                   (ShapedType::isDynamic(shape.back()) ||
                    shape.back() % cost::kTypicalLanes != 0);
    if (runs <= 1)
      outsideLoops += runs * steps;
    else if (isShort)
      onShortRows += runs * steps;
    else
      otherwise += runs * steps;
    return structured ? WalkResult::skip() : WalkResult::advance();
  });
  return otherwise > outsideLoops + cost::kNarrowRowPenalty * onShortRows &&
         !loopsElementwise(map) && Workload(map).numWeights == 0;
}

bool codegen::streamsBetterAlone(MapOp map) {
  auto mayGainFromBatch = [](Operation *op) {
    return WalkResult(failure(isProduct(op) ||
                              isa<BatchReduceOp, CallOpInterface, KernelCallOp,
                                  LoopLikeOpInterface, MapOp>(op)));
  };
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  return llvm::any_of(map.getBody()->getArguments(),
                      [&](Value argument) {
                        return analysis.isMapped(argument) &&
                               isReadAgain(argument);
                      }) &&
         !map.getRegion().walk(mayGainFromBatch).wasInterrupted() &&
         findOpenValues(map).empty() &&
         estimateAlone(map) <= cost::kGainOfOverlap * estimateOpByOp(map);
}

bool codegen::hasLargeInnerMap(MapOp map) {
  return map.getRegion()
      .walk<WalkOrder::PreOrder>([](MapOp inner) {
        double bytes = cost::estimateCount(inner.getStaticBatchSize()) *
                       Workload(inner).largestBytes;
        return bytes > cost::kMaxInnerMapBytes ? WalkResult::interrupt()
                                               : WalkResult::skip();
      })
      .wasInterrupted();
}

OpFoldResult codegen::buildChunkSize(ImplicitLocOpBuilder &builder, MapOp map,
                                     int64_t size) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  // One value of each type stands for the others.
  llvm::MapVector<Type, Value> open, openWeights;
  double expected = 1, fixed = 1;
  bool isStored = false;
  auto add = [&](Value value) {
    expected = std::max(expected, estimateBytes(value));
    if (isOpen(value))
      open.try_emplace(value.getType(), value);
    else
      fixed = std::max(fixed, estimateBytes(value));
  };
  for (Value argument : map.getBody()->getArguments())
    if (analysis.isMapped(argument) && isReadAgain(argument))
      add(argument);
  map.getRegion().walk([&](Operation *op) {
    for (Value result : op->getResults()) {
      if (!analysis.isMapped(result))
        continue;
      add(result);
      isStored |= !mayFuse(op);
    }
    if (isProduct(op) && analysis.touchesMappedValue(op))
      for (Value factor : op->getOperands().take_front(2))
        if (!analysis.isMapped(factor) && isOpen(factor))
          openWeights.try_emplace(factor.getType(), factor);
  });
  if (open.empty() || size == 1)
    return builder.getIndexAttr(size);

  FormulaBuilder b(builder.getLoc(), builder);
  Scalar largest = b.constant(fixed, b.getF64Type());
  for (Value value : llvm::make_second_range(open))
    largest = max(largest, buildElements(b, map, value) *
                               (getLaneBits(getElementTypeOrSelf(value)) / 8));
  Scalar inSameBytes = size * expected / largest;
  Scalar fitting =
      min(inSameBytes, std::max<double>(size, cost::kMaxChunkSize));
  // Weights that grow with the examples need as many of them as before.
  for (Value weights : llvm::make_second_range(openWeights)) {
    Scalar needed = inSameBytes * buildElements(b, map, weights) /
                    std::max(1.0, cost::estimateElements(weights));
    fitting =
        max(fitting, min(needed, std::min<double>(size, cost::kUsesPerWeight)));
  }
  // As in planChunks, a few examples share the pass over a partial result.
  if (hasSharedResult(map))
    fitting = max(fitting,
                  min(cost::kMaxGroupedBytes / largest,
                      std::min<double>(
                          size, isStored ? cost::kExamplesPerAddition
                                         : cost::kExamplesPerFusedAddition)));
  return max(fitting, 1).to(b.getIndexType()).getValue();
}

ScheduleAttr codegen::planChunks(const PlanRequest &request,
                                 StrategyKind kind) {
  MapOp map = request.map;
  Workload workload(map);
  // Chunks of one example have static shapes, which can order its own sums in
  // another way. Any other size is dynamic in the code.
  int64_t size = workload.chooseChunkSize(cost::getTargetForSums());
  if (size > 1 && !sumsFloats(map))
    size = std::max<int64_t>(workload.chooseChunkSize(request.target), 2);

  double ops =
      kind == StrategyKind::Examples ? estimateAlone(map) : estimateOpByOp(map);
  int64_t blocks = 0, grain = 0;
  if (hasSharedResult(map)) {
    double elements = 0, bytes = 0;
    for (auto [position, result] : llvm::enumerate(map.getResults())) {
      if (map.getOutAxis(position))
        continue;
      elements += cost::estimateElements(result);
      bytes += estimateBytes(result);
    }
    // A chunk ends with a pass over the partial result.
    // Terms that are never stored leave room for more examples.
    if (2 * bytes >= workload.largestBytes) {
      double fitting = cost::getTargetForSums().cacheBytes /
                       (cost::kLiveValues * workload.storedBytes + 1);
      size = std::max<double>(
          size, std::min(std::clamp(fitting, cost::kExamplesPerAddition,
                                    cost::kExamplesPerFusedAddition),
                         cost::kMaxGroupedBytes / workload.largestBytes));
    }
    blocks = llvm::bit_floor<uint64_t>(std::clamp<double>(
        cost::kMaxPartialBytes / bytes, cost::kMinBlocks, cost::kMaxBlocks));
    grain = std::clamp<double>(
        std::max({cost::kStepsPerPartialElement * elements / workload.work,
                  cost::kMinOpsPerBlock / std::max(ops, 1.0),
                  workload.countToPayForWeights()}),
        1, cost::kMaxChunkSize);
  } else if (int64_t least = countWorthAThread(map, ops); least > 1) {
    grain = least;
  }

  if (ScheduleAttr wanted = request.wanted) {
    size = wanted.getSize() ? wanted.getSize() : size;
    blocks = wanted.getBlocks() ? wanted.getBlocks() : blocks;
    grain = wanted.getGrain() ? wanted.getGrain() : grain;
  }
  return ScheduleAttr::get(map.getContext(), kind, size, blocks, grain);
}
