//===- Pipeline.cpp - The steps that every target takes -------------------===//

#include "Codegen/Pipeline.h"
#include "Codegen/Passes.h"
#include "Import/Pipeline.h"
#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
#include "mlir/Conversion/TosaToLinalg/TosaToLinalg.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

namespace mlir::vmap::codegen {
#define GEN_PASS_REGISTRATION
#include "Codegen/Passes.h.inc"
} // namespace mlir::vmap::codegen

void codegen::registerSteps() { registerVmapCodegenPasses(); }

void codegen::addFrontEnd(OpPassManager &pm) {
  addImport(pm);
  pm.addPass(createCheckExtentsPass());
  pm.addPass(createLegalizePass());
}

void codegen::addBatching(OpPassManager &pm, bool loops) {
  pm.addPass(loops ? createToLoopsPass() : createVmapPass());
  pm.addPass(createToLinalgPass());
  pm.addPass(createLegalizePass());
  pm.addNestedPass<func::FuncOp>(createConvertElementwiseToLinalgPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createLiftControlFlowToSCFPass());
  pm.addPass(createSymbolDCEPass());
  pm.addPass(createPreparePass());
}
