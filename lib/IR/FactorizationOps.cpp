//===- FactorizationOps.cpp - Matrix factorizations -----------------------===//

#include "VmapDialect/IR/FactorizationOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/FactorizationOps.cpp.inc"

void vmap::registerFactorizationOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/FactorizationOps.cpp.inc"
      >();
}
