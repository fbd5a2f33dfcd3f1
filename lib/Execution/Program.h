//===- Program.h - One function of a source, marked as asked ----*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_PROGRAM_H
#define VMAP_LIB_EXECUTION_PROGRAM_H

#include "Execution/Signature.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::vmap {

struct ProgramOptions {
  /// The default is the only public function.
  std::string func;
  /// How to batch it. Without these, it stays as it is written or marked.
  std::optional<MarkPassOptions> marks;
  /// As in VmapPassOptions.
  bool strict = false;
  bool explain = false;
};

/// A module whose only public function is the one asked for.
class Program {
public:
  /// Reads bytecode, or text that a null follows. The weights in bytecode are
  /// not copied, so `source` must last until the module is compiled. Errors and
  /// remarks go to the diagnostic handler of `context`.
  static FailureOr<Program> load(llvm::MemoryBufferRef source,
                                 const ProgramOptions &options,
                                 MLIRContext *context);

  ModuleOp getModule() const { return module; }
  const Signature &getSignature() const { return signature; }

private:
  Program() = default;

  LogicalResult prepare(const ProgramOptions &options);

  OwningOpRef<ModuleOp> file;
  /// `file`, or the module inside it that holds the function.
  ModuleOp module;
  Signature signature;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_PROGRAM_H
