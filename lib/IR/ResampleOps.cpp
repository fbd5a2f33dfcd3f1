//===- ResampleOps.cpp - Resample primitives ------------------------------===//

#include "VmapDialect/IR/ResampleOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ResampleOps.cpp.inc"

void vmap::registerResampleOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ResampleOps.cpp.inc"
      >();
}
