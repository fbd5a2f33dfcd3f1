//===- PoolingOps.cpp - Pooling primitives --------------------------------===//

#include "VmapDialect/IR/PoolingOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/PoolingOps.cpp.inc"

void vmap::registerPoolingOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/PoolingOps.cpp.inc"
      >();
}
