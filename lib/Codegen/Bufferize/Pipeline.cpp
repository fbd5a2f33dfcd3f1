//===- Pipeline.cpp - The steps from tensors to buffers -------------------===//

#include "Codegen/Pipeline.h"
#include "Codegen/Passes.h"
#include "mlir/Conversion/BufferizationToMemRef/BufferizationToMemRef.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

void codegen::addBufferization(OpPassManager &pm, bool optimize) {
  using namespace bufferization;
  pm.addPass(createBufferizePass({optimize}));
  pm.addPass(memref::createExpandReallocPass({/*emitDeallocs=*/false}));
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createCSEPass());
  if (optimize)
    pm.addPass(createForwardTargetsPass());
  pm.addPass(createCanonicalizerPass());

  pm.addPass(createDeallocatePass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createBufferDeallocationSimplificationPass());
  pm.addPass(createLowerDeallocationsPass());
  pm.addPass(createCSEPass());
  pm.addPass(createCanonicalizerPass());
  pm.addPass(createConvertBufferizationToMemRefPass());
  pm.addPass(createPlaceResultsPass());
  pm.addPass(createFreeEarlyPass());
  if (optimize)
    pm.addPass(createOverwriteInputsPass());
}
