//===- Parts.cpp - A loop apart from the large ops around it --------------===//
//
//   vmap.map { A; scf.while { B }; C }
//     ->  for each chunk:
//           vmap.map { A };  vmap.map { scf.while { B } };  vmap.map { C }
//
// Each part gets a schedule of its own, so a network can use the matrix kernel
// and a solver behind it the SIMD lanes.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/Scalarize.h"
#include "Codegen/Schedule/Cut.h"
#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Tasks.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "Transforms/Maps/Maps.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Returns whether all that `root` makes for an example fits in registers.
static bool isSmall(Operation *root, const MappedAnalysis &analysis) {
  auto fits = [&](Value value) {
    return !analysis.isMapped(value) ||
           Scalarizer::fitsIn(value.getType(), cost::kMaxSmallElements);
  };
  return !root->walk([&](Operation *op) {
                return WalkResult(
                    success(!isa<CallOpInterface, MapOp>(op) &&
                            llvm::all_of(op->getResults(), fits)));
              })
              .wasInterrupted();
}

namespace {
struct OwnLoop {
  Operation *op;
  /// What the parts hand on, for one example.
  double bytes = 1;
};
} // namespace

/// Returns the loop with the most work that wants another schedule than the
/// large values of the body do. Leaves `refusal` empty if there is no such
/// loop.
static FailureOr<OwnLoop> findOwnLoop(MapOp map, Refusal &refusal) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  // The examples would wait for each other, but the rest needs them together.
  bool sharesWeights =
      countSharedWeights(map, analysis) >= cost::kMinGroupedWeights;
  auto wantsToRunAlone = [&](Operation *loop) {
    return sharesWeights && analysis.hasMappedControl(loop) &&
           countSharedWeights(loop, analysis) == 0;
  };
  SmallVector<Operation *> loops;
  bool hasLarge = false;
  for (Operation &op : map.getBody()->without_terminator()) {
    if (!analysis.touchesMappedValue(&op))
      continue;
    bool fits = isSmall(&op, analysis);
    if (isa<scf::ForOp, scf::WhileOp>(op) && (fits || wantsToRunAlone(&op)))
      loops.push_back(&op);
    else if (!isa<tensor::ExtractOp, tensor::ExtractSliceOp>(op))
      hasLarge |= !fits || llvm::any_of(op.getOperands(), [&](Value value) {
        return cost::estimateElements(value) > cost::kMaxSmallElements;
      });
  }
  if (loops.empty() || !hasLarge)
    return failure();
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();

  OwnLoop loop = {*llvm::max_element(loops, [](Operation *a, Operation *b) {
    return estimateOpByOp(a) < estimateOpByOp(b);
  })};
  SetVector<Value> handedOn;
  for (Operation *cut : {loop.op, loop.op->getNextNode()}) {
    FailureOr<SetVector<Value>> live = findLiveValues(cut, analysis, refusal);
    if (failed(live))
      return failure();
    handedOn.insert_range(*live);
  }
  for (Value value : handedOn)
    loop.bytes += isa<OpResult>(value) ? estimateBytes(value) : 0;
  return loop;
}

static LogicalResult refuseWithoutLoop(MapOp map, Refusal &refusal) {
  return refusal.refuse(
      map.getLoc(),
      "it has no loop beside large ops that wants a schedule of its own");
}

/// Returns whether `loop` matters in `map`, whose primitives are lowered, and
/// other loops do not take most of the time.
static bool pays(MapOp map, const OwnLoop &loop) {
  double total = estimateOpByOp(map), own = estimateOpByOp(loop.op);
  double inLoops = 0;
  for (auto any : map.getBody()->getOps<LoopLikeOpInterface>())
    inLoops += estimateOpByOp(any);
  return own * cost::kWorkPerSplitLoop >= total && 2 * (inLoops - own) < total;
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  MapOp map = request.original;
  FailureOr<OwnLoop> loop = findOwnLoop(map, refusal);
  if (failed(loop))
    return request.wanted ? refuseWithoutLoop(map, refusal) : failure();
  if (!request.wanted && !pays(request.map, *loop))
    return failure();
  int64_t size = std::clamp<double>(cost::kMaxHandedOnBytes / loop->bytes, 2,
                                    cost::kMaxPartSize);
  if (request.wanted && request.wanted.getSize())
    size = request.wanted.getSize();
  return ScheduleAttr::get(map.getContext(), StrategyKind::Parts, size);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (failed(checkHasNoReduction(map, refusal)))
    return failure();
  MapOp task = distributeEvenly(map, schedule);
  FailureOr<OwnLoop> loop = findOwnLoop(task, refusal);
  if (failed(loop))
    return refuseWithoutLoop(task, refusal);
  cutBefore(loop->op);
  if (Operation *next = loop->op->getNextNode(); !isa<YieldOp>(next))
    cutBefore(next);
  return success();
}

const Strategy codegen::kParts = {StrategyKind::Parts, "in parts", plan, apply};
