//===- ActivationOps.cpp - Activation primitives --------------------------===//

#include "VmapDialect/IR/ActivationOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ActivationOps.cpp.inc"

void vmap::registerActivationOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ActivationOps.cpp.inc"
      >();
}

LogicalResult CeluOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (op.getAlpha() == 0)
    return infer.emitError() << "alpha must not be 0";
  return infer.addElementwiseResult();
}

LogicalResult LogSoftmaxGradOp::inferShapes(ShapeInference &infer, Shapes op) {
  SymbolicTensor output = op.getOutput();
  if (failed(infer.requireAxis(op.getAxis(), output.getRank())) ||
      failed(infer.requireShape(op.getGrad(), output.shape, "the gradient")))
    return failure();
  return infer.addResult(output);
}
