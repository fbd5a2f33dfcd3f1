//===- ReductionOps.cpp - Reduction primitives ----------------------------===//

#include "VmapDialect/IR/ReductionOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ReductionOps.cpp.inc"

void vmap::registerReductionOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ReductionOps.cpp.inc"
      >();
}
