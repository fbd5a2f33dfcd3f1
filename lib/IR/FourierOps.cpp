//===- FourierOps.cpp - Fourier transforms --------------------------------===//

#include "VmapDialect/IR/FourierOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/FourierOps.cpp.inc"

void vmap::registerFourierOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/FourierOps.cpp.inc"
      >();
}
