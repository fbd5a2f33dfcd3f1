//===- NormalizationOps.cpp - Normalization primitives --------------------===//

#include "VmapDialect/IR/NormalizationOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/NormalizationOps.cpp.inc"

void vmap::registerNormalizationOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/NormalizationOps.cpp.inc"
      >();
}
