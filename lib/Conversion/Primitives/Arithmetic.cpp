//===- Arithmetic.cpp - Lowering of the arithmetic primitives -------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateArithmeticLowerings(RewritePatternSet &patterns) {}
