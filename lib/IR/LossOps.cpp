//===- LossOps.cpp - Loss primitives --------------------------------------===//

#include "VmapDialect/IR/LossOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/LossOps.cpp.inc"

void vmap::registerLossOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/LossOps.cpp.inc"
      >();
}
