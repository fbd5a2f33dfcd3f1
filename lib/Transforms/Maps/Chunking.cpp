//===- Chunking.cpp - Running a map on a few examples at a time -----------===//
//
//   %ys = map(%xs) {chunk_size = 4}
//     => %ys = scf.for %i = 0 to %n step 4 { insert(map(%xs[%i : up to 4])) }
//
//===----------------------------------------------------------------------===//

#include "Analysis/MappedAnalysis.h"
#include "IR/BatchTypes.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;

MapOp vmap::buildChunk(OpBuilder &builder, MapOp map, OpFoldResult offset,
                       OpFoldResult count) {
  Location loc = map.getLoc();
  int64_t staticCount = isa<Attribute>(count) ? *getConstantIntValue(count)
                                              : ShapedType::kDynamic;
  SmallVector<Value> inputs;
  SmallVector<BatchAxis> inAxes;
  for (auto [position, input] : llvm::enumerate(map.getInputs())) {
    BatchAxis axis = inAxes.emplace_back(map.getInAxis(position));
    inputs.push_back(
        axis ? buildBatchSlice(builder, loc, input, *axis, offset, count)
             : input);
  }
  // Only an operand can tell a dynamic batch size.
  bool needsWitness =
      ShapedType::isDynamic(staticCount) &&
      llvm::none_of(inAxes, [](BatchAxis axis) { return axis; });
  if (needsWitness) {
    inputs.push_back(
        tensor::EmptyOp::create(builder, loc, count, builder.getI8Type()));
    inAxes.push_back(0);
  }

  SmallVector<Type> types;
  SmallVector<BatchAxis> outAxes;
  for (auto [position, type] :
       llvm::enumerate(map.getYieldedValues().getTypes())) {
    BatchAxis axis = outAxes.emplace_back(map.getOutAxis(position));
    types.push_back(axis ? getBatchedType(type, *axis, staticCount) : type);
  }
  auto chunk = MapOp::create(builder, loc, types, inputs, inAxes, outAxes);
  chunk.setAxisNameAttr(map.getAxisNameAttr());
  setSchedule(chunk, getSchedule(map));
  if (ShapedType::isStatic(staticCount))
    chunk.setAxisSize(staticCount);
  builder.cloneRegionBefore(map.getRegion(), chunk.getRegion(),
                            chunk.getRegion().end());
  if (needsWitness)
    chunk.getBody()->addArgument(builder.getI8Type(), loc);
  return chunk;
}

void vmap::replaceWithChunks(RewriterBase &rewriter, MapOp map,
                             OpFoldResult size) {
  replaceWithPieces(
      rewriter, map, size, [&](OpFoldResult offset, OpFoldResult count) {
        return SmallVector<Value>(
            buildChunk(rewriter, map, offset, count).getResults());
      });
}

static int64_t getElementBytes(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * getElementBytes(complex.getElementType());
  return type.isIntOrFloat() ? llvm::divideCeil(type.getIntOrFloatBitWidth(), 8)
                             : sizeof(int64_t);
}

namespace {
/// Adds up the values that one example of a map computes. It does not count on
/// memory being reused, so the sum is on the safe side.
class Footprint {
public:
  Footprint(OpBuilder &outside, MapOp map)
      : builder(map.getLoc(), outside), map(map), analysis(map, callees) {}

  /// Builds the number of bytes in front of the map.
  Value build() { return measure(map.getRegion()); }

  /// An op whose size could not be counted, or null.
  Operation *unknown = nullptr;

private:
  Value getConstant(int64_t value) {
    return arith::ConstantIndexOp::create(builder, value);
  }
  Value add(Value lhs, Value rhs) {
    return builder.createOrFold<arith::AddIOp>(lhs, rhs);
  }
  Value multiply(Value lhs, Value rhs) {
    return builder.createOrFold<arith::MulIOp>(lhs, rhs);
  }
  Value getExtent(Value value, int64_t axis, Operation *user);
  Value measure(Region &region);
  Value measure(Operation *op);
  Value measureCallee(func::CallOp call);
  Value getBatchSize(MapOp nested);

  ImplicitLocOpBuilder builder;
  MapOp map;
  CalleeCache callees;
  MappedAnalysis analysis;
  DenseMap<Operation *, Value> calleeBytes;
};
} // namespace

Value Footprint::getExtent(Value value, int64_t axis, Operation *user) {
  if (int64_t size = getExampleShape(value.getType())[axis];
      ShapedType::isStatic(size))
    return getConstant(size);
  if (map->isAncestor(user))
    if (Value size = buildTracedSize(builder, map, value, axis))
      return size;
  unknown = user;
  return getConstant(1);
}

Value Footprint::getBatchSize(MapOp nested) {
  if (int64_t size = nested.getStaticBatchSize(); ShapedType::isStatic(size))
    return getConstant(size);
  unsigned position = 0;
  while (!nested.getInAxis(position))
    ++position;
  return getExtent(nested.getInputs()[position], *nested.getInAxis(position),
                   nested);
}

