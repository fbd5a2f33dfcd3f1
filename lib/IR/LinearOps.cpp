//===- LinearOps.cpp - Linear primitives ----------------------------------===//

#include "VmapDialect/IR/LinearOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/LinearOps.cpp.inc"

void vmap::registerLinearOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/LinearOps.cpp.inc"
      >();
}
