//===- Resample.cpp - Rules for the resample primitives -------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ResampleOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateResampleRules(RewritePatternSet &patterns) {}
