//===- ConvolutionOps.cpp - Convolution primitives ------------------------===//

#include "VmapDialect/IR/ConvolutionOps.h"

#include "IR/Groups.h"

using namespace mlir;
using namespace mlir::vmap;

#define GET_OP_CLASSES
#include "VmapDialect/IR/ConvolutionOps.cpp.inc"

void vmap::registerConvolutionOps(VmapDialect &dialect) {
  dialect.addOperations<
#define GET_OP_LIST
#include "VmapDialect/IR/ConvolutionOps.cpp.inc"
      >();
}
