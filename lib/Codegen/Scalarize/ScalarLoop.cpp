//===- ScalarLoop.cpp - A small map as a loop of scalar code --------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.for %example { BODY on scalars }
//
// The state of an example stays in registers from its inputs to its results,
// whether it then runs in a SIMD lane or in a thread of a GPU.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/ScalarLoop.h"

#include "Codegen/Target/Target.h"
#include "Codegen/Utils/Combiners.h"
#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;
using Values = Scalarizer::Values;

static BatchReduceOp getReduction(MapOp map, unsigned position) {
  if (map.getOutAxis(position))
    return nullptr;
  return map.getYieldedValues()[position].getDefiningOp<BatchReduceOp>();
}

namespace {
/// What a failure leaves is fit only to be erased.
class LoopBuilder {
public:
  LoopBuilder(ImplicitLocOpBuilder &builder, MapOp map,
              const ScalarLoopPlan &plan, int64_t capacity, Refusal &refusal)
      : builder(builder), map(map), plan(plan), loop(buildEmptyLoop()),
        scratch(loop, capacity),
        scalarizer(builder, plan.limits, scratch, refusal) {}

  LogicalResult buildBody();
  /// Returns what stands for the results of the map.
  Values buildResults();

  scf::ForOp getLoop() const { return loop; }
  int64_t getScratchBytes() const { return scratch.getBytesPerExample(); }

private:
  scf::ForOp buildEmptyLoop();
  void bindInputs();

  ImplicitLocOpBuilder &builder;
  MapOp map;
  const ScalarLoopPlan &plan;
  scf::ForOp loop;
  Scratch scratch;
  Scalarizer scalarizer;
  /// For each result, its buffer if it is staged.
  Values buffers;
};
} // namespace

/// The loop carries each element of a reduction, and each other result that is
/// not staged.
scf::ForOp LoopBuilder::buildEmptyLoop() {
  OpFoldResult size = buildBatchSize(builder, map);
  Values inits;
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    Sizes sizes = getSizes(builder, value);
    if (BatchReduceOp reduce = getReduction(map, position))
      inits.append(computeProduct(getExampleShape(value.getType())),
                   arith::ConstantOp::create(
                       builder, getIdentity(reduce.getKind(),
                                            getElementTypeOrSelf(value))));
    else if (!llvm::is_contained(plan.stagedResults, int64_t(position)))
      inits.push_back(tensor::EmptyOp::create(
          builder, inserting(sizes, *map.getOutAxis(position), size),
          getElementTypeOrSelf(value)));
  }
  Values bounds = getValueOrCreateConstantIndexOp(
      builder, map.getLoc(),
      {builder.getIndexAttr(0), size, builder.getIndexAttr(1)});
  return scf::ForOp::create(builder, bounds[0], bounds[1], bounds[2], inits,
                            [](OpBuilder &, Location, Value, ValueRange) {});
}

void LoopBuilder::bindInputs() {
  for (auto [position, input, argument] :
       llvm::enumerate(map.getInputs(), map.getBody()->getArguments())) {
    BatchAxis axis = map.getInAxis(position);
    if (!axis)
      scalarizer.bindShared(argument, input);
    else if (llvm::is_contained(plan.stagedInputs, int64_t(position)))
      scalarizer.bindSlot(argument, scratch.copyIn(input, *axis, plan.width));
    else
      scalarizer.bindExample(argument, input, *axis, loop.getInductionVar());
  }
}

LogicalResult LoopBuilder::buildBody() {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBody());
  bindInputs();
  if (failed(scalarizer.addOps(*map.getBody())))
    return failure();

  Values carries(loop.getRegionIterArgs());
  Value *carry = carries.begin();
  buffers.resize(map.getNumResults());
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    if (llvm::is_contained(plan.stagedResults, int64_t(position))) {
      buffers[position] = scalarizer.getBuffer(value);
      continue;
    }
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
          *carry = tensor::InsertOp::create(
              builder, *element++, *carry,
              inserting(indices, axis, loop.getInductionVar()));
        });
    ++carry;
  }
  scf::YieldOp::create(builder, carries);
  eraseDeadOps(loop.getRegion());
  return scalarizer.checkCode(map.getLoc());
}

