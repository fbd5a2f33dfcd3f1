//===- ProgramFlags.cpp - The function that flags ask for -----------------===//

#include "common/ProgramFlags.h"

#include "Execution/Errors.h"
#include "common/Source.h"
#include "common/Tool.h"

using namespace mlir;
using namespace mlir::vmap;

llvm::Error ProgramFlags::check() const {
  if (target != "cpu" && target != "cuda")
    return makeError(
        "--target={0} is not supported; the targets are cpu and cuda",
        target.getValue());
  if (target == "cpu" && (tf32 || chip.getNumOccurrences() > 0))
    return makeError("--chip and --tf32 need --target=cuda");
  if (target == "cuda" && !(cpu.empty() && prefer.empty()))
    return makeError("--cpu and --prefer need --target=cpu");
  return llvm::Error::success();
}

ProgramOptions ProgramFlags::getProgramOptions() const {
  MarkPassOptions marks;
  bool isBatched = false;
  auto take = [&](const Option<std::string> &flag) {
    isBatched |= flag.getNumOccurrences() > 0;
    return flag.getValue();
  };
  marks.inAxes = take(inAxes);
  marks.outAxes = take(outAxes);
  marks.axisSize = take(axisSize);
  marks.axisName = take(axisName);
  marks.chunkSize = take(chunkSize);
  marks.memoryLimit = take(memoryLimit);
  return {func, isBatched ? std::optional(marks) : std::nullopt, strict,
          explain};
}

CompilerOptions ProgramFlags::getCompilerOptions() const {
  CompilerOptions options;
  options.optimize = optimize;
  options.loops = loops;
  options.fpContract = fpContract;
  options.explain = explain;
  options.cpu = cpu;
  options.prefer = prefer;
  options.mpi = mpi;
  options.cuda = target == "cuda";
  options.chip = chip;
  options.tf32 = tf32;
  options.emulate = emulate;
  return options;
}

// A program is one function and its callees: threads would cost more to start
// than they save.
ProgramFile::ProgramFile(raw_ostream &os)
    : context(getCompilerRegistry(), MLIRContext::Threading::DISABLED),
      diagnostics(sources, &context, os) {
  context.printOpOnDiagnostic(false);
}

LogicalResult ProgramFile::load(const ProgramFlags &flags) {
  std::unique_ptr<llvm::MemoryBuffer> file;
  if (failed(report(flags.check())) ||
      failed(report(readSource(flags.path).moveInto(file))))
    return failure();
  llvm::MemoryBufferRef source = *file;
  sources.AddNewSourceBuffer(std::move(file), SMLoc());
  program = Program::load(source, flags.getProgramOptions(), &context);
  if (!program)
    suggestConversion(source.getBuffer());
  return success(program.has_value());
}

FailureOr<ObjectFile> ProgramFile::compile(const CompilerOptions &options) {
  Compiler compiler(&context, options);
  if (failed(applyPassManagerCLOptions(compiler.getPassManager())))
    return failure();
  return compiler.compile(getModule());
}
