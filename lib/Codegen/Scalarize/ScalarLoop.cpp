//===- ScalarLoop.cpp - A small map as a loop of scalar code --------------===//
//
//   vmap.map(%xs) { BODY }  ->  scf.for %example { BODY on scalars }
//
// The state of an example stays in registers from its inputs to its results,
// whether it then runs in a SIMD lane or in a thread of a GPU.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/ScalarLoop.h"

#include "IR/TensorUtils.h"
#include "Transforms/Maps/Maps.h"
#include "Transforms/Maps/Pieces.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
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
              const ScalarLoopPlan &plan, int64_t capacity)
      : builder(builder), map(map), plan(plan), loop(buildEmptyLoop()),
        scratch(loop, capacity), scalarizer(builder, plan.limits, scratch) {}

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
    else if (!plan.stagedResults.contains(position))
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
    else if (plan.stagedInputs.contains(position))
      scalarizer.bindSlot(argument, scratch.copyIn(input, *axis));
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
  for (auto [position, type] :
       llvm::enumerate(map.getYieldedValues().getTypes()))
    if (!scalarizer.isSmall(type) &&
        !(scalarizer.isLarge(type) && plan.stagedResults.contains(position)))
      return failure();

  Values carries(loop.getRegionIterArgs());
  Value *carry = carries.begin();
  buffers.resize(map.getNumResults());
  for (auto [position, value] : llvm::enumerate(map.getYieldedValues())) {
    if (plan.stagedResults.contains(position)) {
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
  return failure(scalarizer.isInvalid());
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

FailureOr<int64_t>
codegen::tryScalarLoop(MapOp map, const ScalarLoopPlan &plan,
                       function_ref<void(scf::ForOp)> inspect) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  OwningOpRef<scf::ExecuteRegionOp> trial =
      scf::ExecuteRegionOp::create(builder, TypeRange());
  builder.createBlock(&trial->getRegion());
  LoopBuilder loop(builder, map, plan, /*capacity=*/1);
  if (failed(loop.buildBody()))
    return failure();
  if (inspect)
    inspect(loop.getLoop());
  return loop.getScratchBytes();
}

scf::ForOp codegen::replaceWithScalarLoop(RewriterBase &rewriter, MapOp map,
                                          const ScalarLoopPlan &plan,
                                          int64_t capacity) {
  ImplicitLocOpBuilder builder(map.getLoc(), map);
  LoopBuilder loop(builder, map, plan, capacity);
  [[maybe_unused]] LogicalResult built = loop.buildBody();
  assert(succeeded(built) && "a plan that was not tried");
  rewriter.replaceOp(map, loop.buildResults());
  return loop.getLoop();
}
