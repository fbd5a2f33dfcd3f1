//===- Ranks.cpp - A batch that the ranks of an MPI job share -------------===//
//
//   map(%xs) { %s = batch_reduce %x; yield f(%x, %s, axis_index) }
//     ->  %first, %size = vmapMpiShare(dim %xs)
//         %s = vmapMpiAllReduce(map(%xs) { yield batch_reduce %x })
//         map(%xs) { yield f(%x, %s, %first + axis_index) }
//
// The maps are cut where one process would cut them, and get the same
// schedules. So an example keeps its bits.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Batches/Ranks.h"

#include "Analysis/Collectives.h"
#include "IR/FormulaBuilder.h"
#include "IR/RaggedAxes.h"
#include "MPI/Collectives.h"
#include "Transforms/Maps/Exchanges.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "Transforms/Maps/SplitPlan.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static constexpr StringLiteral kCallPrefix = "vmapMpi";

static bool callsOtherRanks(Operation *root) {
  return root
      ->walk([](KernelCallOp call) {
        return WalkResult(failure(call.getKernel().starts_with(kCallPrefix)));
      })
      .wasInterrupted();
}

/// Returns the type in which the runtime reduces `element`.
static Type getReducedType(Type element) {
  if (isa<FloatType>(element))
    return getComputeType(element);
  unsigned width = element.isIndex() ? 64 : element.getIntOrFloatBitWidth();
  return IntegerType::get(element.getContext(),
                          std::max(llvm::bit_ceil(width), 32U));
}

namespace {
class RankTransport : public Transport {
public:
  /// Builds, at `b`, where the `count` examples of this rank lie in the batch.
  /// Without a count, the runtime gives it an even share of `staticSize`.
  RankTransport(FormulaBuilder &b, Value count,
                std::optional<int64_t> staticSize);

  OpFoldResult getBatchSize(ImplicitLocOpBuilder &, MapOp) override {
    return wholeSize;
  }
  Value gather(ImplicitLocOpBuilder &builder, Value stack) override {
    return call(builder, "AllGather", stack, wholeSize);
  }
  Value take(ImplicitLocOpBuilder &builder, Value stack,
             Value sources) override {
    return call(builder, "Receive", {stack, sources}, ownCount);
  }
  Value transpose(ImplicitLocOpBuilder &builder, Value stack) override {
    return call(builder, "AllToAll", stack, ownCount);
  }
  void scatter(BatchReduceOp reduce) override { combine(reduce, ownCount); }

  /// Combines `reduce` with those of the other ranks. With `numRows`, each
  /// keeps only its own.
  void combine(BatchReduceOp reduce, Value numRows = {});

  Value first, ownCount, wholeSize;

private:
  Value call(ImplicitLocOpBuilder &builder, StringRef name, ValueRange inputs,
             Value numRows, int64_t flags = 0);
  Value callInto(ImplicitLocOpBuilder &builder, StringRef name,
                 ValueRange inputs, Value output, int64_t flags = 0);

  /// Each call takes it, and so follows the one that made it.
  Value share;
  int64_t numCalls = 0;
};
} // namespace

RankTransport::RankTransport(FormulaBuilder &b, Value count,
                             std::optional<int64_t> staticSize) {
  auto orNone = [&](std::optional<int64_t> size) -> Value {
    return arith::ConstantIndexOp::create(b, size.value_or(-1));
  };
  Value given = tensor::FromElementsOp::create(
      b, ValueRange{count ? count : orNone({}), orNone(staticSize)});
  share = callInto(
      b, "Share", given,
      tensor::EmptyOp::create(b, ArrayRef<int64_t>{3}, b.getIndexType()));
  first = b.extract(share, {0}).getValue();
  ownCount = count ? count : b.extract(share, {1}).getValue();
  wholeSize = b.extract(share, {2}).getValue();
}

/// The number of a call tells the runtime whether all ranks are at the same.
Value RankTransport::callInto(ImplicitLocOpBuilder &builder, StringRef name,
                              ValueRange inputs, Value output, int64_t flags) {
  SmallVector<Value> operands = inputs;
  if (share)
    operands.push_back(share);
  return KernelCallOp::create(builder, output.getType(),
                              (kCallPrefix + name).str(), numCalls++, flags,
                              operands, output)
      .getResult(0);
}

/// The result is like the first input, with `numRows` if that is given.
Value RankTransport::call(ImplicitLocOpBuilder &builder, StringRef name,
                          ValueRange inputs, Value numRows, int64_t flags) {
  Location loc = builder.getLoc();
  Sizes sizes = buildSizes(builder, loc, inputs.front());
  if (numRows)
    sizes.front() = numRows;

  // A rank with no example may not know the extents that the others have.
  SmallVector<OpFoldResult *> open;
  for (OpFoldResult &size : llvm::drop_begin(sizes, bool(numRows)))
    if (isa<Value>(size))
      open.push_back(&size);
  if (!open.empty()) {
    Value own = tensor::FromElementsOp::create(
        builder, llvm::map_to_vector(open, [](OpFoldResult *size) {
          return cast<Value>(*size);
        }));
    Value common =
        callInto(builder, "CommonExtents", own,
                 tensor::EmptyOp::create(builder, own.getType(), ValueRange()));
    for (auto [position, size] : llvm::enumerate(open))
      *size = tensor::ExtractOp::create(
                  builder, common,
                  arith::ConstantIndexOp::create(builder, position).getResult())
                  .getResult();
  }
  return callInto(builder, name, inputs,
                  tensor::EmptyOp::create(builder, sizes,
                                          getElementTypeOrSelf(inputs.front())),
                  flags);
}

