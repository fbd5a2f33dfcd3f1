//===- RaggedBody.cpp - The body of a ragged map, as it leaves ------------===//

#include "Transforms/Maps/RaggedBody.h"

#include "Analysis/Rows.h"
#include "IR/RaggedAxes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "Transforms/Maps/SplitPlan.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

//===----------------------------------------------------------------------===//
// The draft
//===----------------------------------------------------------------------===//

/// Gives `to` the name, the chunks and the schedule of `from`.
static void copySettings(MapOp from, MapOp to) {
  to.setAxisNameAttr(from.getAxisNameAttr());
  to.setChunkSizeAttr(from.getChunkSizeAttr());
  to.setMemoryLimitAttr(from.getMemoryLimitAttr());
  setSchedule(to, getSchedule(from));
}

/// The operands keep their positions, by which messages name them.
void RaggedBody::buildDraft(MapOp map) {
  Block &body = *map.getBody();
  SmallVector<Value> inputs = map.getInputs();
  SmallVector<BatchAxis> axes;
  SmallVector<std::pair<BlockArgument, Examples>> ragged;
  for (BlockArgument argument : body.getArguments()) {
    size_t position = axes.size();
    axes.push_back(map.getInAxis(argument.getArgNumber()));
    if (!isRagged(map.getInAxes(), argument.getArgNumber()))
      continue;
    Examples packed = {inputs[position], inputs[position + 1]};
    checkOffsets(b, packed, "the offsets in operand #" + Twine(position + 1));
    inputs[position] = buildLengths(b, packed.offsets);
    axes.emplace_back();
    ragged.emplace_back(argument, packed);
  }

  draft = MapOp::create(b, TypeRange(), inputs, axes, ArrayRef<BatchAxis>());
  draft.setAxisSizeAttr(map.getAxisSizeAttr());
  copySettings(map, draft);
  draft.getRegion().takeBody(map.getRegion());
  b.setInsertionPoint(draft);

  auto inside = ImplicitLocOpBuilder::atBlockBegin(map.getLoc(), &body);
  for (auto [argument, packed] : ragged) {
    Sizes sizes = buildSizes(b, b.getLoc(), packed.tensor);
    rowCounts[packed.offsets] = cast<Value>(sizes.front());
    sizes.front() = argument;
    auto standIn = tensor::EmptyOp::create(inside, argument.getLoc(), sizes,
                                           getElementTypeOrSelf(argument));
    argument.replaceAllUsesExcept(standIn, standIn);
    argument.setType(b.getIndexType());
    body.insertArgument(argument.getArgNumber() + 1, packed.offsets.getType(),
                        argument.getLoc());
    offsetsOf[ExtentRef{argument}.getKey()] = packed.offsets;
    store(standIn, packed);
    weights = weights ? weights : packed.offsets;
  }
}

/// Lets ops take their sizes from the lengths and from outside, so that no
/// tensor is needed for them, and drops the checks that then hold.
void RaggedBody::resolveExtents() {
  IRRewriter rewriter(draft);
  auto isSize = [](Type type) { return type.isIndex() || type.isInteger(1); };
  auto isLength = [&](ExtentRef extent) {
    return extent.isScalar() && offsetsOf.contains(extent.getKey());
  };
  draft.getRegion().walk([&](Operation *op) {
    SmallVector<Value> known;
    if (auto dim = dyn_cast<tensor::DimOp>(op)) {
      std::optional<ExtentRef> length = traceLength({dim}, isLength);
      if (Value size = length
                           ? length->value
                           : buildTracedSize(b, draft, dim, ExtentRef::kScalar))
        rewriter.replaceOp(dim, size);
    } else if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
      if (matchPattern(assertion.getArg(), m_One()))
        rewriter.eraseOp(op);
    } else if (isa<arith::CmpIOp, arith::AndIOp, arith::OrIOp>(op) &&
               llvm::all_of(op->getOperandTypes(), isSize)) {
      rewriter.setInsertionPoint(op);
      if (succeeded(rewriter.tryFold(op, known)) && !known.empty())
        rewriter.replaceOp(op, known);
    }
  });
}

