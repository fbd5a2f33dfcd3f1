//===- CostModel.cpp - What work costs ------------------------------------===//

#include "Codegen/Target/CostModel.h"

#include "IR/BatchTypes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::vmap::codegen;

double cost::estimateCount(ArrayRef<int64_t> extents, double guess) {
  double count = 1;
  for (int64_t extent : extents) {
    // Even an infinite guess.
    if (extent == 0)
      return 0;
    count *= ShapedType::isStatic(extent) ? double(extent) : guess;
  }
  return count;
}

double cost::estimateElements(Value value) {
  return estimateCount(vmap::getExampleShape(value.getType()));
}

double cost::estimateRounds(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return 1;
  if (!loop.getLoopSteps())
    return kTypicalRounds;
  SmallVector<OpFoldResult> lower = *loop.getLoopLowerBounds(),
                            upper = *loop.getLoopUpperBounds(),
                            steps = *loop.getLoopSteps();
  double rounds = 1;
  for (auto [from, to, step] : llvm::zip(lower, upper, steps)) {
    std::optional<SmallVector<int64_t>> known =
        getConstantIntValues({from, to, step});
    if (!known) {
      rounds *= kTypicalExtent;
      continue;
    }
    double span = double((*known)[1]) - double((*known)[0]);
    rounds *=
        std::max(1.0, std::ceil(span / std::max(1.0, double((*known)[2]))));
  }
  return rounds;
}

double cost::estimateRuns(Operation *op, Operation *ancestor) {
  double runs = 1;
  while ((op = op->getParentOp()) != ancestor)
    runs *= estimateRounds(op);
  return runs;
}

double cost::estimateOp(Operation *op) {
  if (op->getNumRegions() > 0 || op->getNumOperands() == 0 ||
      op->getNumResults() == 0)
    return 0;
  if (isa<math::PowFOp>(op))
    return kTypicalPower;
  return isa_and_present<math::MathDialect>(op->getDialect()) &&
                 !isa<math::AbsFOp, math::FmaOp>(op)
             ? kTypicalFunction
             : 1;
}

/// Returns roughly the instructions of one pass through the regions of `root`.
static double estimateRegions(Operation *root) {
  double work = 0;
  for (Region &region : root->getRegions())
    for (Operation &op : region.getOps())
      work += op.getNumRegions() == 0
                  ? cost::estimateOp(&op)
                  : cost::estimateRounds(&op) * estimateRegions(&op);
  return work;
}

double cost::estimateRound(Operation *loop) {
  return 1 + estimateRegions(loop);
}

Target cost::getTargetForSums() {
  Target target;
  target.vectorBits = 512;
  target.numVectorRegisters = 32;
  target.cacheBytes = 1 << 20;
  return target;
}