void RankTransport::combine(BatchReduceOp reduce, Value numRows) {
  IRRewriter rewriter(reduce);
  reduce = expandToPlainSum(rewriter, reduce);
  auto uses = llvm::to_vector(llvm::make_pointer_range(reduce->getUses()));
  FormulaBuilder b(reduce.getLoc(), reduce->getNextNode());

  Type element = getElementTypeOrSelf(reduce.getType());
  int64_t flags = isa<FloatType>(element) ? VmapMpiFloats : 0;
  if (reduce.getKind() != BatchReduceKind::Sum)
    flags |= reduce.getKind() == BatchReduceKind::Max ? VmapMpiMax : VmapMpiMin;
  Value value = reduce;
  bool isScalar = !isa<TensorType>(value.getType());
  if (isScalar)
    value = tensor::FromElementsOp::create(
        b, RankedTensorType::get({}, element), value);
  value = call(b, numRows ? "ReduceScatter" : "AllReduce",
               b.convert(value, getReducedType(element)), numRows, flags);
  value = b.convert(value, element);
  if (isScalar)
    value = tensor::ExtractOp::create(b, value, ValueRange());
  value = buildCast(b, b.getLoc(), value, reduce.getType());
  for (OpOperand *use : uses)
    use->set(value);
}

LogicalResult SharedBatch::takeMarks() {
  std::optional<BatchMarks> marks = BatchMarks::get(function);
  if (!marks)
    return emitError(function.getLoc())
           << "function @" << function.getSymName()
           << " has no batch for the ranks to share; give it in-axes";
  staticSize = marks->getAxisSize();
  hasMappedArgument =
      llvm::any_of(llvm::seq(function.getNumArguments()), [&](unsigned at) {
        return marks->inAxes.getAxis(at).has_value();
      });
  if (hasMappedArgument)
    function->removeAttr(VmapDialect::AxisSizeAttrHelper::getNameStr());
  return success();
}

/// Gives a map with no mapped operand, and its function, `count` examples.
static void resize(MapOp map, Value count) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  auto function = map->getParentOfType<func::FuncOp>();
  for (unsigned position : llvm::seq(map.getYieldedValues().size())) {
    BatchAxis axis = map.getOutAxis(position);
    if (!axis)
      continue;
    AxesAttr axes = map.getOutAxes();
    Value result = map.getResult(getBatchedPosition(axes, position) +
                                 isRagged(axes, position));
    result.setType(getBatchedType(getExampleType(getTensorType(result), *axis),
                                  *axis, ShapedType::kDynamic));
  }
  function.setFunctionType(builder.getFunctionType(function.getArgumentTypes(),
                                                   map.getResultTypes()));

  SmallVector<BatchAxis> axes(map.getNumOperands());
  axes.push_back(0);
  map.removeAxisSizeAttr();
  map.getInputsMutable().append(
      tensor::EmptyOp::create(builder, OpFoldResult(count), builder.getI8Type())
          .getResult());
  map.setInAxesAttr(AxesAttr::get(map.getContext(), axes));
  map.getBody()->addArgument(builder.getI8Type(), map.getLoc());
}

LogicalResult SharedBatch::connectRanks() {
  auto map = cast<MapOp>(function.front().front());
  FormulaBuilder b(map.getLoc(), map);
  RankTransport ranks(
      b, hasMappedArgument ? cast<Value>(buildBatchSize(b, map)) : Value(),
      staticSize);
  wholeSize = ranks.wholeSize;
  if (!hasMappedArgument)
    resize(map, ranks.ownCount);

  // The indices that expanding an exchange adds are those within the rank.
  map.walk([&](AxisIndexOp index) {
    if (getOwningMap(index) != map)
      return;
    OpBuilder builder(index->getNextNode());
    auto whole =
        arith::AddIOp::create(builder, index.getLoc(), index, ranks.first);
    index.getResult().replaceAllUsesExcept(whole, whole);
  });
  for (Operation *op : findCollectives(map)) {
    if (!isa<BatchReduceOp, ReduceScatterOp>(op))
      continue;
    Type reduced = getReducedType(getElementTypeOrSelf(op->getResult(0)));
    if (reduced.getIntOrFloatBitWidth() > 64)
      return emitError(op->getLoc())
             << "MPI cannot reduce integers of more than 64 bits";
    if (auto reduce = dyn_cast<BatchReduceOp>(op))
      ranks.combine(reduce);
  }
  if (failed(expandExchanges(map, ranks)))
    return failure();
  map.walk([&](AxisSizeOp size) {
    if (getOwningMap(size) == map)
      IRRewriter(size).replaceOp(size, wholeSize);
  });
  return success();
}

LogicalResult SharedBatch::splitMaps() {
  // Nothing is cut that has no meaning, and inner maps check themselves.
  if (function.walk([](MapOp map) { return WalkResult(checkMap(map)); })
          .wasInterrupted())
    return failure();

  IRRewriter rewriter(function.getContext());
  for (MapOp map : llvm::to_vector(function.getOps<MapOp>())) {
    if (!callsOtherRanks(map))
      continue;
    guardEmptyShare(rewriter, map, wholeSize);
    DictionaryAttr settings = map->getDiscardableAttrDictionary();
    IntegerAttr chunkSize = map.getChunkSizeAttr();
    IntegerAttr memoryLimit = map.getMemoryLimitAttr();
    FailureOr<SmallVector<MapOp>> stages = splitUnguarded(
        rewriter, map, [](Location loc) { return emitError(loc); });
    if (failed(stages))
      return failure();
    for (MapOp stage : *stages) {
      assert(!callsOtherRanks(stage) && "a call follows its collective");
      stage->setDiscardableAttrs(settings);
      stage.setChunkSizeAttr(chunkSize);
      stage.setMemoryLimitAttr(memoryLimit);
    }
  }
  return success();
}
