//===- Tasks.cpp - Pieces of a batch for threads --------------------------===//
//
//   vmap.map(%xs) { BODY }
//     ->  scf.forall (%task) { vmap.map(%xs[%task * size : size]) { BODY } }
//
// A piece goes through the whole body on one thread, so there is no barrier
// between ops, and no intermediate value is as large as the batch.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Tasks.h"

#include "Codegen/Schedule/PlanChunks.h"
#include "Codegen/Schedule/Strategy.h"
#include "Codegen/Schedule/Work.h"
#include "Codegen/Target/CostModel.h"
#include "Codegen/Utils/Loops.h"
#include "IR/BatchTypes.h"
#include "IR/FormulaBuilder.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/Transforms/Transforms.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

/// Builds a map that reduces the partial results of the chunks.
static Value combinePartials(ImplicitLocOpBuilder &builder, Value partials,
                             BatchReduceOp reduce) {
  auto map =
      MapOp::create(builder, reduce.getType(), partials, ArrayRef<BatchAxis>{0},
                    ArrayRef<BatchAxis>{std::nullopt});
  scheduleWhole(map);
  OpBuilder::InsertionGuard guard(builder);
  Value partial =
      builder
          .createBlock(&map.getRegion(), {}, reduce.getType(), reduce.getLoc())
          ->getArgument(0);
  YieldOp::create(builder, BatchReduceOp::create(builder, reduce.getKind(),
                                                 partial, /*axis_name=*/nullptr)
                               .getResult());
  return map.getResult(0);
}

/// Lets `chunk` compute its part of each operand that is only a function of the
/// position, as vmap.axis_index has become, so that the whole is never stored.
static void generateOperandsInPlace(MapOp chunk) {
  for (Value input : chunk.getInputs()) {
    auto slice = input.getDefiningOp<tensor::ExtractSliceOp>();
    auto source =
        slice ? slice.getSource().getDefiningOp<linalg::GenericOp>() : nullptr;
    if (!source || source.getNumDpsInputs() > 0 ||
        source.getNumReductionLoops() > 0 ||
        !llvm::hasSingleElement(source.getBlock()->without_terminator()))
      continue;
    IRRewriter rewriter(slice);
    FailureOr<TilingResult> part = tensor::replaceExtractSliceWithTiledProducer(
        rewriter, slice, cast<OpResult>(slice.getSource()));
    if (succeeded(part))
      rewriter.replaceOp(slice, part->tiledValues);
  }
}

/// `getChunk` builds the place of a chunk in the batch from its number.
static MapOp buildTasks(ImplicitLocOpBuilder &builder, MapOp map,
                        OpFoldResult total, OpFoldResult count,
                        function_ref<Piece(Value)> getChunk) {
  // A reduction is stacked too, with one partial result for each chunk.
  SmallVector<Value> outputs;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    Sizes sizes = buildTracedSizes(builder, map, value);
    BatchAxis axis = map.getOutAxis(position);
    outputs.push_back(tensor::EmptyOp::create(
        builder, inserting(sizes, axis.value_or(0), axis ? total : count),
        getElementTypeOrSelf(value)));
  }

  auto loop = scf::ForallOp::create(builder, count, outputs, std::nullopt);
  builder.setInsertionPointToStart(loop.getBody());
  Piece piece = getChunk(loop.getInductionVar(0));
  MapOp chunk = buildChunk(builder, map, piece.offset, piece.size);
  generateOperandsInPlace(chunk);
  for (auto [position, output] : llvm::enumerate(loop.getRegionOutArgs())) {
    builder.setInsertionPoint(loop.getTerminator());
    BatchAxis axis = map.getOutAxis(position);
    Value part = chunk.getResult(position);
    if (!axis && isa<TensorType>(part.getType()))
      part = insertUnitAxes(builder, part, 0);
    else if (!axis)
      part = tensor::FromElementsOp::create(builder, part);

    // Sizes from outside the chunk let it write straight to the output.
    OpBuilder::InsertPoint end = builder.saveInsertionPoint();
    builder.setInsertionPoint(chunk);
    Sizes sizes = buildSizes(builder, map.getLoc(), outputs[position]);
    Sizes offsets(sizes.size(), builder.getIndexAttr(0));
    sizes[axis.value_or(0)] = axis ? piece.size : builder.getIndexAttr(1);
    offsets[axis.value_or(0)] = axis ? piece.offset : loop.getInductionVar(0);
    builder.restoreInsertionPoint(end);
    part = castTo(builder, part,
                  getTensorType(part).clone(decomposeMixedValues(sizes).first));
    builder.setInsertionPointToEnd(loop.getTerminator().getBody());
    tensor::ParallelInsertSliceOp::create(
        builder, part, output, offsets, sizes,
        Sizes(sizes.size(), builder.getIndexAttr(1)));
  }

  builder.setInsertionPoint(map);
  SmallVector<Value> results;
  for (auto [position, result, value] :
       llvm::enumerate(loop.getResults(), map.getYieldedValues()))
    results.push_back(
        map.getOutAxis(position)
            ? castTo(builder, result, map.getResult(position).getType())
            : combinePartials(builder, result,
                              value.getDefiningOp<BatchReduceOp>()));
  IRRewriter(map).replaceOp(map, results);
  return chunk;
}

