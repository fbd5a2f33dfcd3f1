//===- GatherOps.cpp - Gather primitives ----------------------------------===//

#include "VmapDialect/IR/GatherOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/GatherOps.cpp.inc"

void vmap::registerGatherOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/GatherOps.cpp.inc"
      >();
}
