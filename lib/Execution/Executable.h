//===- Executable.h - A module compiled into this process -------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_EXECUTABLE_H
#define VMAP_LIB_EXECUTION_EXECUTABLE_H

#include "Execution/Compiler.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace mlir::vmap {

/// A call that began and failed. Any other error of a call is one of its
/// arguments.
struct CallError : llvm::ErrorInfo<CallError, llvm::StringError> {
  CallError(int status, const Twine &message)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()), status(status) {}

  static inline char ID; // NOLINT(readability-identifier-naming)
  /// A VmapStatus.
  int status;
};

/// Any number of threads may call its functions at once.
class Executable {
public:
  /// Errors go to the context's diagnostics.
  static FailureOr<Executable> create(Compiler &compiler, ModuleOp module);
  static FailureOr<Executable> load(ObjectFile object, Location location);

  Executable(Executable &&) noexcept;
  ~Executable();

  /// Calls the public function `name`, whose types are the batched ones if it
  /// is marked. Wrong arguments and failed assertions are errors.
  llvm::Expected<Arrays> call(StringRef name,
                              ArrayRef<ArrayView> arguments) const;
  llvm::Expected<Arrays> call(StringRef name, ArrayRef<Array> arguments) const {
    return call(name, getViews(arguments));
  }

  /// Writes to `results`, which must have the shapes that the call gives, and
  /// overlap no other array. With CUDA, all arrays but scalar arguments are in
  /// device memory, and the work goes to `stream`.
  llvm::Error callInto(StringRef name, ArrayRef<ArrayView> arguments,
                       ArrayRef<ArrayView> results, void *stream) const;

  /// Calls it for as long as `goesOn` says so before each call. The arguments
  /// are in place by then, and the results are only waited for and freed.
  llvm::Error repeat(StringRef name, ArrayRef<Array> arguments,
                     function_ref<bool()> goesOn) const;

private:
  struct Function {
    Signature signature;
    void (*entryPoint)(void *);
  };
  class Invocation;

  Executable();

  /// Also checks the arguments.
  llvm::Expected<const Function &> find(StringRef name,
                                        ArrayRef<ArrayView> arguments) const;

  uint64_t features = 0;
  bool isCuda = false;
  std::unique_ptr<llvm::orc::LLJIT> jit;
  llvm::StringMap<Function> functions;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_EXECUTABLE_H
