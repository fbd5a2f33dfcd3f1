//===- ScalarizeControlFlow.cpp - Loops and branches on scalars -----------===//
//
//   scf.for iter_args(%v : tensor<2xf32>, %table : tensor<100xf32>)
//     ->  scf.for iter_args(%v0 : f32, %v1 : f32)
//
// A small value that flows through an op gives way to its elements. A large one
// stays in one buffer, which each way through the op leaves it in.
//
//===----------------------------------------------------------------------===//

#include "Codegen/Scalarize/Scalarize.h"

#include "Codegen/Target/CostModel.h"
#include "IR/BatchTypes.h"
#include "IR/TensorUtils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

SmallVector<Type> Scalarizer::flattenTypes(TypeRange types) const {
  SmallVector<Type> flat;
  for (Type type : types)
    if (isSmall(type))
      flat.append(computeProduct(getExampleShape(type)),
                  getElementTypeOrSelf(type));
  return flat;
}

/// Builds `op` on the elements of its small values, with empty blocks.
Operation *Scalarizer::cloneFlat(Operation *op) {
  OperationState state(op->getLoc(), op->getName(), flatten(op->getOperands()),
                       flattenTypes(op->getResultTypes()), op->getAttrs());
  for (Region &region : op->getRegions()) {
    Region *copy = state.addRegion();
    if (region.empty())
      continue;
    SmallVector<Type> types = flattenTypes(region.getArgumentTypes());
    copy->emplaceBlock().addArguments(types,
                                      SmallVector(types.size(), op->getLoc()));
  }
  return builder.create(state);
}

/// Builds `region` in `flat`, with its large arguments in the buffers
/// `arguments`. The large values that it yields go to the buffers `results`,
/// which it chooses if they are not set.
LogicalResult Scalarizer::addRegion(Region &region, Region &flat,
                                    ValueRange arguments,
                                    std::optional<Values> &results) {
  if (region.empty())
    return success();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&flat.front());
  bind(region.getArguments(), flat.getArguments());
  bindBuffers(region.getArguments(), arguments);
  if (failed(addOps(region.front())))
    return failure();
  Operation *terminator = region.front().getTerminator();
  if (results)
    moveOperandsTo(terminator, *results);
  else
    results = takeBuffers(terminator);
  cloneFlat(terminator);
  return success();
}

LogicalResult Scalarizer::addUnrolled(scf::ForOp loop, int64_t count) {
  Values carries = flatten(loop.getInitArgs());
  Value counter = scalars.lookupOrDefault(loop.getLowerBound());
  for (int64_t round = 0; round < count; ++round) {
    bind(loop.getBody()->getArguments(), inserting(carries, 0, counter));
    if (failed(addOps(*loop.getBody())))
      return failure();
    carries = flatten(loop.getYieldedValues());
    counter = builder.createOrFold<arith::AddIOp>(
        counter, scalars.lookupOrDefault(loop.getStep()));
  }
  bind(loop.getResults(), carries);
  return success();
}

LogicalResult Scalarizer::addLoop(Operation *loop) {
  if (!isHeld(loop->getOperandTypes()) || !isHeld(loop->getResultTypes()))
    return failure();
  auto counted = dyn_cast<scf::ForOp>(loop);
  if (counted && isSmall(loop->getResultTypes()))
    if (std::optional<APInt> count = counted.getStaticTripCount();
        count && count->ule(cost::kMaxUnrolledRounds))
      return addUnrolled(counted, count->getZExtValue());

  std::optional<Values> carries = takeBuffers(loop), results;
  if (counted)
    results = carries;
  Operation *flat = cloneFlat(loop);
  if (failed(addRegion(loop->getRegion(0), flat->getRegion(0), *carries,
                       results)) ||
      (!counted && failed(addRegion(loop->getRegion(1), flat->getRegion(1),
                                    *results, carries))))
    return failure();
  bind(loop->getResults(), flat->getResults());
  bindBuffers(loop->getResults(), *results);
  return success();
}

LogicalResult Scalarizer::addBranches(Operation *op) {
  if (!isHeld(op->getResultTypes()))
    return failure();
  Operation *flat = cloneFlat(op);
  std::optional<Values> results;
  if (failed(scratch.inEachBranch(op->getNumRegions(), [&](unsigned branch) {
        return addRegion(op->getRegion(branch), flat->getRegion(branch), {},
                         results);
      })))
    return failure();
  bind(op->getResults(), flat->getResults());
  bindBuffers(op->getResults(), *results);
  return success();
}
