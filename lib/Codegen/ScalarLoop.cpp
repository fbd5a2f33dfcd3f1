//===- ScalarLoop.cpp - A small map as a loop of scalar code --------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.for %example { BODY on scalars }
//
// The state of an example stays in registers from its inputs to its results,
// whether it then runs in a SIMD lane or in a thread of a GPU.
//
//===----------------------------------------------------------------------===//

#include "Codegen/ScalarLoop.h"

#include "Codegen/Host.h"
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

std::optional<ScalarLoopSummary> codegen::summarizeAsScalarLoop(MapOp map) {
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

  int64_t numOps = 0, numStrided = 0;
  ScalarLoopSummary summary;
  loop->getRegion().walk([&](Operation *op) {
    if (isa<tensor::ExtractOp, tensor::InsertOp>(op)) {
      // Lanes are neighbours in memory if the example is the last index.
      numStrided += llvm::is_contained(op->getOperands().drop_back(),
                                       loop->getInductionVar());
    } else if (isa<LoopLikeOpInterface>(op)) {
      summary.hasLoop = true;
      summary.mayDiverge |= isa<scf::WhileOp>(op);
      summary.numCarries =
          std::max<size_t>(summary.numCarries, op->getNumResults());
    } else if (op->getNumOperands() > 0) {
      ++numOps;
    }
    for (Type type : op->getResultTypes())
      if (isa<FloatType>(type))
        summary.laneBits = std::max(summary.laneBits, getLaneBits(type));
  });
  // Otherwise, gathering and scattering cost more than the arithmetic gains.
  if (!summary.hasLoop && numOps < 3 * numStrided)
    return std::nullopt;

  return summary;
}

scf::ForOp codegen::replaceWithScalarLoop(RewriterBase &rewriter, MapOp map) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  scf::ForOp loop = *buildLoop(builder, map);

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
  return loop;
}
