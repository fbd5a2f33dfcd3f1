//===- CPUPipeline.cpp - The CPU pipeline ---------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Pipeline.h"
#include "VmapDialect/Codegen/Pipelines.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

static void addLoops(OpPassManager &pm, bool optimize, bool explain) {
  pm.addPass(createLowerLinalgPass({optimize, explain}));
  pm.addPass(createConvertLinalgToLoopsPass());
  if (optimize) {
    pm.addPass(createLowerAffinePass());
    pm.addPass(createVectorizePass({explain}));
  }
  pm.addPass(createFixRoundingPass());
  if (optimize) {
    pm.addPass(createCSEPass());
    pm.addPass(createInterleavePass());
    pm.addPass(createParallelizePass());
    pm.addPass(createUseStackPass());
  }
  pm.addPass(createForallToForLoopPass());
  pm.addPass(createCheckSizesPass());
  if (optimize)
    pm.addPass(createSplitFunctionsPass());
}

void vmap::buildCPUPipeline(OpPassManager &pm,
                            const CPUPipelineOptions &options) {
  pm.addPass(createSetTargetPass({options.cpu, /*chip=*/""}));
  addFrontEnd(pm, options.fpContract,
              {options.loops, options.mpi, options.explain});
  if (options.optimize && !options.loops)
    addScheduling(pm, options.explain, options.prefer);
  addBatching(pm, options.loops, /*callKernels=*/options.optimize);
  if (options.optimize)
    addFusion(pm, options.explain);
  addBufferization(pm, options.optimize);
  addLoops(pm, options.optimize, options.explain);
  addScalarLowering(pm);
  addHostLowering(pm, /*cuda=*/false);
}

void vmap::registerCPUPipeline() {
  registerSteps();
  PassPipelineRegistration<CPUPipelineOptions>(
      "vmap-cpu-pipeline",
      "Batch, and compile to the LLVM dialect for the host", buildCPUPipeline);
}
