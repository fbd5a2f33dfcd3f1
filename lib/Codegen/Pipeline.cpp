//===- Pipeline.cpp - The steps that every target takes -------------------===//

#include "Codegen/Pipeline.h"
#include "Codegen/Passes.h"
#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Conversion/ControlFlowToSCF/ControlFlowToSCF.h"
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

void codegen::addFrontEnd(OpPassManager &pm, bool fpContract,
                          const LowerBatchesPassOptions &batches) {
  pm.addPass(createImportPass({/*keepSigns=*/false}));
  if (fpContract)
    pm.addPass(createAllowContractionPass());
  pm.addPass(createLowerBatchesPass(batches));
  pm.addPass(createCheckExtentsPass());
  pm.addPass(createLegalizePass());
}

void codegen::addScheduling(OpPassManager &pm, bool explain, StringRef prefer) {
  auto addRound = [&](OpPassManager &round) {
    round.addPass(createSplitPass({explain}));
    // A function that has been inlined needs no schedule of its own.
    round.addPass(createSymbolDCEPass());
    round.addPass(createSelectPass({explain, prefer.str()}));
    round.addPass(createApplyPass());
  };
  // Each round takes at least one level of maps away, so they do end.
  pm.addPass(createCompositeFixedPointPass("Schedule", addRound,
                                           std::numeric_limits<int>::max()));
}

void codegen::addBatching(OpPassManager &pm, bool loops, bool callKernels) {
  pm.addPass(loops ? createToLoopsPass() : createVmapPass());
  if (callKernels)
    pm.addPass(createSelectKernelsPass());
  pm.addPass(createToLinalgPass());
  pm.addPass(createLegalizePass());
  pm.addNestedPass<func::FuncOp>(createConvertElementwiseToLinalgPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createLiftControlFlowToSCFPass());
  pm.addPass(createSymbolDCEPass());
  pm.addPass(createPreparePass());
  pm.addPass(createSparsifyPass());
}

void codegen::addFusion(OpPassManager &pm, bool explain) {
  pm.addPass(createFusePass());
  pm.addPass(createCanonicalizerPass());
  // A variance has a mean of its own. Any earlier, what is shared would not
  // fuse.
  pm.addPass(createCSEPass());
  pm.addPass(createSelectProductsPass({explain}));
}
