//===- CombinatorOps.cpp - Primitives that take a body --------------------===//

#include "VmapDialect/IR/CombinatorOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/CombinatorOps.cpp.inc"

void vmap::registerCombinatorOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/CombinatorOps.cpp.inc"
      >();
}
