//===- Parts.cpp - A small loop apart from the large ops around it --------===//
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
struct SmallLoop {
  Operation *op;
  /// What the parts hand on, for one example.
  double bytes = 1;
};
} // namespace

/// Returns the small loop with the most work, if the body also has large
/// values. Leaves `refusal` empty if there is no such loop.
static FailureOr<SmallLoop> findSmallLoop(MapOp map, Refusal &refusal) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  SmallVector<Operation *> loops;
  bool hasLarge = false;
  for (Operation &op : map.getBody()->without_terminator()) {
    if (!analysis.touchesMappedValue(&op))
      continue;
    bool fits = isSmall(&op, analysis);
    if (fits && isa<scf::ForOp, scf::WhileOp>(op))
      loops.push_back(&op);
    else if (!isa<tensor::ExtractOp, tensor::ExtractSliceOp>(op))
      hasLarge |= !fits || llvm::any_of(op.getOperands(), [&](Value value) {
        return cost::estimateElements(value) > cost::kMaxSmallElements;
      });
  }
  if (loops.empty() || !hasLarge)
    return failure();
  if (hasSharedResult(map))
    return refusal.refuse(map.getLoc(), "it has a batch reduction");

  SmallLoop loop = {*llvm::max_element(loops, [](Operation *a, Operation *b) {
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
  return refusal.refuse(map.getLoc(),
                        "it has no loop on small values beside large ones");
}

/// Returns whether `loop` matters in `map`, whose primitives are lowered, and
/// other loops do not take most of the time.
static bool pays(MapOp map, const SmallLoop &loop) {
  double total = estimateOpByOp(map), own = estimateOpByOp(loop.op);
  double inLoops = 0;
  for (auto any : map.getBody()->getOps<LoopLikeOpInterface>())
    inLoops += estimateOpByOp(any);
  return own * cost::kWorkPerSplitLoop >= total && 2 * (inLoops - own) < total;
}

static FailureOr<ScheduleAttr> plan(const PlanRequest &request,
                                    Refusal &refusal) {
  MapOp map = request.original;
  FailureOr<SmallLoop> loop = findSmallLoop(map, refusal);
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

/// Replaces `map` with one that has no schedule, and none of the `inputs` that
/// its body does not use.
static MapOp rebuild(MapOp map, ValueRange inputs) {
  Block *body = map.getBody();
  SmallVector<Value> used;
  SmallVector<BatchAxis> axes;
  BitVector isUnused(inputs.size());
  bool tellsBatchSize = false;
  for (auto [position, input] : llvm::enumerate(inputs)) {
    BatchAxis axis =
        position < map.getNumOperands() ? map.getInAxis(position) : 0;
    isUnused[position] =
        body->getArgument(position).use_empty() && (!axis || tellsBatchSize);
    if (isUnused[position])
      continue;
    tellsBatchSize |= axis.has_value();
    used.push_back(input);
    axes.push_back(axis);
  }
  body->eraseArguments(isUnused);
  IRRewriter rewriter(map);
  auto fresh = MapOp::create(
      rewriter, map.getLoc(), map.getResultTypes(), used, axes,
      llvm::map_to_vector(llvm::seq(map.getNumResults()),
                          [&](unsigned at) { return map.getOutAxis(at); }));
  fresh.setAxisSizeAttr(map.getAxisSizeAttr());
  fresh.getRegion().takeBody(map.getRegion());
  rewriter.replaceOp(map, fresh);
  return fresh;
}

/// Moves the examples' work in front of `op` to a map of its own.
static void cutBefore(Operation *op) {
  auto map = cast<MapOp>(op->getParentOp());
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  Refusal unused;
  SmallVector<Value> results = llvm::filter_to_vector(
      *findLiveValues(op, analysis, unused), llvm::IsaPred<OpResult>);
  SmallVector<Operation *> moved;
  for (Operation &earlier :
       llvm::make_range(map.getBody()->begin(), op->getIterator()))
    if (analysis.touchesMappedValue(&earlier))
      moved.push_back(&earlier);

  SmallVector<Value> inputs = map.getInputs();
  if (!moved.empty()) {
    ImplicitLocOpBuilder builder(moved.back()->getLoc(), map);
    MapOp before = buildMapBefore(builder, op, results);
    llvm::append_range(inputs,
                       rebuild(before, before.getInputs()).getResults());
  }
  for (Value result : results)
    result.replaceAllUsesWith(
        map.getBody()->addArgument(result.getType(), result.getLoc()));
  for (Operation *earlier : llvm::reverse(moved))
    earlier->erase();
  rebuild(map, inputs);
}

static LogicalResult apply(MapOp map, ScheduleAttr schedule,
                           const FrozenRewritePatternSet &, Refusal &refusal) {
  if (hasSharedResult(map))
    return refusal.refuse(map.getLoc(), "it has a batch reduction");
  MapOp task = distributeEvenly(map, schedule);
  FailureOr<SmallLoop> loop = findSmallLoop(task, refusal);
  if (failed(loop))
    return refuseWithoutLoop(task, refusal);
  cutBefore(loop->op);
  if (Operation *next = loop->op->getNextNode(); !isa<YieldOp>(next))
    cutBefore(next);
  return success();
}

const Strategy codegen::kParts = {StrategyKind::Parts, "in parts", plan, apply};
