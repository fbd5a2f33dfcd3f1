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

LogicalResult SoftmaxOp::inferShapes(ShapeInference &infer, Shapes op) {
  if (failed(infer.requireAxis(op.getAxis(), op.getInput().getRank())))
    return failure();
  return infer.addResult(op.getInput());
}