RaggedBody::RaggedBody(MapOp map) : b(map.getLoc(), map) {
  buildDraft(map);
  IRRewriter rewriter(draft);
  batchSize = getValueOrCreateConstantIndexOp(
      b, b.getLoc(), buildCheckedBatchSize(rewriter, draft));
  resolveBatchQueries(rewriter, draft);
  resolveExtents();
  for (auto [position, input, argument] :
       llvm::enumerate(draft.getInputs(), draft.getBody()->getArguments())) {
    if (BatchAxis axis = draft.getInAxis(position))
      store(argument, {input, /*offsets=*/{}, *axis});
    else
      shared.map(argument, input);
  }
  analysis.emplace(draft, callees);
}

RaggedBody::~RaggedBody() { draft.erase(); }

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

Value RaggedBody::findOutside(Value value) const {
  return draft->isAncestor(value.getParentRegion()->getParentOp())
             ? shared.lookupOrNull(value)
             : value;
}

void RaggedBody::store(Value value, Examples examples) {
  stored[value] = examples;
  if (examples.offsets)
    offsetsOf[{value, 0}] = examples.offsets;
}

Value RaggedBody::countRows(Value offsets) {
  Value &count = rowCounts[offsets];
  return count = count ? count : buildRowCount(b, offsets);
}

Value RaggedBody::findOffsets(Value value) const {
  if (!isa<RankedTensorType>(value.getType()))
    return offsetsOf.lookup(ExtentRef{value}.getKey());
  if (!isStackableType(value.getType()) || !analysis->isRagged(value, 0) ||
      llvm::any_of(llvm::seq<int64_t>(1, getRank(value)), [&](int64_t axis) {
        return analysis->isRagged(value, axis);
      }))
    return {};
  std::optional<ExtentRef> length = traceLength({value, 0}, [&](ExtentRef one) {
    return offsetsOf.contains(one.getKey());
  });
  return length ? offsetsOf.lookup(length->getKey()) : Value();
}

bool RaggedBody::hasKnownSize(Value value) const {
  if (!isStackableType(value.getType()))
    return false;
  Block scratch;
  auto builder = OpBuilder(b.getContext());
  builder.setInsertionPointToEnd(&scratch);
  Sizes sizes = buildTracedSizes(builder, draft, value);
  bool isPacked = analysis->isRagged(value) && findOffsets(value);
  return !llvm::is_contained(llvm::drop_begin(sizes, isPacked), OpFoldResult());
}

void RaggedBody::addFloating(Operation *op) {
  bool isPackable = canPack(op);
  floating[op] = isPackable;
}

bool RaggedBody::isFloating(Value value) const {
  return floating.contains(value.getDefiningOp()) ||
         offsetsOf.contains(ExtentRef{value}.getKey());
}

//===----------------------------------------------------------------------===//
// Work on all rows
//===----------------------------------------------------------------------===//

bool RaggedBody::canPack(Operation *op) const {
  auto isShared = [&](Value value) {
    return !analysis->isMapped(value) && !stored.contains(value) &&
           !isFloating(value);
  };
  auto isUsable = [&](Value value) {
    auto blank = floating.find(value.getDefiningOp());
    return isShared(value) ||
           (findOffsets(value) && (blank == floating.end() || blank->second));
  };
  llvm::SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  return llvm::all_of(captured, isShared) &&
         llvm::all_of(op->getOperands(), isUsable) &&
         isRowWise(op, [&](Value value) { return findOffsets(value); });
}

