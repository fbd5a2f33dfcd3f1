//===- OptimizerOps.cpp - Optimizer primitives ----------------------------===//

#include "VmapDialect/IR/OptimizerOps.h"

#include "IR/Groups.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

/// Adds a result for each of the first `numStates` operands.
static LogicalResult addStates(ShapeInference &infer, unsigned numStates) {
  ArrayRef<SymbolicTensor> states = infer.getOperands().take_front(numStates);
  for (auto [position, state] : llvm::enumerate(states))
    if (failed(infer.requireShape(state, states.front().shape,
                                  "state #" + Twine(position))) ||
        failed(infer.addResult(state)))
      return failure();
  return success();
}

static LogicalResult inferUpdate(ShapeInference &infer, unsigned numStates) {
  ArrayRef<SymbolicTensor> operands = infer.getOperands();
  for (size_t position : llvm::seq<size_t>(numStates, operands.size()))
    if (failed(infer.requireBroadcastsTo(operands[position],
                                         operands.front().shape,
                                         "operand #" + Twine(position))))
      return failure();
  return addStates(infer, numStates);
}

/// The states are followed by the gradient, the indices and the scalars.
static LogicalResult inferSparseUpdate(ShapeInference &infer,
                                       unsigned numStates, int64_t batchRank) {
  ArrayRef<SymbolicTensor> operands = infer.getOperands();
  const SymbolicTensor &indices = operands[numStates + 1];
  if (failed(infer.peelBatchAxes(batchRank)) ||
      failed(infer.requireMinRank(operands.front(), 1, "the state")) ||
      failed(infer.requireRank(indices, 1, "the tensor of indices")))
    return failure();

  Shape rows = operands.front().shape;
  rows.front() = indices[0];
  if (failed(infer.requireShape(operands[numStates], rows, "the gradient")))
    return failure();
  for (size_t position : llvm::seq<size_t>(numStates + 2, operands.size()))
    if (failed(infer.requireRank(operands[position], 0,
                                 "operand #" + Twine(position))))
      return failure();
  return addStates(infer, numStates);
}

#define GET_OP_CLASSES
#include "VmapDialect/IR/OptimizerOps.cpp.inc"

void vmap::registerOptimizerOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/OptimizerOps.cpp.inc"
      >();
}