Values LoopBuilder::buildResults() {
  Values results;
  ValueRange rest = loop.getResults();
  for (auto [position, type, buffer] :
       llvm::enumerate(map.getResultTypes(), buffers)) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    size_t count = buffer ? 0 : 1;
    if (tensor && getReduction(map, position)) {
      count = tensor.getNumElements();
      results.push_back(tensor::FromElementsOp::create(builder, type,
                                                       rest.take_front(count)));
    } else {
      Value stacked =
          buffer ? scratch.copyOut(builder, buffer, *map.getOutAxis(position))
                 : rest.front();
      results.push_back(castTo(builder, stacked, type));
    }
    rest = rest.drop_front(count);
  }
  return results;
}

/// Checks that the inputs and results of `map` can be what `plan` says.
static LogicalResult checkEnds(MapOp map, const ScalarLoopPlan &plan,
                               Refusal &refusal) {
  Location loc = map.getLoc();
  if (map.getNumResults() == 0)
    return refusal.refuse(loc, "it has no result to compute");
  WalkResult walk = map.walk([&](Operation *op) -> WalkResult {
    if (sparse_tensor::hasAnySparseOperandOrResult(op))
      return refusal.refuse(op->getLoc(), "a sparse tensor has no scalar form");
    return success();
  });
  if (walk.wasInterrupted())
    return failure();
  for (Value argument : map.getBody()->getArguments())
    if (!isStackableType(argument.getType()) ||
        !isLaneType(getElementTypeOrSelf(argument)))
      return refusal.refuse(argument.getLoc(),
                            "it takes {0}, whose elements no register holds",
                            argument.getType());
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues()))
    if (failed(Scalarizer::checkFits(
            value.getType(),
            llvm::is_contained(plan.stagedResults, int64_t(position))
                ? std::max(plan.limits.small, plan.limits.large)
                : plan.limits.small,
            value.getLoc(), refusal)))
      return failure();

  auto areMappedTensors = [](ArrayRef<int64_t> positions, TypeRange examples,
                             function_ref<BatchAxis(unsigned)> getAxis) {
    return llvm::all_of(positions, [&](uint64_t position) {
      return position < examples.size() && getAxis(position) &&
             isa<TensorType>(examples[position]) &&
             Scalarizer::fitsIn(examples[position], INT32_MAX);
    });
  };
  if (!areMappedTensors(plan.stagedInputs, map.getBody()->getArgumentTypes(),
                        [&](unsigned at) { return map.getInAxis(at); }) ||
      !areMappedTensors(plan.stagedResults, map.getYieldedValues().getTypes(),
                        [&](unsigned at) { return map.getOutAxis(at); }))
    return refusal.refuse(loc, "only mapped tensors of a static shape can be "
                               "staged");
  return success();
}

FailureOr<int64_t>
codegen::tryScalarLoop(MapOp map, const ScalarLoopPlan &plan, Refusal &refusal,
                       function_ref<LogicalResult(scf::ForOp)> inspect) {
  if (failed(checkEnds(map, plan, refusal)))
    return failure();
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OwningOpRef<scf::ExecuteRegionOp> trial =
      scf::ExecuteRegionOp::create(builder, TypeRange());
  builder.createBlock(&trial->getRegion());
  LoopBuilder loop(builder, map, plan, /*capacity=*/1, refusal);
  if (failed(loop.buildBody()) || (inspect && failed(inspect(loop.getLoop()))))
    return failure();
  return loop.getScratchBytes();
}

FailureOr<scf::ForOp> codegen::replaceWithScalarLoop(MapOp map,
                                                     const ScalarLoopPlan &plan,
                                                     int64_t capacity,
                                                     Refusal &refusal) {
  if (failed(checkEnds(map, plan, refusal)))
    return failure();
  allowFusedSums(map);
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  LoopBuilder loop(builder, map, plan, capacity, refusal);
  if (failed(loop.buildBody()))
    return failure();
  IRRewriter(map).replaceOp(map, loop.buildResults());
  return loop.getLoop();
}
