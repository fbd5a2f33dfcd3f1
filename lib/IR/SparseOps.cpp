//===- SparseOps.cpp - Sparse matrices ------------------------------------===//

#include "VmapDialect/IR/SparseOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/SparseOps.cpp.inc"

void vmap::registerSparseOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/SparseOps.cpp.inc"
      >();
}
