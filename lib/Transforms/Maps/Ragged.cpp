//===- Ragged.cpp - Maps whose examples differ in length ------------------===//
//
//   map(%rows, %offsets) { %q = matmul %x, %w; %y = attend(%q); yield %y }
//     => %qs = matmul %rows, %w
//        scf.forall { scf.for %i { insert attend(%qs[%offsets[%i] : ...]) } }
//
// An op that treats rows alike runs on those of all examples at once. The other
// ops are gathered into *stages*: a loop over the examples if they touch ragged
// values, and otherwise a plain map. A stage can end wherever what it has made
// for later ops can be stacked or packed.
//
//===----------------------------------------------------------------------===//

#include "Transforms/Maps/Ragged.h"

#include "Analysis/Collectives.h"
#include "Analysis/Hazards.h"
#include "Analysis/Products.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "Transforms/Maps/RaggedBody.h"
#include "Transforms/Maps/SplitPlan.h"

using namespace mlir;
using namespace mlir::vmap;

namespace {
class RaggedSplitter {
public:
  RaggedSplitter(MapOp map, RaggedOptions options)
      : map(map), body(map), draft(body.getDraft()),
        analysis(body.getAnalysis()), explain(options.explain),
        isInOrder(options.loops || draft.getChunkSize() ||
                  draft.getMemoryLimit() ||
                  body.getCallees().findSideEffect(draft)) {}

  /// Builds what replaces the results of the map.
  FailureOr<Values> run();

private:
  bool isInStage(Value value) { return stage.contains(value.getDefiningOp()); }
  bool needsLoop(Operation *op);
  bool gainsFromBatch(Operation *op);
  SmallVector<Value> findOutputs();
  bool canEndStage();
  LogicalResult checkStorable(Value value, bool isPacked);
  FailureOr<SmallVector<Examples>> buildLoop(ArrayRef<StageOutput> outputs);
  LogicalResult endStage();
  LogicalResult add(Operation *op);
  FailureOr<Values> buildResults();

  MapOp map;
  RaggedBody body;
  MapOp draft;
  const MappedAnalysis &analysis;
  bool explain;
  /// Whether one example runs at a time, from one collective to the next.
  bool isInOrder;
  /// The ops of the body that are, or hold, a collective of the map.
  DenseSet<Operation *> meetings;

  /// The stage that is being gathered.
  llvm::SetVector<Operation *> stage;
  enum class Kind { Undecided, Loop, Map } kind = Kind::Undecided;
  bool stageMayFail = false;
};
} // namespace

bool RaggedSplitter::needsLoop(Operation *op) {
  auto isRagged = [&](Value value) { return analysis.isRagged(value); };
  return llvm::any_of(getUsedValues(op), isRagged) ||
         llvm::any_of(op->getResults(), isRagged) ||
         body.getCallees().findSideEffect(op);
}

/// Returns whether `op` is worth ending a loop for: it is shared, or it reads
/// shared weights, or is a map itself.
bool RaggedSplitter::gainsFromBatch(Operation *op) {
  if (isa<MapOp>(op) || !analysis.touchesMappedValue(op))
    return op->getNumResults() > 0;
  auto nest = dyn_cast<linalg::LinalgOp>(op);
  return nest && matchProduct(nest) &&
         !llvm::all_of(nest.getDpsInputs(),
                       [&](Value input) { return analysis.isMapped(input); });
}

/// Returns what the stage makes for the ops after it.
SmallVector<Value> RaggedSplitter::findOutputs() {
  auto isLater = [&](Operation *user) {
    return !stage.contains(draft.getBody()->findAncestorOpInBlock(*user));
  };
  SmallVector<Value> outputs;
  for (Operation *op : stage)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUsers(), isLater))
        outputs.push_back(result);
  return outputs;
}

bool RaggedSplitter::canEndStage() {
  return kind == Kind::Map || llvm::all_of(findOutputs(), [&](Value value) {
           return body.hasKnownSize(value);
         });
}

LogicalResult RaggedSplitter::checkStorable(Value value, bool isPacked) {
  bool differs = llvm::any_of(
      llvm::seq<int64_t>(std::min<int64_t>(isPacked, getRank(value)),
                         getRank(value)),
      [&](int64_t axis) { return analysis.isRagged(value, axis); });
  if (isStackableType(value.getType()) &&
      !(differs && analysis.isCertainlyRagged(value)))
    return success();
  InFlightDiagnostic error = emitError(value.getLoc())
                             << "the examples of this " << value.getType();
  if (!differs)
    return error << " cannot wait for a collective, since only numbers and "
                    "ranked tensors can be stored";
  if (isPacked)
    return error << " cannot be packed, since they differ in more than their "
                    "first extent";
  return error << " cannot be stacked, since they differ in size; give a "
                  "result the axis 'ragged', or reduce it";
}

FailureOr<SmallVector<Examples>>
RaggedSplitter::buildLoop(ArrayRef<StageOutput> outputs) {
  for (StageOutput output : outputs)
    if (failed(checkStorable(output.value, output.isPacked)))
      return failure();
  if (stage.empty() && outputs.empty())
    return SmallVector<Examples>();
  if (explain && !stage.empty())
    emitRemark(stage.front()->getLoc())
        << "from here on, the ragged batch runs example by example";
  return body.buildLoop(stage.getArrayRef(), outputs, !isInOrder);
}

