//===- StructuredOps.cpp - Legal forms of tensor and linalg ---------------===//

#include "Codegen/Legalize/Legalize.h"

using namespace mlir;
using namespace mlir::vmap;

LogicalResult codegen::legalizeStructuredOps(ModuleOp module) {
  return success();
}