MapOp codegen::distribute(MapOp map, int64_t size) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OpFoldResult total = buildBatchSize(builder, map);
  OpFoldResult each = builder.getIndexAttr(size);
  return buildTasks(
      builder, map, total, countPieces(builder, total, each),
      [&](Value index) { return getPiece(builder, total, each, index); });
}

/// Builds `suit` of the number of threads, or `otherwise` if `total` is at most
/// `small`. Such a call could take longer to plan than to run.
static Value suitThreads(FormulaBuilder &b, OpFoldResult total, Scalar small,
                         int64_t otherwise, function_ref<Scalar(Scalar)> suit) {
  auto ask = [&]() -> Scalars {
    return {suit(b.wrap(ThreadCountOp::create(b).getResult()))};
  };
  Scalar fixed = b.constant(otherwise, b.getIndexType());
  return b.when(b.wrap(total) > small, ask, fixed).front().getValue();
}

MapOp codegen::distributeVectors(MapOp map, ScheduleAttr schedule) {
  int64_t size = schedule.getSize(), width = schedule.getWidth();
  int64_t least = std::clamp<int64_t>(llvm::alignTo(schedule.getGrain(), width),
                                      width, size);
  int64_t known = map.getStaticBatchSize();
  // The order of a sum must not depend on the threads, and inside a task they
  // have work already.
  bool isFixed = hasSharedResult(map) ||
                 map->getParentOfType<scf::ForallOp>() || size == least ||
                 known >= cost::kEnoughTasks * size;
  if (ShapedType::isStatic(known) && known <= (isFixed ? size : least))
    return map;
  if (isFixed)
    return distribute(map, size);

  FormulaBuilder b(map.getLoc(), map);
  OpFoldResult total = buildBatchSize(b, map);
  Value each = suitThreads(b, total, least, least, [&](Scalar threads) {
    Scalar vectors =
        b.wrap(total) / (threads * (cost::kTasksPerThread * width));
    return clamp(vectors * width, least, size);
  });
  return buildTasks(
      b, map, total, countPieces(b, total, each),
      [&](Value index) { return getPiece(b, total, each, index); });
}

/// Builds how many runs of the grain of `schedule` there are in `total`, or 1.
static Value countGrains(ImplicitLocOpBuilder &builder, MapOp map, Value total,
                         ScheduleAttr schedule) {
  auto getIndex = [&](int64_t index) -> Value {
    return arith::ConstantIndexOp::create(builder, index);
  };
  Value grain = getValueOrCreateConstantIndexOp(
      builder, builder.getLoc(),
      buildScaledCount(builder, map, schedule.getGrain()));
  // Such a partial result grows as the examples do.
  if (llvm::any_of(map.getYieldedValues(), [](Value value) {
        return value.getDefiningOp<BatchReduceOp>() && isOpen(value);
      }))
    grain = builder.createOrFold<arith::MaxUIOp>(
        grain,
        getIndex(std::min(schedule.getGrain(), cost::kMinGrainOfOpenResult)));
  return builder.createOrFold<arith::MaxUIOp>(
      builder.createOrFold<arith::DivUIOp>(total, grain), getIndex(1));
}

