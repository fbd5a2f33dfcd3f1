//===- Grain.cpp - How many iterations are worth a thread -----------------===//
//
// The bounds of the loops inside an iteration are mostly known at run time
// before it starts. So a small call wakes no thread, and a large one does,
// whatever extents are dynamic.
//
//===----------------------------------------------------------------------===//

#include "Codegen/CPU/Grain.h"

#include "Analysis/Hazards.h"
#include "Codegen/Target/CostModel.h"
#include "IR/FormulaBuilder.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether a schedule has cut `loop` to suit the threads. It knew the
/// work of an iteration, where dynamic bounds now hide it.
static bool isCutForThreads(scf::ForallOp loop) {
  SetVector<Value> sources(llvm::from_range, loop.getDynamicUpperBound());
  for (size_t next = 0; next < sources.size(); ++next) {
    Operation *op = sources[next].getDefiningOp();
    if (!op || op->getParentOfType<scf::ForallOp>() !=
                   loop->getParentOfType<scf::ForallOp>())
      continue;
    if (isa<ThreadCountOp>(op))
      return true;
    if (auto branch = dyn_cast<scf::IfOp>(op))
      sources.insert_range(branch.thenYield().getOperands());
    else if (isa<arith::ArithDialect>(op->getDialect()))
      sources.insert_range(op->getOperands());
  }
  return false;
}

/// Returns roughly the instructions of `op`, which has no regions.
static double estimateInstructions(Operation *op) {
  if (isa<CallOpInterface>(op))
    return cost::kMinTaskOps;
  // Most indices and views end up in the address of a load or a store.
  if (op->getNumOperands() == 0 ||
      llvm::any_of(op->getResultTypes(), [](Type type) {
        return isa<MemRefType>(type) || getElementTypeOrSelf(type).isIndex();
      }))
    return 0;
  double registers = 1;
  for (Type type : op->getResultTypes())
    if (auto vector = dyn_cast<VectorType>(type))
      registers =
          llvm::divideCeil(vector.getNumElements(), cost::kTypicalLanes);
  if (isa<vector::GatherOp>(op))
    return registers * cost::kTypicalLanes * cost::kOpsPerGatheredLane;
  return registers * std::max(cost::estimateOp(op), 1.0);
}

namespace {
/// Builds estimates as values of f64, which fold if the bounds are static.
class WorkBuilder {
public:
  WorkBuilder(FormulaBuilder &b, scf::ForallOp root) : b(b), root(root) {}

  /// Builds the instructions of one pass through the regions of `op`.
  Value buildBody(Operation *op);

private:
  Value buildNumber(double number) {
    return b.constant(number, b.getF64Type()).getValue();
  }
  Value buildRounds(Operation *op);
  Value repeatOutside(Value value);

  FormulaBuilder &b;
  scf::ForallOp root;
  IRMapping outside;
};
} // namespace

/// Builds what `value` is in the middle iteration. Returns null unless that
/// follows from what is known in front of the loop.
Value WorkBuilder::repeatOutside(Value value) {
  if (root.isDefinedOutsideOfLoop(value) || outside.contains(value))
    return outside.lookupOrDefault(value);
  Operation *op = value.getDefiningOp();
  if (scf::getForallOpThreadIndexOwner(value) == root) {
    unsigned axis = cast<BlockArgument>(value).getArgNumber();
    Scalar first = b.wrap(root.getMixedLowerBound()[axis]);
    Scalar last = b.wrap(root.getMixedUpperBound()[axis]) - 1;
    outside.map(value, ((first + last) / 2).getValue());
  } else if (op && op->getNumRegions() == 0 && isHarmless(op) &&
             llvm::all_of(op->getOperands(), [&](Value operand) {
               return repeatOutside(operand);
             })) {
    b.clone(*op, outside);
  } else {
    outside.map(value, Value());
  }
  return outside.lookupOrNull(value);
}

Value WorkBuilder::buildRounds(Operation *op) {
  auto loop = dyn_cast<scf::ForOp>(op);
  if (loop && !loop.getStaticTripCount() &&
      getConstantIntValue(loop.getStep()) > 0) {
    Value begin = repeatOutside(loop.getLowerBound());
    if (Value end = repeatOutside(loop.getUpperBound()); begin && end)
      return (max(b.wrap(end) - b.wrap(begin), 0).to(b.getF64Type()) /
              *getConstantIntValue(loop.getStep()))
          .getValue();
  }
  return buildNumber(cost::estimateRounds(op));
}

Value WorkBuilder::buildBody(Operation *op) {
  double own = 1;
  SmallVector<Value> nests;
  for (Region &region : op->getRegions()) {
    for (Operation &nested : region.getOps()) {
      if (nested.getNumRegions() == 0) {
        own += estimateInstructions(&nested);
        continue;
      }
      Value rounds = buildRounds(&nested);
      nests.push_back(
          b.createOrFold<arith::MulFOp>(rounds, buildBody(&nested)));
    }
  }
  Value total = buildNumber(own);
  for (Value nest : nests)
    total = b.createOrFold<arith::AddFOp>(total, nest);
  return total;
}

OpFoldResult codegen::buildGrain(scf::ForallOp loop) {
  FormulaBuilder b(loop.getLoc(), loop);
  if (isCutForThreads(loop))
    return b.getIndexAttr(1);
  Value work = WorkBuilder(b, loop).buildBody(loop);
  if (FloatAttr known; matchPattern(work, m_Constant(&known)))
    return b.getIndexAttr(
        std::ceil(cost::kMinTaskOps / known.getValueAsDouble()));
  return ((cost::kMinTaskOps / b.wrap(work)).to(b.getIndexType()) + 1)
      .getValue();
}
