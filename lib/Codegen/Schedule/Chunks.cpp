//===- Chunks.cpp - Chunks of a batch for threads and caches --------------===//
//
//   vmap.map(%xs) { BODY }
//     ->  scf.forall (%chunk) { vmap.map(%xs[%chunk * size : size]) { BODY } }
//
// A chunk goes through the whole body on one thread, so there is no barrier
// between ops, and no intermediate value is as large as the batch.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Schedule/Chunks.h"

#include "Analysis/MappedAnalysis.h"
#include "Codegen/Target/Target.h"
#include "Codegen/Utils/Loops.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static double estimateCount(ArrayRef<int64_t> shape) {
  double count = 1;
  for (int64_t extent : shape)
    count *= ShapedType::isStatic(extent) ? extent : kTypicalExtent;
  return count;
}

static double estimateCount(Value value) {
  return estimateCount(getExampleShape(value.getType()));
}

int64_t codegen::chooseChunkSize(MapOp map, int64_t cacheBytes) {
  CalleeCache callees;
  MappedAnalysis analysis(map, callees);
  double largestBytes = 4, numWeights = 0, work = 1;
  map.getRegion().walk([&](Operation *op) {
    for (Value result : op->getResults())
      if (analysis.isMapped(result))
        largestBytes = std::max(
            largestBytes, estimateCount(result) *
                              getLaneBits(getElementTypeOrSelf(result)) / 8);
    auto structured = dyn_cast<linalg::LinalgOp>(op);
    if (!structured || !analysis.touchesMappedValue(op))
      return;
    // A step of a product runs from registers, and any other from a cache.
    bool isProduct = structured.getNumReductionLoops() > 0 &&
                     structured.getNumDpsInputs() == 2;
    work +=
        estimateCount(structured.getStaticLoopRanges()) * (isProduct ? 1 : 8);
    for (Value input : structured.getDpsInputs())
      if (isProduct && !analysis.isMapped(input))
        numWeights += estimateCount(input);
  });

  // An op has a few operands in the cache at once. But each chunk reads all the
  // weights again, which takes many uses of each to pay for.
  constexpr double liveValues = 6, usesOfEachWeight = 256, maxSize = 1 << 14;
  return std::clamp(std::max(cacheBytes / (liveValues * largestBytes),
                             usesOfEachWeight * numWeights / work),
                    1.0, maxSize);
}

/// Builds a map that reduces the partial results of the chunks.
static Value combinePartials(ImplicitLocOpBuilder &builder, Value partials,
                             BatchReduceOp reduce) {
  auto map =
      MapOp::create(builder, reduce.getType(), partials, ArrayRef<BatchAxis>{0},
                    ArrayRef<BatchAxis>{std::nullopt});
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

/// `getChunk` builds the place of a chunk in the batch from its number.
static FailureOr<MapOp> buildChunks(RewriterBase &rewriter,
                                    ImplicitLocOpBuilder &builder, MapOp map,
                                    OpFoldResult total, OpFoldResult count,
                                    function_ref<Piece(Value)> getChunk) {
  // A reduction is stacked too, with one partial result for each chunk.
  SmallVector<Value> outputs;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    Sizes sizes = buildTracedSizes(builder, map, value);
    if (llvm::is_contained(sizes, OpFoldResult()))
      return failure();
    BatchAxis axis = map.getOutAxis(position);
    outputs.push_back(tensor::EmptyOp::create(
        builder, inserting(sizes, axis.value_or(0), axis ? total : count),
        getElementTypeOrSelf(value)));
  }

  auto loop = scf::ForallOp::create(builder, count, outputs, std::nullopt);
  builder.setInsertionPointToStart(loop.getBody());
  Piece piece = getChunk(loop.getInductionVar(0));
  MapOp chunk = buildChunk(builder, map, piece.offset, piece.size);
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
  rewriter.replaceOp(map, results);
  return chunk;
}

FailureOr<MapOp> codegen::distribute(RewriterBase &rewriter, MapOp map,
                                     int64_t size) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OpFoldResult total = buildBatchSize(builder, map);
  OpFoldResult each = builder.getIndexAttr(size);
  return buildChunks(
      rewriter, builder, map, total, countPieces(builder, total, each),
      [&](Value index) { return getPiece(builder, total, each, index); });
}

FailureOr<MapOp> codegen::distributeEvenly(RewriterBase &rewriter, MapOp map,
                                           int64_t limit, int64_t numThreads) {
  if (limit == 1)
    return distribute(rewriter, map, 1);
  // With no remainder, every shape stays static.
  if (int64_t total = map.getStaticBatchSize(); ShapedType::isStatic(total)) {
    int64_t share = llvm::divideCeil(total, numThreads);
    int64_t most = llvm::divideCeil(share, llvm::divideCeil(share, limit));
    for (int64_t size = most; 2 * size > most; --size)
      if (total % size == 0 && (total < numThreads || share % size == 0))
        return distribute(rewriter, map, size);
  }

  ImplicitLocOpBuilder builder(map.getLoc(), map);
  auto getValue = [&](OpFoldResult size) {
    return getValueOrCreateConstantIndexOp(builder, map.getLoc(), size);
  };
  OpFoldResult total = buildBatchSize(builder, map);
  OpFoldResult rounds =
      countPieces(builder, total, builder.getIndexAttr(limit * numThreads));
  Value count = builder.createOrFold<arith::MinUIOp>(
      getValue(total),
      builder.createOrFold<arith::MulIOp>(
          getValue(rounds), getValue(builder.getIndexAttr(numThreads))));
  // The first chunks have one example more than the others.
  auto getChunk = [&](Value index) -> Piece {
    Value size = builder.createOrFold<arith::DivUIOp>(getValue(total), count);
    Value numLonger =
        builder.createOrFold<arith::RemUIOp>(getValue(total), count);
    Value isLonger = arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                           index, numLonger);
    Value extra =
        arith::IndexCastUIOp::create(builder, index.getType(), isLonger);
    return {arith::AddIOp::create(
                builder, arith::MulIOp::create(builder, index, size),
                arith::MinUIOp::create(builder, index, numLonger)),
            arith::AddIOp::create(builder, size, extra).getResult()};
  };
  return buildChunks(rewriter, builder, map, total, getAsOpFoldResult(count),
                     getChunk);
}
