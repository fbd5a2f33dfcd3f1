//===- PlanScalarLoop.cpp - Whether a map should be scalar code -----------===//
//
// A plan is judged by building its loop, and reading that.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/PlanScalarLoop.h"

#include "Analysis/Divergence.h"
#include "Codegen/Target/Target.h"
#include "Codegen/Tensor/Fuse.h"
#include "IR/BatchTypes.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Scratch memory for a vector of examples should not be far beyond the caches.
static constexpr int64_t kMaxLargeElements = 1 << 14;
static constexpr int64_t kMaxScratchBytes = 256 << 10;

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
/// tensor, and one store for a large one. Returns a limit under which all but
/// the shortest tensors that loops write this way are large.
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

/// Returns roughly how often `op` runs in one iteration of `examples`, which is
/// a loop or a map.
static double estimateRuns(Operation *op, Operation *examples) {
  constexpr double unknownRounds = 256;
  double runs = 1;
  for (auto loop = op->getParentOfType<LoopLikeOpInterface>();
       loop && examples->isProperAncestor(loop);
       loop = loop->getParentOfType<LoopLikeOpInterface>()) {
    std::optional<APInt> count = loop.getStaticTripCount();
    runs *= count ? count->roundToDouble() : unknownRounds;
  }
  return runs;
}

static double countSteps(ArrayRef<int64_t> extents) {
  double count = 1;
  for (int64_t extent : extents)
    count *= std::max<int64_t>(extent, 1);
  return count;
}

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
    if (countSteps(getExampleShape(type)) > countSteps(widest))
      widest = getExampleShape(type);
  return widest;
}

/// Returns whether much of an example's work is in loops, on scalars and short
/// rows. Any other work on large tensors is somewhat faster op by op, where it
/// fills vectors by itself and can use the matrix kernel.
static bool loopsOverNarrowRows(MapOp map) {
  constexpr int64_t fullVectors = 32;
  double narrow = 0, other = 0;
  map.getRegion().walk<WalkOrder::PreOrder>([&](Operation *op) {
    ArrayRef<int64_t> shape = findWidestShape(op);
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    double runs = estimateRuns(op, map);
    double steps = structured ? countSteps(structured.getStaticLoopRanges())
                              : countSteps(shape);
    bool isNarrow = runs > 1 && (shape.empty() || shape.back() < fullVectors);
    (isNarrow ? narrow : other) += runs * steps;
    return structured ? WalkResult::skip() : WalkResult::advance();
  });
  return 4 * narrow > other;
}

/// Staging pays for the inputs that the lanes read much of, and in step.
static DenseSet<unsigned> chooseStagedInputs(MapOp map, scf::ForOp loop) {
  DenseSet<Value> varying = findVaryingValues(loop);
  DenseMap<Value, double> reads;
  loop.walk([&](tensor::ExtractOp extract) {
    if (llvm::count_if(extract.getIndices(), [&](Value index) {
          return varying.contains(index);
        }) == 1)
      reads[extract.getTensor()] += estimateRuns(extract, loop);
  });

  constexpr double copiesPerGather = 8;
  DenseSet<unsigned> staged;
  for (auto [position, input, type] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArgumentTypes()))
    if (canBeStaged(type, map.getInAxis(position)) &&
        reads.lookup(input) * copiesPerGather >=
            computeProduct(getExampleShape(type)))
      staged.insert(position);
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

static std::optional<ScalarLoopPlan> makePlan(MapOp map,
                                              Scalarizer::Limits limits,
                                              bool hasScratch,
                                              bool isPreferred = false) {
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
  for (auto [position, type] :
       llvm::enumerate(map.getYieldedValues().getTypes())) {
    BatchAxis axis = map.getOutAxis(position);
    if (hasScratch && axis &&
        (canBeStaged(type, axis) || !Scalarizer::fitsIn(type, limits.small)))
      plan.stagedResults.insert(position);
  }

  bool gains = false;
  DenseSet<unsigned> stagedInputs;
  FailureOr<int64_t> bytes = tryScalarLoop(map, plan, [&](scf::ForOp loop) {
    gains = summarize(loop, plan) || isPreferred;
    if (hasScratch)
      stagedInputs = chooseStagedInputs(map, loop);
  });
  if (failed(bytes) || !gains || *bytes > kMaxScratchBytes)
    return std::nullopt;
  plan.scratchBytesPerExample = *bytes;
  if (stagedInputs.empty())
    return plan;

  ScalarLoopPlan staged = plan;
  staged.stagedInputs = stagedInputs;
  bytes = tryScalarLoop(map, staged);
  if (failed(bytes) || *bytes > kMaxScratchBytes)
    return plan;
  staged.scratchBytesPerExample = *bytes;
  return staged;
}

std::optional<ScalarLoopPlan> codegen::planForLanes(MapOp map,
                                                    bool isPreferred) {
  // Unrolled code is the fastest, but compiling it takes ever longer.
  constexpr int64_t ratherLoops = 128, ratherChunks = 512;
  if (isPreferred || loopsOverNarrowRows(map)) {
    Scalarizer::Limits limits = {chooseSmallLimit(map), kMaxLargeElements,
                                 ratherLoops};
    if (computesLargeTensor(map, limits))
      fuseStructuredOps(map);
    if (auto plan = makePlan(map, limits, /*hasScratch=*/true, isPreferred))
      return plan;
  }
  Scalarizer::Limits limits;
  limits.unrolledSteps = ratherChunks;
  return makePlan(map, limits, /*hasScratch=*/true, isPreferred);
}

std::optional<ScalarLoopPlan> codegen::planForThreads(MapOp map) {
  return makePlan(map, {}, /*hasScratch=*/false);
}