/// Builds the number of grains, rounded down to a power of two, which most
/// numbers of threads divide.
static Value countBlocks(ImplicitLocOpBuilder &builder, MapOp map, Value total,
                         ScheduleAttr schedule) {
  Value count = countGrains(builder, map, total, schedule);
  Type word = builder.getI64Type();
  Value power = builder.createOrFold<arith::ShRUIOp>(
      arith::ConstantIntOp::create(builder, word, APInt::getSignedMinValue(64)),
      builder.createOrFold<math::CountLeadingZerosOp>(
          builder.createOrFold<arith::IndexCastOp>(word, count)));
  return builder.createOrFold<arith::MinUIOp>(
      builder.createOrFold<arith::IndexCastOp>(total.getType(), power),
      arith::ConstantIndexOp::create(builder, schedule.getBlocks()));
}

/// Builds the least multiple of the threads that cuts `total` into chunks. Only
/// those count that would get a grain.
static Value countChunks(ImplicitLocOpBuilder &builder, MapOp map, Value total,
                         ScheduleAttr schedule) {
  FormulaBuilder b(builder.getLoc(), builder);
  int64_t few = std::clamp<int64_t>(schedule.getGrain(), 1, schedule.getSize());
  Scalar oneChunk = min(b.wrap(buildScaledCount(b, map, few)), few);
  return suitThreads(b, total, oneChunk, 1, [&](Scalar available) {
    Value threads = available.getValue();
    if (schedule.getGrain())
      threads = arith::MinUIOp::create(b, threads,
                                       countGrains(b, map, total, schedule));
    OpFoldResult size = buildChunkSize(b, map, schedule.getSize());
    Value chunks = b.createOrFold<arith::CeilDivUIOp>(
        total, getValueOrCreateConstantIndexOp(b, b.getLoc(), size));
    Value rounds = arith::CeilDivUIOp::create(b, chunks, threads);
    return b.wrap(rounds) * b.wrap(threads);
  });
}

MapOp codegen::distributeEvenly(MapOp map, ScheduleAttr schedule) {
  bool reduces = hasSharedResult(map);
  if (map.getStaticBatchSize() == 1 || (!reduces && schedule.getSize() == 1))
    return distribute(map, 1);

  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OpFoldResult batchSize = buildBatchSize(builder, map);
  Value total =
      getValueOrCreateConstantIndexOp(builder, map.getLoc(), batchSize);
  Value count = builder.createOrFold<arith::MinUIOp>(
      total, reduces ? countBlocks(builder, map, total, schedule)
                     : countChunks(builder, map, total, schedule));
  if (std::optional<SmallVector<int64_t>> known =
          getConstantIntValues({total, count});
      known && known->front() % known->back() == 0) {
    OpFoldResult each = builder.getIndexAttr(known->front() / known->back());
    return buildTasks(
        builder, map, batchSize, getAsOpFoldResult(count),
        [&](Value index) { return getPiece(builder, batchSize, each, index); });
  }

  // The first pieces have one example more than the others.
  auto getChunk = [&](Value index) -> Piece {
    Value size = builder.createOrFold<arith::DivUIOp>(total, count);
    Value numLonger = builder.createOrFold<arith::RemUIOp>(total, count);
    Value isLonger = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                           index, numLonger);
    Value extra =
        arith::IndexCastUIOp::create(builder, index.getType(), isLonger);
    return {arith::AddIOp::create(
                builder, arith::MulIOp::create(builder, index, size),
                arith::MinUIOp::create(builder, index, numLonger)),
            arith::AddIOp::create(builder, size, extra).getResult()};
  };
  return buildTasks(builder, map, batchSize, getAsOpFoldResult(count),
                    getChunk);
}
