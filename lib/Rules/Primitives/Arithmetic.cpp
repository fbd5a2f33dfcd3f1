//===- Arithmetic.cpp - Rules for the arithmetic primitives ---------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ArithmeticOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateArithmeticRules(RewritePatternSet &patterns) {}
