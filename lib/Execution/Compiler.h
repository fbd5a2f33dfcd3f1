//===- Compiler.h - From a module to an object file -------------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_COMPILER_H
#define VMAP_LIB_EXECUTION_COMPILER_H

#include "Execution/Signature.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace mlir::vmap {

/// Returns all that a context needs to read any input and to compile it.
DialectRegistry getCompilerRegistry();

struct CompilerOptions {
  /// Without this, the code is slow and compiles fastest.
  bool optimize = true;
  /// Run marked code in a loop over the examples.
  bool loops = false;

  /// Compile for an NVIDIA GPU. The rest is as in GPUPipelineOptions.
  bool cuda = false;
  std::string chip = "sm_80";
  bool tf32 = false;
  bool emulate = false;

  bool fpContract = false;
  std::string prefer = {};
};

/// Position-independent code with an entry point for each public function.
struct ObjectFile {
  std::unique_ptr<llvm::MemoryBuffer> code;
  std::vector<Signature> signatures;
  /// Whether they take and give device memory, inside vmapCudaRun.
  bool isCuda = false;
};

/// Compiles any number of modules, one at a time.
class Compiler {
public:
  Compiler(MLIRContext *context, const CompilerOptions &options);
  ~Compiler();

  /// Leaves `module` as it is. Errors go to the context's diagnostics.
  FailureOr<ObjectFile> compile(ModuleOp module);

private:
  CompilerOptions options;
  PassManager passes;
  std::unique_ptr<llvm::TargetMachine> machine;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_COMPILER_H
