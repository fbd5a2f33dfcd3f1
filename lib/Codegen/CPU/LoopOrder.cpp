//===- LoopOrder.cpp - Which loop goes in the lanes -----------------------===//

#include "Codegen/CPU/LoopOrder.h"

#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Lanes.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns the loads in the body of `op` that `loop` moves by other steps than
/// from one element to the next.
static int64_t countGathers(linalg::LinalgOp op, const Loop &loop) {
  DenseSet<Value> moving;
  for (BlockArgument argument : op.getBlock()->getArguments())
    if (loop.moves(argument.getArgNumber()))
      moving.insert(argument);
  auto moves = [&](Value value) { return moving.contains(value); };

  int64_t count = 0;
  op.getBlock()->walk([&](Operation *nested) {
    auto index = dyn_cast<linalg::IndexOp>(nested);
    if (index ? loop.indexedDim != index.getDim()
              : llvm::none_of(nested->getOperands(), moves))
      return;
    moving.insert_range(nested->getResults());
    if (auto load = dyn_cast<memref::LoadOp>(nested))
      count += !loop.indexedDim ||
               llvm::any_of(load.getIndices().drop_back(), moves);
  });
  return count;
}

/// A loop over the rows of a chunk is as long as a few of them at least.
static int64_t guessExtent(const Loop &loop, int64_t otherwise) {
  auto extent = dyn_cast<Value>(loop.extent);
  auto rows = extent ? extent.getDefiningOp<affine::AffineApplyOp>() : nullptr;
  if (!rows || loop.isReduction)
    return loop.getExtentOr(otherwise);
  return std::max(otherwise,
                  cost::kRoundsPerRemainder *
                      rows.getMap().getResult(0).getLargestKnownDivisor());
}

size_t LoopOrder::countIndependent() const {
  return llvm::count_if(loops,
                        [](const Loop &loop) { return !loop.isReduction; });
}

double LoopOrder::countIterations(size_t from, int64_t dynamicExtent) const {
  double count = 1;
  for (const Loop &loop : llvm::drop_begin(loops, from))
    count *= loop.getExtentOr(dynamicExtent);
  return count;
}

bool LoopOrder::writesShortRows(size_t depth) const {
  if (depth + 2 != countIndependent())
    return false;
  int64_t width = loops[depth + 1].getExtentOr(INT64_MAX);
  return width > 0 && width <= cost::kMaxShuffledStride &&
         cost::estimateRound(op) <= cost::kMaxOpsOfRepeatedBody &&
         llvm::all_of(
             llvm::seq<size_t>(numInputs, nest.buffers.size()),
             [&](size_t output) {
               Type element = getElementTypeOrSelf(nest.buffers[output]);
               return isLaneType(element) && !element.isInteger(1) &&
                      isOneInteger(loops[depth + 1].strides[output]) &&
                      isConstantIntValue(loops[depth].strides[output], width);
             });
}

bool LoopOrder::hasOpenExamples() const {
  auto function = op->getParentOfType<FunctionOpInterface>();
  return function && llvm::any_of(function.getArgumentTypes(), [](Type type) {
           auto buffer = dyn_cast<MemRefType>(type);
           return buffer && buffer.getNumDynamicDims() > 1;
         });
}

/// A short reduction goes around the others, so that its lanes are combined
/// only once. A long one goes inside them, and through memory in order.
static bool isShortReduction(const Loop &loop) {
  return loop.isReduction && loop.getExtentOr(INT64_MAX) <= cost::kFullVectors;
}

