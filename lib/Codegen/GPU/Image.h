//===- Image.h - From kernels to the text that the driver loads -*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_GPU_IMAGE_H
#define VMAP_LIB_CODEGEN_GPU_IMAGE_H

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::vmap::codegen {

struct Image {
  std::string code;
  /// The messages of the assertions, each ended by a null.
  std::string messages;
};

/// Adds the dialects and translations that compileKernels needs.
void registerKernelCompiler(DialectRegistry &registry);

/// Gives each kernel of `module` the status word as a first parameter (see
/// vmapCudaLaunch), and compiles them to PTX for `chip`. With `emulate`, the
/// code is the LLVM IR from which that would be made.
FailureOr<Image>
compileKernels(gpu::GPUModuleOp module, StringRef chip, bool emulate,
               function_ref<LogicalResult(OpPassManager &)> runPasses);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_GPU_IMAGE_H
