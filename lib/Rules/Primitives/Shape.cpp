//===- Shape.cpp - Rules for the shape primitives -------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ShapeOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateShapeRules(RewritePatternSet &patterns) {}
