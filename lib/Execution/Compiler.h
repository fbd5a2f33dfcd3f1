//===- Compiler.h - From a module to an object file -------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_COMPILER_H
#define VMAP_LIB_EXECUTION_COMPILER_H

#include "Execution/Signature.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::vmap {

/// Returns all that a context needs to read any input and to compile it.
DialectRegistry getCompilerRegistry();

/// CPUPipelineOptions and GPUPipelineOptions say more of each.
struct CompilerOptions {
  /// Without this, the code is slow and compiles fastest.
  bool optimize = true;
  /// Run marked code in a loop over the examples.
  bool loops = false;
  bool fpContract = false;
  bool explain = false;
  /// Without this, LLVM hurries even through what the pipeline has optimised.
  bool optimizeLLVM = true;

  /// Only for the CPU.
  std::string cpu = {};
  std::string prefer = {};
  /// Each function takes one rank's examples, and is called in callOnRanks.
  bool mpi = false;

  /// Compile for an NVIDIA GPU, which the rest describe.
  bool cuda = false;
  std::string chip = "sm_80";
  bool tf32 = false;
  bool emulate = false;
};

/// Position-independent code with an entry point for each public function.
struct ObjectFile {
  /// To be linked together.
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> code;
  std::vector<Signature> signatures;
  /// Whether they take and give device memory, inside vmapCudaRun.
  bool isCuda = false;
  /// What vmapRequireFeatures has to accept before an entry point is called.
  uint64_t features = 0;
  /// Whether they need a communicator.
  bool isMpi = false;
};

/// Compiles any number of modules, one at a time.
class Compiler {
public:
  Compiler(MLIRContext *context, const CompilerOptions &options);

  /// Leaves `module` as it is. Errors go to the context's diagnostics.
  FailureOr<ObjectFile> compile(ModuleOp module);

  /// For instruments, such as one that prints the IR.
  PassManager &getPassManager() { return passes; }

private:
  CompilerOptions options;
  PassManager passes;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_COMPILER_H
