//===- Pipelines.h - From marked functions to machine code ------*- C++ -*-===//
//
// The calling convention of what the CPU pipeline leaves:
//
// - Each public function NAME becomes `_mlir_ciface_NAME`, with MLIR's C
//   interface. No other function is exported.
// - A tensor argument is a pointer to a memref descriptor with the identity
//   layout and offset 0. Its elements are never written. An `i1` element is
//   one byte, 0 or 1; in a result only its lowest bit counts.
// - One scalar result is returned. Any other results go to a struct whose
//   address is the first argument; a tensor is a descriptor in that struct.
// - The function must be called from the closure given to `vmapRun` (see
//   runtime/Runtime.h). That turns a failed `cf.assert` or allocation into an
//   error, and owns all memory: the results can be read until the closure
//   returns, and the caller frees nothing.
// - The code names its processor, and is meant for LLVM's -O2 or -O3. It links
//   against the runtime and the system libraries that Runtime.h names.
//
// After the GPU pipeline it is the same, except that the elements of tensors
// are in device memory, and `vmapCudaRun` (see runtime/CUDA/Cuda.h) makes the
// call.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_CODEGEN_PIPELINES_H
#define VMAP_CODEGEN_PIPELINES_H

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassOptions.h"

namespace mlir::vmap {

struct CPUPipelineOptions : PassPipelineOptions<CPUPipelineOptions> {
  Option<bool> optimize{
      *this, "optimize",
      llvm::cl::desc("Schedule, fuse, vectorise and use threads. Without it, "
                     "the code is plain loops and compiles fastest"),
      llvm::cl::init(true)};
  Option<bool> loops{*this, "loops",
                     llvm::cl::desc("Use --vmap-to-loops in place of --vmap"),
                     llvm::cl::init(false)};
  Option<bool> fpContract{
      *this, "fp-contract",
      llvm::cl::desc("Fuse any multiply and add, whatever their flags"),
      llvm::cl::init(false)};
  Option<bool> explain{
      *this, "explain",
      llvm::cl::desc("Remark on each map's schedule, and on each slow path"),
      llvm::cl::init(false)};
  Option<bool> mpi{
      *this, "mpi",
      llvm::cl::desc("Let each rank of an MPI job take a share of the batch"),
      llvm::cl::init(false)};
  Option<std::string> cpu{
      *this, "cpu",
      llvm::cl::desc("LLVM's name of the processor (default: the host)")};
  Option<std::string> prefer{
      *this, "prefer",
      llvm::cl::desc("The strategy to use wherever it is possible, whatever it "
                     "costs: lanes, examples, chunks or whole")};
};

/// Adds the passes that take a module, marked or not, to the LLVM dialect. The
/// context needs all upstream dialects and extensions in its registry.
void buildCPUPipeline(OpPassManager &pm, const CPUPipelineOptions &options);

/// Registers --vmap-cpu-pipeline, and its steps so that each can be tested.
void registerCPUPipeline();

struct GPUPipelineOptions : PassPipelineOptions<GPUPipelineOptions> {
  Option<std::string> chip{
      *this, "chip",
      llvm::cl::desc("The oldest architecture that the kernels run on"),
      llvm::cl::init("sm_80")};
  Option<bool> tf32{*this, "tf32",
                    llvm::cl::desc("Let cuBLAS round f32 operands to TF32"),
                    llvm::cl::init(false)};
  Option<bool> loops{*this, "loops",
                     llvm::cl::desc("Use --vmap-to-loops in place of --vmap"),
                     llvm::cl::init(false)};
  Option<bool> fpContract{
      *this, "fp-contract",
      llvm::cl::desc("Fuse any multiply and add, whatever their flags"),
      llvm::cl::init(false)};
  Option<bool> explain{
      *this, "explain",
      llvm::cl::desc("Remark on each map's schedule, and on each slow path"),
      llvm::cl::init(false)};
  Option<bool> emulate{
      *this, "emulate",
      llvm::cl::desc("Embed LLVM IR, for the driver that the tests emulate"),
      llvm::cl::init(false)};
};

/// Likewise for an NVIDIA GPU. The kernels become a string of PTX in the
/// module.
void buildGPUPipeline(OpPassManager &pm, const GPUPipelineOptions &options);
void registerGPUPipeline();

} // namespace mlir::vmap

#endif // VMAP_CODEGEN_PIPELINES_H