/// Returns roughly the instructions for each element, with the loop at `depth`
/// in the lanes.
double LoopOrder::estimateCost(size_t depth, int64_t numLanes) {
  const Loop &loop = loops[depth];
  double termsPerOutput =
      std::max(1.0, countIterations(countIndependent(), cost::kTypicalExtent));
  int64_t extent = std::max<int64_t>(1, loop.getExtentOr(cost::kTypicalExtent));
  double total = op.getBlock()->getOperations().size() +
                 countGathers(op, loop) *
                     std::min<int64_t>(numLanes, llvm::PowerOf2Ceil(extent));
  for (auto [operand, stride] : llvm::enumerate(loop.strides)) {
    int64_t step = numLanes == 1 ? 1 : getConstantIntValue(stride).value_or(-1);
    if (!nest.buffers[operand])
      continue;
    if (operand >= numInputs)
      total += (step == 0 || step == 1   ? 1
                : writesShortRows(depth) ? step
                                         : 2 * numLanes) /
               termsPerOutput;
    else
      // A short stride takes as many loads, and shuffles to join them.
      total += step >= 0 && step <= cost::kMaxShuffledStride
                   ? std::max<int64_t>(2 * step - 1, 1)
                   : numLanes;
  }
  double acrossLanes = loop.isReduction ? 2 * llvm::Log2_64(numLanes) : 0;
  if (isShortReduction(loop))
    acrossLanes *= extent / termsPerOutput;
  return (total * llvm::divideCeil(extent, numLanes) + acrossLanes) / extent;
}

LoopOrder::LoopOrder(const LoopNest &nest, int64_t vectorBits)
    : nest(nest), op(nest.op), loops(nest.loops),
      numInputs(op.getNumDpsInputs()) {
  int64_t laneBits = 0;
  for (Type type : op.getBlock()->getArgumentTypes())
    laneBits = std::max(laneBits, getLaneBits(type));
  int64_t nativeLanes = vectorBits / laneBits;
  // Lanes along a sum set its order, which must not depend on the machine.
  int64_t comparedLanes = llvm::any_of(nest.getCombiners(), roundsByOrder) &&
                                  !loops.empty() && loops.back().isReduction
                              ? cost::getTargetForSums().vectorBits / laneBits
                              : nativeLanes;

  double best = std::numeric_limits<double>::infinity();
  for (auto [position, loop] : llvm::enumerate(loops)) {
    if (loop.isReduction && nest.getCombiners().empty())
      continue;
    if (!simdLoop)
      best = estimateCost(position, 1);
    if (double each = estimateCost(position, comparedLanes); each <= best) {
      best = each;
      simdLoop = position;
    }
  }
  if (!simdLoop)
    return;

  if (loops[*simdLoop].isReduction) {
    Loop chosen = loops[*simdLoop];
    loops.erase(&loops[*simdLoop]);
    simdLoop = isShortReduction(chosen) ? countIndependent() : loops.size();
    loops.insert(loops.begin() + *simdLoop, chosen);
    nativeLanes = comparedLanes;
  }
  int64_t extent = guessExtent(loops[*simdLoop], nativeLanes);
  lanes = std::min<int64_t>(nativeLanes, llvm::PowerOf2Ceil(std::max<int64_t>(
                                             extent, cost::kMinLanes)));
  interleave(nativeLanes);
}

/// Several registers hide the latency of a reduction, or of a long formula or a
/// loop. For both at once, the lanes of a sum may well be two registers
/// already.
void LoopOrder::interleave(int64_t nativeLanes) {
  const Loop &loop = loops[*simdLoop];
  bool reduces = loops.back().isReduction;
  bool hasLoop = !op.getBlock()->getOps<scf::ForOp>().empty();
  bool isLong = hasLoop || cost::estimateRound(op) >= cost::kTypicalFunction;
  int64_t copies =
      reduces != isLong ? cost::kMaxInterleave : cost::kElementwiseInterleave;
  int64_t extent = guessExtent(loop, nativeLanes);
  // A short body has code of its own for what is left over.
  int64_t numOps = 0;
  op->walk([&](Operation *) { ++numOps; });
  if (!loop.isReduction && numOps <= cost::kMaxOpsOfShortBody / 2 &&
      (reduces || hasLoop || (isLong && hasOpenExamples())))
    extent = llvm::PowerOf2Ceil(loop.getExtentOr(INT32_MAX));
  while (lanes < copies * nativeLanes && extent > 0 &&
         (extent % (2 * lanes) == 0 ||
          extent >= 2 * lanes * cost::kRoundsPerRemainder))
    lanes *= 2;
}
