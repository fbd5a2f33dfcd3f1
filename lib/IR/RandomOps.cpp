//===- RandomOps.cpp - Random primitives ----------------------------------===//

#include "VmapDialect/IR/RandomOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/RandomOps.cpp.inc"

void vmap::registerRandomOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/RandomOps.cpp.inc"
      >();
}
