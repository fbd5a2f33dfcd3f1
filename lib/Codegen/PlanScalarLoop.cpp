//===- PlanScalarLoop.cpp - Whether a map should be scalar code -----------===//
//
// A plan is judged by building its loop, and reading that.
//
//===----------------------------------------------------------------------===//

#include "Codegen/PlanScalarLoop.h"

#include "Codegen/Divergence.h"
#include "Codegen/Fuse.h"
#include "Codegen/Host.h"
#include "IR/BatchTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Scratch memory for a vector of examples should not be far beyond the caches.
static constexpr int64_t kMaxLargeElements = 1 << 14;
static constexpr int64_t kMaxScratchBytes = 256 << 10;

static bool hasLoop(MapOp map) {
  return map.walk([](LoopLikeOpInterface) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

static bool computesLargeTensor(MapOp map, Scalarizer::Limits limits) {
  auto isSmall = [&](Type type) {
    return Scalarizer::fitsIn(type, limits.small);
  };
  return map
      .walk([&](linalg::LinalgOp op) {
        return WalkResult(success(llvm::all_of(op->getResultTypes(), isSmall)));
      })
      .wasInterrupted();
}

/// Returns whether lanes would gather the examples on `axis`, and they are few
/// enough to stage instead.
static bool canBeStaged(Type example, BatchAxis axis) {
  ArrayRef<int64_t> shape = getExampleShape(example);
  return axis && Scalarizer::fitsIn(example, kMaxLargeElements) &&
         computeProduct(shape.drop_front(*axis)) > 1;
}

/// To write at an index that varies takes a select for each element of a small
/// tensor, and one store for a large one. Returns the limit that makes the
/// longer of those that loops write so large.
static int64_t chooseSmallLimit(MapOp map) {
  constexpr int64_t cheapToSelect = 16;
  int64_t limit = Scalarizer::kMaxSmallElements;
  map.walk([&](DestinationStyleOpInterface op) {
    if (!isa<tensor::InsertOp, tensor::InsertSliceOp>(op) ||
        !op->getParentOfType<LoopLikeOpInterface>() ||
        getConstantIntValues(
            getAsOpFoldResult(op->getOperands().drop_front(2))))
      return;
    Type type = op->getResult(0).getType();
    if (Scalarizer::fitsIn(type, limit) &&
        !Scalarizer::fitsIn(type, cheapToSelect))
      limit = cast<ShapedType>(type).getNumElements() - 1;
  });
  return limit;
}

/// Returns roughly how often `op` runs in one iteration of `examples`.
static double estimateRuns(Operation *op, scf::ForOp examples) {
  constexpr double unknownRounds = 256;
  double runs = 1;
  for (auto loop = op->getParentOfType<LoopLikeOpInterface>(); loop != examples;
       loop = loop->getParentOfType<LoopLikeOpInterface>()) {
    std::optional<APInt> count = loop.getStaticTripCount();
    runs *= count ? count->roundToDouble() : unknownRounds;
  }
  return runs;
}

/// Staging pays for the inputs that the lanes read much of, and in step.
static SmallVector<bool> chooseStagedInputs(MapOp map, scf::ForOp loop) {
  DenseSet<Value> varying = findVaryingValues(loop);
  DenseMap<Value, double> reads;
  loop.walk([&](tensor::ExtractOp extract) {
    if (llvm::count_if(extract.getIndices(), [&](Value index) {
          return varying.contains(index);
        }) == 1)
      reads[extract.getTensor()] += estimateRuns(extract, loop);
  });

  constexpr double copiesPerGather = 8;
  SmallVector<bool> staged(map.getInputs().size());
  for (auto [position, input, type] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArgumentTypes()))
    staged[position] = canBeStaged(type, map.getInAxis(position)) &&
                       reads.lookup(input) * copiesPerGather >=
                           computeProduct(getExampleShape(type));
  return staged;
}

/// Fills in what `plan` says of the body of `loop`. Returns whether there is
/// enough arithmetic to pay for moving the examples into lanes and out again.
static bool summarize(scf::ForOp loop, ScalarLoopPlan &plan) {
  int64_t numOps = 0, numStrided = 0;
  loop.getRegion().walk([&](Operation *op) {
    if (isa<tensor::ExtractOp, tensor::InsertOp>(op)) {
      // Lanes are neighbours in memory if the example is the last index.
      numStrided += llvm::is_contained(op->getOperands().drop_back(),
                                       loop.getInductionVar());
    } else if (isa<memref::StoreOp>(op)) {
      ++numStrided;
    } else if (isa<LoopLikeOpInterface>(op)) {
      plan.hasLoop = true;
      plan.mayDiverge |= isa<scf::WhileOp>(op);
      plan.numCarries = std::max<size_t>(plan.numCarries, op->getNumResults());
    } else if (op->getNumOperands() > 0) {
      ++numOps;
    }
    for (Type type : op->getResultTypes())
      if (isa<FloatType>(type))
        plan.laneBits = std::max(plan.laneBits, getLaneBits(type));
  });
  return plan.hasLoop || numOps >= 3 * numStrided;
}

static std::optional<ScalarLoopPlan>
makePlan(MapOp map, Scalarizer::Limits limits, bool hasScratch) {
  auto isHeld = [&](Type type) {
    return Scalarizer::fitsIn(type, std::max(limits.small, limits.large));
  };
  if (map.getNumResults() == 0 ||
      !llvm::all_of(map.getYieldedValues().getTypes(), isHeld) ||
      !llvm::all_of(map.getBody()->getArgumentTypes(), [](Type type) {
        return isStackableType(type) && isLaneType(getElementTypeOrSelf(type));
      }))
    return std::nullopt;

  ScalarLoopPlan plan;
  plan.limits = limits;
  plan.stagedInputs.resize(map.getInputs().size());
  for (auto [position, type] :
       llvm::enumerate(map.getYieldedValues().getTypes())) {
    BatchAxis axis = map.getOutAxis(position);
    plan.stagedResults.push_back(
        hasScratch && axis &&
        (canBeStaged(type, axis) || !Scalarizer::fitsIn(type, limits.small)));
  }

  bool gains = false;
  SmallVector<bool> stagedInputs;
  FailureOr<int64_t> bytes = tryScalarLoop(map, plan, [&](scf::ForOp loop) {
    gains = summarize(loop, plan);
    if (hasScratch)
      stagedInputs = chooseStagedInputs(map, loop);
  });
  if (failed(bytes) || !gains || *bytes > kMaxScratchBytes)
    return std::nullopt;
  plan.scratchBytesPerExample = *bytes;
  if (!llvm::is_contained(stagedInputs, true))
    return plan;

  ScalarLoopPlan staged = plan;
  staged.stagedInputs = stagedInputs;
  bytes = tryScalarLoop(map, staged);
  if (failed(bytes) || *bytes > kMaxScratchBytes)
    return plan;
  staged.scratchBytesPerExample = *bytes;
  return staged;
}

std::optional<ScalarLoopPlan> codegen::planForLanes(MapOp map) {
  // With no loop, large tensors are better batched op by op.
  if (hasLoop(map)) {
    Scalarizer::Limits limits = {chooseSmallLimit(map), kMaxLargeElements};
    if (computesLargeTensor(map, limits))
      fuseStructuredOps(map);
    if (auto plan = makePlan(map, limits, /*hasScratch=*/true))
      return plan;
  }
  return makePlan(map, {}, /*hasScratch=*/true);
}

std::optional<ScalarLoopPlan> codegen::planForThreads(MapOp map) {
  return makePlan(map, {}, /*hasScratch=*/false);
}
