//===- Executable.h - A module compiled into this process -------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_EXECUTABLE_H
#define VMAP_LIB_EXECUTION_EXECUTABLE_H

#include "Execution/Compiler.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace mlir::vmap {

/// Any number of threads may call its functions at once.
class Executable {
public:
  /// Errors go to the context's diagnostics.
  static FailureOr<Executable> create(Compiler &compiler, ModuleOp module);

  Executable(Executable &&) noexcept;
  ~Executable();

  /// Calls the public function `name`, whose types are the batched ones if it
  /// is marked. Wrong arguments and failed assertions are errors.
  llvm::Expected<Arrays> call(StringRef name, ArrayRef<Array> arguments) const;

  /// Calls it for as long as `goesOn` says so before each call. The arguments
  /// are in place by then, and the results are only waited for and freed.
  llvm::Error repeat(StringRef name, ArrayRef<Array> arguments,
                     function_ref<bool()> goesOn) const;

private:
  struct Function {
    Signature signature;
    void (*entryPoint)(void *);
  };

  Executable();

  llvm::Error invoke(StringRef name, ArrayRef<Array> arguments, Arrays *results,
                     function_ref<bool()> goesOn) const;

  bool isCuda = false;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  llvm::StringMap<Function> functions;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_EXECUTABLE_H
