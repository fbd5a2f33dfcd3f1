//===- Arithmetic.cpp - Legal forms of arith, math, complex and index -----===//

#include "Codegen/Legalize/Legalize.h"

using namespace mlir;
using namespace mlir::vmap;

LogicalResult codegen::legalizeArithmetic(ModuleOp module) { return success(); }
