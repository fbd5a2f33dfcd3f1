//===- ArithmeticOps.cpp - Arithmetic primitives --------------------------===//

#include "VmapDialect/IR/ArithmeticOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

static LogicalResult inferExtremumGrad(ShapeInference &infer,
                                       int64_t batchRank) {
  ArrayRef<SymbolicTensor> operands = infer.getOperands();
  return success(succeeded(infer.peelBatchAxes(batchRank)) &&
                 succeeded(infer.broadcast(operands)) &&
                 succeeded(infer.addResult(operands[0])) &&
                 succeeded(infer.addResult(operands[1])));
}

static LogicalResult inferAssignment(ShapeInference &infer,
                                     const SymbolicTensor &variable,
                                     const SymbolicTensor &value) {
  if (failed(infer.requireBroadcastsTo(value, variable.shape, "the value")))
    return failure();
  return infer.addResult(variable);
}

#define GET_OP_CLASSES
#include "VmapDialect/IR/ArithmeticOps.cpp.inc"

void vmap::registerArithmeticOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ArithmeticOps.cpp.inc"
      >();
}

LogicalResult RoundOp::inferShapes(ShapeInference &infer, Shapes op) {
  Type type = op.getInput().elementType;
  int64_t decimals = op.getDecimals();
  if (type.isInteger() && decimals < 0)
    return infer.emitError() << "decimals must not be negative for integers";
  // The power of ten has to be finite.
  int64_t limit = type.isF64() ? std::numeric_limits<double>::max_exponent10
                               : std::numeric_limits<float>::max_exponent10;
  if (decimals < -limit || decimals > limit)
    return infer.emitError() << "decimals must be between " << -limit << " and "
                             << limit << " for " << type;
  return infer.addResult(op.getInput());
}
