//===- PaddingOps.cpp - Padding primitives --------------------------------===//

#include "VmapDialect/IR/PaddingOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/PaddingOps.cpp.inc"

void vmap::registerPaddingOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/PaddingOps.cpp.inc"
      >();
}
