//===- ScatterOps.cpp - Scatter primitives --------------------------------===//

#include "VmapDialect/IR/ScatterOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ScatterOps.cpp.inc"

void vmap::registerScatterOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ScatterOps.cpp.inc"
      >();
}
