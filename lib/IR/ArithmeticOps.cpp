//===- ArithmeticOps.cpp - Arithmetic primitives --------------------------===//

#include "VmapDialect/IR/ArithmeticOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ArithmeticOps.cpp.inc"

void vmap::registerArithmeticOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ArithmeticOps.cpp.inc"
      >();
}