Value Footprint::measureCallee(func::CallOp call) {
  func::FuncOp callee = callees.getCallee(call);
  if (!callee)
    return getConstant(0);
  // The placeholder ends a recursion.
  if (calleeBytes.try_emplace(callee, getConstant(0)).second) {
    Value bytes = measure(callee.getBody());
    calleeBytes[callee] = bytes;
  }
  return calleeBytes[callee];
}

Value Footprint::measure(Operation *op) {
  Value total = getConstant(0);
  // In a callee, everything counts as mapped.
  bool isShared = map->isAncestor(op) && !analysis.touchesMappedValue(op);
  if (isShared || isa<tensor::CastOp, tensor::CollapseShapeOp, tensor::DimOp,
                      tensor::EmptyOp, tensor::ExpandShapeOp>(op))
    return total;

  for (Value result : op->getResults()) {
    Value bytes = getConstant(getElementBytes(getElementTypeOrSelf(result)));
    for (int64_t axis : llvm::seq(getExampleShape(result.getType()).size()))
      bytes = multiply(bytes, getExtent(result, axis, op));
    total = add(total, bytes);
  }
  if (auto call = dyn_cast<func::CallOp>(op))
    return add(total, measureCallee(call));
  if (auto nested = dyn_cast<MapOp>(op)) {
    Value each = measure(nested.getRegion());
    return add(total, multiply(each, getBatchSize(nested)));
  }
  if (isa<RegionBranchOpInterface>(op))
    for (Region &region : op->getRegions())
      total = add(total, measure(region));
  return total;
}

Value Footprint::measure(Region &region) {
  Value total = getConstant(0);
  for (Operation &op : region.getOps())
    total = add(total, measure(&op));
  return total;
}

/// Builds the number of examples of `stage` that fit in `limit` bytes, or 1.
static OpFoldResult buildChunkSize(RewriterBase &rewriter, MapOp stage,
                                   int64_t limit) {
  Location loc = stage.getLoc();
  Block scratch;
  OpBuilder builder(stage.getContext());
  builder.setInsertionPointToEnd(&scratch);
  Footprint footprint(builder, stage);
  Value bytes = footprint.build();
  if (footprint.unknown) {
    emitWarning(footprint.unknown->getLoc())
        << "the size of this result is not known in advance, so the memory "
           "limit is kept by running one example at a time; set a chunk size "
           "instead";
    return rewriter.getIndexAttr(1);
  }

  Value one = arith::ConstantIndexOp::create(builder, loc, 1);
  Value budget = arith::ConstantIndexOp::create(builder, loc, limit);
  Value count = builder.createOrFold<arith::DivSIOp>(
      loc, budget, builder.createOrFold<arith::MaxSIOp>(loc, bytes, one));
  count = builder.createOrFold<arith::MaxSIOp>(loc, count, one);
  if (std::optional<int64_t> constant = getConstantIntValue(count))
    return rewriter.getIndexAttr(*constant);
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(scratch)))
    if (op.use_empty() && &op != count.getDefiningOp())
      op.erase();
  stage->getBlock()->getOperations().splice(stage->getIterator(),
                                            scratch.getOperations());
  return count;
}

static LogicalResult chunkMap(RewriterBase &rewriter, MapOp map) {
  std::optional<int64_t> chunkSize = map.getChunkSize();
  std::optional<int64_t> limit = map.getMemoryLimit();
  map.removeChunkSizeAttr();
  map.removeMemoryLimitAttr();
  auto fitsInOneChunk = [](MapOp whole, std::optional<int64_t> step) {
    int64_t size = whole.getStaticBatchSize();
    return ShapedType::isStatic(size) && step >= size;
  };
  if (fitsInOneChunk(map, chunkSize) || CalleeCache().findSideEffect(map))
    return success();

  if (failed(checkMap(map)))
    return failure();
  ScheduleAttr schedule = getSchedule(map);
  FailureOr<SmallVector<MapOp>> stages = splitAtReductions(
      rewriter, map, [](Location loc) { return emitError(loc); });
  if (failed(stages))
    return failure();
  for (MapOp stage : *stages) {
    setSchedule(stage, schedule);
    OpFoldResult step = chunkSize ? rewriter.getIndexAttr(*chunkSize)
                                  : buildChunkSize(rewriter, stage, *limit);
    if (!fitsInOneChunk(stage, getConstantIntValue(step)))
      replaceWithChunks(rewriter, stage, step);
  }
  return success();
}

LogicalResult vmap::chunkMaps(Operation *root) {
  // Innermost first, since chunking a map copies those in it.
  SmallVector<MapOp> maps;
  root->walk([&](MapOp map) {
    if (map.getChunkSize() || map.getMemoryLimit())
      maps.push_back(map);
  });
  IRRewriter rewriter(root->getContext());
  for (MapOp map : maps)
    if (failed(chunkMap(rewriter, map)))
      return failure();
  return success();
}
