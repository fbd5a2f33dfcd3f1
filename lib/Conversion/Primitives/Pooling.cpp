//===- Pooling.cpp - Lowering of the pooling primitives -------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/PoolingOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populatePoolingLowerings(RewritePatternSet &patterns) {}
