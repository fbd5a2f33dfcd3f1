//===- ProgramFlags.h - The function that flags ask for ---------*- C++ -*-===//

#ifndef VMAP_TOOLS_COMMON_PROGRAMFLAGS_H
#define VMAP_TOOLS_COMMON_PROGRAMFLAGS_H

#include "Execution/Compiler.h"
#include "Execution/Program.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

namespace mlir::vmap {

/// The flags that vmap-run and vmap-compile share.
struct ProgramFlags {
  template <typename T>
  using Option = llvm::cl::opt<T>;
  using Help = llvm::cl::desc;
  using Value = llvm::cl::value_desc;

  llvm::cl::OptionCategory category{"What to compile"};
  llvm::cl::cat listed{category};

  Option<std::string> path{llvm::cl::Positional, llvm::cl::Required,
                           Help("<file>"), listed};
  Option<std::string> func{
      "func", Value("name"), listed,
      Help("The function (default: the only public one, or @main)")};

  Option<std::string> inAxes{
      "in-axes", Value("axes"), listed,
      Help("Batch the function: the axis of each argument, none or ragged")};
  Option<std::string> outAxes{
      "out-axes", Value("axes"), listed,
      Help("Batch the function: the axis of each result, none or ragged")};
  Option<std::string> axisSize{
      "axis-size", Value("n"), listed,
      Help("Batch the function: the batch size (default: dynamic)")};
  Option<std::string> axisName{
      "axis-name", Value("name"), listed,
      Help("Batch the function: the name by which its ops refer to the batch")};
  Option<std::string> chunkSize{
      "chunk-size", Value("n"), listed,
      Help("Batch the function: run at most this many examples at a time")};
  Option<std::string> memoryLimit{
      "memory-limit", Value("bytes"), listed,
      Help("Batch the function: choose a chunk size that fits in this")};

  Option<bool> strict{"strict", listed,
                      Help("Make it an error to fall back to a loop")};
  Option<bool> explain{
      "explain", listed,
      Help("Remark on what batching adds, on schedules and on slow paths")};
  Option<bool> loops{"loops", listed,
                     Help("Run the examples one by one, in a loop")};
  Option<bool> optimize{
      "optimize", llvm::cl::init(true), listed,
      Help("With =false, the code is slow and compiles fastest")};
  Option<bool> fpContract{
      "fp-contract", listed,
      Help("Fuse any multiply and add, whatever their flags")};
  Option<std::string> prefer{
      "prefer", Value("lanes|chunks"), listed,
      Help("The strategy to use wherever it is possible")};
  Option<std::string> target{"target", Value("cpu|cuda"), llvm::cl::init("cpu"),
                             listed, Help("What to generate code for")};
  Option<std::string> cpu{"cpu", Value("name"), listed,
                          Help("LLVM's name of the processor, such as "
                               "x86-64-v3 (default: this one)")};
  Option<bool> mpi{"mpi", listed,
                   Help("Let each rank of an MPI job take a run of the batch")};
  Option<std::string> chip{"chip", Value("sm_80"), llvm::cl::init("sm_80"),
                           listed,
                           Help("For cuda: the oldest architecture to run on")};
  Option<bool> tf32{"tf32", listed,
                    Help("For cuda: let cuBLAS round f32 operands to TF32")};
  Option<bool> emulate{
      "emulate", llvm::cl::Hidden, listed,
      Help("For cuda: compile for the driver that the tests emulate")};

  /// Refuses flags that do not go together.
  llvm::Error check() const;

  ProgramOptions getProgramOptions() const;
  CompilerOptions getCompilerOptions() const;
};

/// A program from a file, in a context whose diagnostics go to `os`.
class ProgramFile {
public:
  explicit ProgramFile(raw_ostream &os = llvm::errs());

  /// Prints the cause of a failure.
  LogicalResult load(const ProgramFlags &flags);

  ModuleOp getModule() const { return program->getModule(); }
  const Signature &getSignature() const { return program->getSignature(); }

  /// Obeys MLIR's flags, such as those that print the IR between passes.
  FailureOr<ObjectFile> compile(const CompilerOptions &options);

private:
  llvm::SourceMgr sources;
  MLIRContext context;
  SourceMgrDiagnosticHandler diagnostics;
  std::optional<Program> program;
};

} // namespace mlir::vmap

#endif // VMAP_TOOLS_COMMON_PROGRAMFLAGS_H
