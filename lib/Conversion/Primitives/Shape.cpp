//===- Shape.cpp - Lowering of the shape primitives -----------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ShapeOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateShapeLowerings(RewritePatternSet &patterns) {}
