//===- ExchangeOps.cpp - Ops between examples -----------------------------===//

#include "VmapDialect/IR/ExchangeOps.h"

#include "IR/BatchChecks.h"
#include "IR/BatchTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ExchangeOps.cpp.inc"

void vmap::registerExchangeOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ExchangeOps.cpp.inc"
      >();
}

static LogicalResult verifyStackable(Operation *op, Type type) {
  if (isStackableType(type))
    return success();
  return op->emitOpError("cannot exchange a tensor with an encoding: ") << type;
}

static LogicalResult verifyRow(Operation *op, Type row, Type rows) {
  if (failed(verifyStackable(op, rows)))
    return failure();
  if (isExampleOf(row, rows, 0))
    return success();
  return op->emitOpError() << "has " << row << " for one row of " << rows;
}

LogicalResult AllGatherOp::verify() {
  return verifyRow(*this, getInput().getType(), getType());
}

LogicalResult ReceiveOp::verify() { return verifyStackable(*this, getType()); }

LogicalResult AllToAllOp::verify() { return verifyStackable(*this, getType()); }

LogicalResult ReduceScatterOp::verify() {
  if (failed(verifyRow(*this, getType(), getInput().getType())))
    return failure();
  return verifyBatchReduction(*this, getKind(),
                              getElementTypeOrSelf(getInput()));
}

LogicalResult OwnRowOp::verify() {
  return verifyRow(*this, getType(), getRows().getType());
}
