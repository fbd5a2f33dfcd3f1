//===- ShapeOps.cpp - Shape primitives ------------------------------------===//

#include "VmapDialect/IR/ShapeOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ShapeOps.cpp.inc"

void vmap::registerShapeOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ShapeOps.cpp.inc"
      >();
}