LogicalResult RaggedSplitter::endStage() {
  SmallVector<Value> values = findOutputs();
  if (kind == Kind::Loop) {
    auto outputs = llvm::map_to_vector(values, [&](Value value) {
      return StageOutput{value, analysis.isRagged(value, 0)};
    });
    FailureOr<SmallVector<Examples>> results = buildLoop(outputs);
    if (failed(results))
      return failure();
    for (auto [value, examples] : llvm::zip_equal(values, *results))
      body.store(value, examples);
  } else if (!stage.empty()) {
    for (Value value : values)
      if (analysis.isMapped(value) &&
          failed(checkStorable(value, /*isPacked=*/false)))
        return failure();
    body.buildMap(stage.getArrayRef(), values);
  }
  stage.clear();
  kind = Kind::Undecided;
  stageMayFail = false;
  return success();
}

LogicalResult RaggedSplitter::add(Operation *op) {
  llvm::SetVector<Value> used = getUsedValues(op);
  auto isOutside = [&](Value value) { return bool(body.findOutside(value)); };
  bool meets = meetings.contains(op);
  bool isHarmless = !meets && (isa<tensor::EmptyOp, tensor::SplatOp>(op) ||
                               isHarmlessOnAnyData(op));
  if (isHarmless && !analysis.touchesMappedValue(op) &&
      llvm::all_of(used, isOutside)) {
    body.buildShared(op);
    return success();
  }
  if (isHarmless && llvm::all_of(used, [&](Value value) {
        return isOutside(value) || body.isFloating(value);
      })) {
    body.addFloating(op);
    return success();
  }

  if (!isInOrder && !meets && body.canPack(op)) {
    bool waits = (stageMayFail && !isHarmless) ||
                 llvm::any_of(used, [&](Value one) { return isInStage(one); });
    // A loop that has the rows at hand had better do cheap work on them too.
    bool leaves = kind != Kind::Loop || gainsFromBatch(op);
    if (waits && leaves && canEndStage()) {
      if (failed(endStage()))
        return failure();
      waits = !body.canPack(op);
    }
    if (!waits) {
      body.buildPacked(op);
      return success();
    }
  }

  Kind needed = Kind::Undecided;
  if (meets)
    needed = Kind::Map;
  else if (needsLoop(op))
    needed = Kind::Loop;
  else if ((!isInOrder || !analysis.touchesMappedValue(op)) &&
           gainsFromBatch(op) && !body.getCallees().findSideEffect(draft) &&
           canEndStage())
    needed = Kind::Map;
  if (needed != Kind::Undecided) {
    if (kind != Kind::Undecided && kind != needed && failed(endStage()))
      return failure();
    kind = needed;
  }
  stage.insert(op);
  stageMayFail = stageMayFail || mayFail(op);
  return success();
}

FailureOr<Values> RaggedSplitter::buildResults() {
  if (kind != Kind::Loop && failed(endStage()))
    return failure();

  // What is not yet stored as its axis asks comes from the last loop.
  OperandRange yielded = draft.getYieldedValues();
  auto isPacked = [&](size_t position) {
    return isRagged(map.getOutAxes(), position);
  };
  auto isMissing = [&](size_t position) {
    Examples examples = body.findStored(yielded[position]);
    return map.getOutAxis(position) &&
           (!examples.tensor || bool(examples.offsets) != isPacked(position));
  };
  SmallVector<StageOutput> missing;
  for (auto [position, value] : llvm::enumerate(yielded))
    if (isMissing(position))
      missing.push_back({value, isPacked(position)});
  FailureOr<SmallVector<Examples>> looped = buildLoop(missing);
  if (failed(looped))
    return failure();

  FormulaBuilder &b = body.getBuilder();
  const Examples *next = looped->begin();
  Values results;
  for (auto [position, value] : llvm::enumerate(yielded)) {
    BatchAxis axis = map.getOutAxis(position);
    if (!axis) {
      results.push_back(body.findOutside(value));
      if (results.back())
        continue;
      return emitError(draft.getBody()->back().getLoc())
             << "result #" << position
             << " has the out axis 'none', but comes from the loop over the "
                "ragged examples; give it an axis, or combine the examples "
                "with vmap.batch_reduce";
    }
    Examples examples = isMissing(position) ? *next++ : body.findStored(value);
    results.push_back(moveAxis(b, examples.tensor, examples.axis, *axis));
    if (examples.offsets)
      results.push_back(examples.offsets);
  }
  for (auto [result, type] : llvm::zip_equal(results, map.getResultTypes()))
    result = buildCast(b, map.getLoc(), result, type);
  return results;
}

FailureOr<Values> RaggedSplitter::run() {
  for (Operation *op : findCollectives(draft)) {
    if (analysis.isCertainlyRagged(op->getOperand(0)))
      return emitError(op->getLoc())
             << "a value whose size differs between examples cannot pass "
                "between them; reduce it first";
    meetings.insert(draft.getBody()->findAncestorOpInBlock(*op));
  }
  if (failed(checkMap(draft)))
    return failure();
  for (Operation &op : draft.getBody()->without_terminator()) {
    bool isArgument =
        op.getNumResults() == 1 && body.findStored(op.getResult(0)).tensor;
    if (!isArgument && failed(add(&op)))
      return failure();
  }
  return buildResults();
}

LogicalResult vmap::lowerRaggedMaps(Operation *root, RaggedOptions options) {
  // Innermost first.
  SmallVector<MapOp> maps;
  root->walk([&](MapOp map) {
    if (hasRaggedAxis(map))
      maps.push_back(map);
  });
  for (MapOp map : maps) {
    eraseDeadOps(map.getRegion());
    FailureOr<Values> results = RaggedSplitter(map, options).run();
    if (failed(results))
      return failure();
    IRRewriter(map).replaceOp(map, *results);
  }
  return success();
}
