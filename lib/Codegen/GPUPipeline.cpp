//===- GPUPipeline.cpp - The GPU pipeline ---------------------------------===//

#include "Codegen/Passes.h"
#include "Codegen/Pipeline.h"
#include "VmapDialect/Codegen/Pipelines.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::codegen;

void vmap::buildGPUPipeline(OpPassManager &pm,
                            const GPUPipelineOptions &options) {
  pm.addPass(createSetTargetPass({/*cpu=*/"", options.chip}));
  addFrontEnd(pm, options.fpContract,
              {options.loops, /*mpi=*/false, options.explain});
  if (!options.loops)
    addScheduling(pm, options.explain, /*prefer=*/"");
  addBatching(pm, options.loops, /*callKernels=*/true);
  addFusion(pm, options.explain);
  addBufferization(pm, /*optimize=*/true);

  // These two leave plain loads and stores where other ops hid them.
  pm.addPass(memref::createExpandOpsPass());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createFormKernelsPass({options.tf32}));
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(createFixRoundingPass());
  pm.addPass(createForallToForLoopPass());
  pm.addPass(createCheckSizesPass());
  addScalarLowering(pm);
  pm.addPass(createEmbedKernelsPass({options.chip, options.emulate}));
  addHostLowering(pm, /*cuda=*/true);
}

void vmap::registerGPUPipeline() {
  registerSteps();
  PassPipelineRegistration<GPUPipelineOptions>(
      "vmap-gpu-pipeline",
      "Batch, and compile to PTX and the LLVM dialect for an NVIDIA GPU",
      buildGPUPipeline);
}
