//===- SpecialOps.cpp - Special functions ---------------------------------===//

#include "VmapDialect/IR/SpecialOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/SpecialOps.cpp.inc"

void vmap::registerSpecialOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/SpecialOps.cpp.inc"
      >();
}
