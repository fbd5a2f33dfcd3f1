//===- ControlFlow.cpp - Legal forms of scf and cf ------------------------===//

#include "Codegen/Legalize/Legalize.h"

using namespace mlir;
using namespace mlir::vmap;

LogicalResult codegen::legalizeControlFlow(ModuleOp module) {
  return success();
}
