//===- OptimizerOps.cpp - Optimizer primitives ----------------------------===//

#include "VmapDialect/IR/OptimizerOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/OptimizerOps.cpp.inc"

void vmap::registerOptimizerOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/OptimizerOps.cpp.inc"
      >();
}
