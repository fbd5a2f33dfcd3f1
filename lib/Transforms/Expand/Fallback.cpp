//===- Fallback.cpp - The loop for what has no rule -----------------------===//

#include "Transforms/Expand/Fallback.h"

#include "Rules/Rules.h"
#include "Transforms/Maps/Maps.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::vmap;

/// Builds a copy of `op`, or of the ops in it if it merely wraps them.
static SmallVector<Value> cloneUnwrapped(OpBuilder &builder, Operation *op,
                                         IRMapping &mapping) {
  if (!isa<scf::ExecuteRegionOp>(op) || !op->getRegion(0).hasOneBlock())
    return builder.clone(*op, mapping)->getResults();
  Block &body = op->getRegion(0).front();
  for (Operation &nested : body.without_terminator())
    builder.clone(nested, mapping);
  return llvm::map_to_vector(body.back().getOperands(), [&](Value value) {
    return mapping.lookupOrDefault(value);
  });
}

// toy.sort %x  =>  vmap.map(%xs) { toy.sort %x }  =>  scf.for { toy.sort %x }
LogicalResult vmap::replaceWithLoop(Operation *op, Batcher &batcher,
                                    CalleeCache &callees) {
  llvm::SetVector<Value> examples(llvm::from_range, op->getOperands());
  getUsedValuesDefinedAbove(op->getRegions(), examples);
  examples.remove_if([](Value value) { return !isMapped(value); });
  SmallVector<Value> inputs;
  SmallVector<BatchAxis> inAxes, outAxes;
  for (auto [input, axis] : llvm::map_range(examples, getBatched)) {
    inputs.push_back(input);
    inAxes.push_back(axis);
  }

  // Loops further out rely on a shared result staying shared.
  MappedAnalysis analysis(op, callees);
  SmallVector<Type> types;
  for (Value result : op->getResults()) {
    bool isStacked = analysis.isMapped(result);
    assert((!isStacked || isStackableType(result.getType())) &&
           "an irregular value is used up within the op");
    outAxes.push_back(isStacked ? BatchAxis(0) : std::nullopt);
    types.push_back(isStacked ? getBatchedType(result.getType(), 0,
                                               getStaticBatchSize(batcher))
                              : result.getType());
  }

  auto map = MapOp::create(batcher, types, inputs, inAxes, outAxes);
  OpBuilder builder(op->getContext());
  Block *body = builder.createBlock(&map.getRegion());
  IRMapping mapping;
  for (Value example : examples)
    mapping.map(example,
                body->addArgument(example.getType(), example.getLoc()));
  YieldOp::create(builder, op->getLoc(), cloneUnwrapped(builder, op, mapping));

  SmallVector<Batched> results;
  for (auto [result, axis] : llvm::zip_equal(map.getResults(), outAxes))
    results.push_back({result, axis});
  (void)batcher.replace(results);
  return lowerMapToLoops(batcher.getRewriter(), map);
}