void RaggedBody::buildPacked(Operation *op) {
  Value offsets = findOffsets(op->getResult(0));
  b.setLoc(op->getLoc());
  IRMapping mapping;
  for (Value value : getUsedValues(op)) {
    if (Value outside = findOutside(value)) {
      mapping.map(value, outside);
      continue;
    }
    Value own = findOffsets(value);
    if (own != offsets && equalOffsets.insert({own, offsets}).second)
      checkEqual(b, own, offsets,
                 "the operands of this op differ in their numbers of rows");
    if (!isa<TensorType>(value.getType())) {
      mapping.map(value, countRows(own));
      continue;
    }
    bool isBlank = !stored.contains(value);
    if (isBlank)
      buildPacked(value.getDefiningOp());
    mapping.map(value, stored.at(value).tensor);
    if (isBlank)
      stored.erase(value);
  }
  for (auto [result, packed] :
       llvm::zip_equal(op->getResults(), b.clone(*op, mapping)->getResults()))
    store(result, {packed, offsets});
}

//===----------------------------------------------------------------------===//
// Work on each example
//===----------------------------------------------------------------------===//

/// Builds `ops` and returns `results`, for the example that `readStored` reads.
Values RaggedBody::cloneForExample(ArrayRef<Operation *> ops,
                                   ValueRange results,
                                   function_ref<Value(Value)> readStored) {
  IRMapping mapping;
  auto provide = [&](auto &self, Value value) -> void {
    if (mapping.contains(value))
      return;
    if (Value outside = findOutside(value))
      return mapping.map(value, outside);
    if (stored.contains(value))
      return mapping.map(value, readStored(value));
    Operation *blank = value.getDefiningOp();
    assert(floating.contains(blank) && "a stage has lost a value");
    for (Value used : getUsedValues(blank))
      self(self, used);
    b.clone(*blank, mapping);
  };
  for (Operation *op : ops) {
    for (Value used : getUsedValues(op))
      provide(provide, used);
    b.clone(*op, mapping);
  }
  return llvm::map_to_vector(results, [&](Value result) {
    provide(provide, result);
    return mapping.lookup(result);
  });
}

/// Gives each user in control flow its own copy of the op that makes a ragged
/// value, which could not wait at a collective there. Such ops only read rows,
/// or are floating.
static void sinkRaggedValues(MapOp map, CalleeCache &callees) {
  MappedAnalysis analysis(map, callees);
  auto ops = llvm::filter_to_vector(
      llvm::make_pointer_range(*map.getBody()), [&](Operation *op) {
        return op->getNumResults() == 1 && isMemoryEffectFree(op) &&
               analysis.isRagged(op->getResult(0));
      });
  for (Operation *op : llvm::reverse(ops)) {
    for (OpOperand &use : llvm::make_early_inc_range(op->getUses())) {
      Operation *user = use.getOwner();
      while (user->getParentOp() != map && !isControlFlow(user->getParentOp()))
        user = user->getParentOp();
      if (user->getParentOp() != map)
        use.set(OpBuilder(user).clone(*op)->getResult(0));
    }
    if (op->use_empty())
      op->erase();
  }
}

void RaggedBody::buildMap(ArrayRef<Operation *> ops, ArrayRef<Value> outputs) {
  Location loc = draft.getLoc();
  b.setLoc(loc);
  // Only an operand can tell a dynamic batch size.
  SmallVector<Value> inputs = {
      tensor::EmptyOp::create(b, OpFoldResult(batchSize), b.getI8Type())};
  SmallVector<BatchAxis> inAxes = {0};
  auto map = MapOp::create(b, ValueRange(outputs).getTypes(), inputs, inAxes,
                           ArrayRef<BatchAxis>());
  copySettings(draft, map);

  OpBuilder::InsertionGuard guard(b);
  Block *body = b.createBlock(&map.getRegion(), {}, b.getI8Type(), loc);
  auto readStored = [&](Value value) -> Value {
    Examples examples = stored.at(value);
    if (examples.offsets)
      return buildExample(b, examples, AxisIndexOp::create(b, nullptr),
                          value.getType());
    inputs.push_back(examples.tensor);
    inAxes.push_back(examples.axis);
    return body->addArgument(value.getType(), value.getLoc());
  };
  YieldOp::create(b, cloneForExample(ops, outputs, readStored));
  map.getInputsMutable().assign(inputs);
  map.setInAxesAttr(AxesAttr::get(b.getContext(), inAxes));
  sinkRaggedValues(map, callees);

  // A shared value that a loop has stored is no longer known to be.
  MappedAnalysis own(map, callees);
  SmallVector<BatchAxis> outAxes(outputs.size());
  for (auto [output, yielded, result, axis] : llvm::zip_equal(
           outputs, map.getYieldedValues(), map.getResults(), outAxes)) {
    if (!own.isMapped(yielded)) {
      shared.map(output, result);
      continue;
    }
    axis = 0;
    result.setType(getBatchedType(output.getType(), 0, ShapedType::kDynamic));
    store(output, {result});
  }
  map.setOutAxesAttr(AxesAttr::get(b.getContext(), outAxes));
}

