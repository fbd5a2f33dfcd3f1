//===- MatrixOps.cpp - Diagonals and bands of matrices --------------------===//

#include "VmapDialect/IR/MatrixOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/MatrixOps.cpp.inc"

void vmap::registerMatrixOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/MatrixOps.cpp.inc"
      >();
}
