//===- Lanes.cpp - Examples as SIMD lanes ---------------------------------===//
//
//   vmap.map(%xs) { BODY }
//     ->  scf.for %example {simd_lanes = 32} { BODY on scalars }
//
// The state of an example stays in registers from its inputs to its results,
// and a loop in the body ends when one vector of examples is done.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Lanes.h"

#include "Codegen/CPU/Host.h"
#include "Codegen/Loops.h"
#include "Codegen/Scalarize.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps.h"
#include "Transforms/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = Scalarizer::Values;

static BatchReduceOp getReduction(MapOp map, unsigned position) {
  if (map.getOutAxis(position))
    return nullptr;
  return map.getYieldedValues()[position].getDefiningOp<BatchReduceOp>();
}

/// The loop carries each stacked result, and each element of a reduction.
static Values buildInits(ImplicitLocOpBuilder &builder, MapOp map,
                         OpFoldResult size) {
  Values inits;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    Sizes sizes = getSizes(builder, value);
    if (BatchReduceOp reduce = getReduction(map, position))
      llvm::append_range(inits, Scalarizer(builder).getElements(
                                    buildIdentity(builder, reduce, sizes)));
    else
      inits.push_back(tensor::EmptyOp::create(
          builder, inserting(sizes, *map.getOutAxis(position), size),
          getElementTypeOrSelf(value)));
  }
  return inits;
}

static LogicalResult buildExample(ImplicitLocOpBuilder &builder, MapOp map,
                                  scf::ForOp loop) {
  Scalarizer scalarizer(builder);
  Value example = loop.getInductionVar();
  for (auto [position, input, argument] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArguments())) {
    if (BatchAxis axis = map.getInAxis(position))
      scalarizer.bindExample(argument, input, *axis, example);
    else
      scalarizer.bindShared(argument, input);
  }
  if (failed(scalarizer.addOps(*map.getBody())))
    return failure();

  Values carries(loop.getRegionIterArgs());
  Value *carry = carries.begin();
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    Values elements = scalarizer.getElements(value);
    if (BatchReduceOp reduce = getReduction(map, position)) {
      for (Value element : elements) {
        *carry = buildCombination(builder, reduce, *carry, element);
        ++carry;
      }
      continue;
    }
    const Value *element = elements.begin();
    int64_t axis = *map.getOutAxis(position);
    scalarizer.forEachPosition(
        getExampleShape(value.getType()), [&](ValueRange indices) {
          *carry = tensor::InsertOp::create(builder, *element++, *carry,
                                            inserting(indices, axis, example));
        });
    ++carry;
  }
  scf::YieldOp::create(builder, carries);
  return success();
}

/// What a failure leaves is fit only to be erased.
static FailureOr<scf::ForOp> buildLoop(ImplicitLocOpBuilder &builder,
                                       MapOp map) {
  OpFoldResult size = buildBatchSize(builder, map);
  Values inits = buildInits(builder, map, size);
  Values bounds = getValueOrCreateConstantIndexOp(
      builder, map.getLoc(),
      {builder.getIndexAttr(0), size, builder.getIndexAttr(1)});
  auto loop =
      scf::ForOp::create(builder, bounds[0], bounds[1], bounds[2], inits);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  if (failed(buildExample(builder, map, loop)))
    return failure();
  eraseDeadOps(loop.getRegion());
  return loop;
}

std::optional<int64_t> codegen::chooseLanes(MapOp map, int64_t vectorBits) {
  if (map.getNumResults() == 0 ||
      !llvm::all_of(map.getYieldedValues().getTypes(), Scalarizer::isSmall) ||
      !llvm::all_of(map.getBody()->getArgumentTypes(), [](Type type) {
        return isStackableType(type) && isLaneType(getElementTypeOrSelf(type));
      }))
    return std::nullopt;
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OwningOpRef<scf::ExecuteRegionOp> trial =
      scf::ExecuteRegionOp::create(builder, TypeRange());
  builder.createBlock(&trial->getRegion());
  FailureOr<scf::ForOp> loop = buildLoop(builder, map);
  if (failed(loop))
    return std::nullopt;

  int64_t numOps = 0, numStrided = 0, laneBits = 32;
  size_t numCarries = 0;
  bool hasLoop = false, mayDiverge = false;
  loop->getRegion().walk([&](Operation *op) {
    if (isa<tensor::ExtractOp, tensor::InsertOp>(op)) {
      // Lanes are neighbours in memory if the example is the last index.
      numStrided += llvm::is_contained(op->getOperands().drop_back(),
                                       loop->getInductionVar());
    } else if (isa<LoopLikeOpInterface>(op)) {
      hasLoop = true;
      mayDiverge |= isa<scf::WhileOp>(op);
      numCarries = std::max<size_t>(numCarries, op->getNumResults());
    } else if (op->getNumOperands() > 0) {
      ++numOps;
    }
    for (Type type : op->getResultTypes())
      if (isa<FloatType>(type))
        laneBits = std::max(laneBits, getLaneBits(type));
  });
  // Otherwise, gathering and scattering cost more than the arithmetic gains.
  if (!hasLoop && numOps < 3 * numStrided)
    return std::nullopt;

  // Several registers for each carry hide the latency of one round, but make
  // more examples wait for the slowest.
  int64_t registers = vectorBits >= 512 ? 32 : 16;
  int64_t copies =
      hasLoop ? registers / (2 * std::max<size_t>(numCarries, 1)) : 1;
  copies = llvm::bit_floor<uint64_t>(
      std::clamp<int64_t>(copies, 1, mayDiverge ? 2 : 4));
  return copies * vectorBits / laneBits;
}

void codegen::replaceWithLanes(RewriterBase &rewriter, MapOp map,
                               int64_t lanes) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  scf::ForOp loop = *buildLoop(builder, map);
  markForSimd(loop, lanes);

  Values results;
  ValueRange rest = loop.getResults();
  for (auto [position, type] : llvm::enumerate(map.getResultTypes())) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    size_t count = 1;
    if (tensor && getReduction(map, position)) {
      count = tensor.getNumElements();
      results.push_back(tensor::FromElementsOp::create(builder, type,
                                                       rest.take_front(count)));
    } else {
      results.push_back(castTo(builder, rest.front(), type));
    }
    rest = rest.drop_front(count);
  }
  rewriter.replaceOp(map, results);
}