FailureOr<SmallVector<Examples>>
RaggedBody::buildLoop(ArrayRef<Operation *> ops, ArrayRef<StageOutput> outputs,
                      bool isParallel) {
  b.setLoc(draft.getLoc());
  if (isParallel && !weights)
    weights = createFilled(b, {(b.wrap(batchSize) + 1).getValue()},
                           arith::ConstantIndexOp::create(b, 0));
  Values values =
      llvm::map_to_vector(outputs, [](StageOutput one) { return one.value; });
  auto runExample = [&](Value index) {
    return cloneForExample(ops, values, [&](Value value) {
      return buildExample(b, stored.at(value), index, value.getType());
    });
  };

  SmallVector<Examples> results(outputs.size());
  SmallVector<Sizes> sizes;
  // The output and the axis of each extent that only an example can tell.
  SmallVector<std::pair<size_t, int64_t>> open;
  for (auto [position, output, result] : llvm::enumerate(outputs, results)) {
    Sizes &own = sizes.emplace_back(buildTracedSizes(b, draft, output.value));
    if (output.isPacked) {
      result.offsets = findOffsets(output.value);
      own[0] = result.offsets ? countRows(result.offsets) : Value();
    }
    for (auto [axis, size] : llvm::enumerate(own))
      if (!size)
        open.emplace_back(position, axis);
  }

  if (!open.empty()) {
    for (Operation *op : ops)
      if (Operation *effect = callees.findSideEffect(op))
        return emitError(effect->getLoc())
               << "this side effect would happen twice, since the examples "
                  "first run to tell the size of a result";
    SmallVector<Examples> vectors;
    for (size_t count = open.size(); count > 0; --count)
      vectors.push_back({tensor::EmptyOp::create(b, OpFoldResult(batchSize),
                                                 b.getIndexType())});
    Values extents = buildExampleLoop(
        b, batchSize, vectors, isParallel ? weights : Value(),
        [&](Value index) {
          Values example = runExample(index);
          return llvm::map_to_vector(open, [&](auto extent) -> Value {
            return tensor::DimOp::create(b, example[extent.first],
                                         extent.second);
          });
        });
    for (auto [extent, each] : llvm::zip_equal(open, extents)) {
      auto [position, axis] = extent;
      if (axis > 0 || !outputs[position].isPacked) {
        sizes[position][axis] = buildCommonExtent(b, each);
        continue;
      }
      results[position].offsets = buildOffsets(b, each);
      sizes[position][0] = countRows(results[position].offsets);
    }
  }

  for (auto [output, result, own] : llvm::zip_equal(outputs, results, sizes))
    result.tensor = tensor::EmptyOp::create(
        b, output.isPacked ? own : inserting(own, 0, batchSize),
        getElementTypeOrSelf(output.value));
  Values filled = buildExampleLoop(b, batchSize, results,
                                   isParallel ? weights : Value(), runExample);
  for (auto [result, tensor] : llvm::zip_equal(results, filled))
    result.tensor = tensor;
  return results;
}
