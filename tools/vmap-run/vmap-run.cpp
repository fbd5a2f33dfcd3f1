//===- vmap-run.cpp - Compiles a function and runs it ---------------------===//

#include "Arguments.h"
#include "Execution/Errors.h"
#include "Execution/Executable.h"
#include "Results.h"
#include "common/Compare.h"
#include "common/OutputFiles.h"
#include "common/ProgramFlags.h"
#include "common/Tool.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/ManagedStatic.h"

#include <chrono>

using namespace mlir;
using namespace mlir::vmap;
namespace cl = llvm::cl;

namespace {
struct RunFlags {
  cl::OptionCategory category{"How to run it"};
  cl::list<std::string> inputPaths{
      "input", cl::value_desc("file.npy"), cl::cat(category),
      cl::desc("One for each argument (default: random data)")};
  cl::list<std::string> outputPaths{
      "output", cl::value_desc("file.npy"), cl::cat(category),
      cl::desc("One for each result (default: print a summary)")};
  cl::opt<uint64_t> seed{"seed", cl::cat(category),
                         cl::desc("The seed of the random data")};
  cl::opt<unsigned> dynamicExtent{
      "dynamic-extent", cl::init(8), cl::cat(category),
      cl::desc("The size of each dynamic axis of random data (default: 8)")};
  cl::opt<bool> check{"check", cl::cat(category),
                      cl::desc("Compare the results with an unoptimised loop")};
  cl::opt<double> tolerance{
      "tolerance", cl::cat(category),
      cl::desc("The relative tolerance of --check (default: by element type)")};
  cl::opt<bool> benchmark{"benchmark", cl::cat(category),
                          cl::desc("Print the times as a line of JSON")};
  cl::opt<unsigned> repetitions{
      "repetitions", cl::cat(category),
      cl::desc(
          "How many runs to time (default: a second's worth, at least 3)")};
};
} // namespace

static llvm::ManagedStatic<ProgramFlags> flags;
static llvm::ManagedStatic<RunFlags> runFlags;

//===----------------------------------------------------------------------===//
// Arguments and results
//===----------------------------------------------------------------------===//

/// Refuses a list of files that is neither empty nor one for each parameter.
static llvm::Error checkCount(const cl::list<std::string> &paths,
                              const Signature &signature,
                              ArrayRef<Parameter> parameters, StringRef noun) {
  if (paths.empty() || paths.size() == parameters.size())
    return llvm::Error::success();
  return makeError("@{0} has {1}, but --{2} names {3}", signature.name,
                   countOf(parameters.size(), noun), paths.ArgStr,
                   countOf(paths.size(), "file"));
}

static llvm::Expected<Arrays> getArguments(const Signature &signature,
                                           const Ranks &ranks) {
  if (llvm::Error error =
          llvm::joinErrors(checkCount(runFlags->inputPaths, signature,
                                      signature.arguments, "argument"),
                           checkCount(runFlags->outputPaths, signature,
                                      signature.results, "result")))
    return error;
  if (runFlags->inputPaths.empty())
    return drawArguments(signature, runFlags->seed, runFlags->dynamicExtent,
                         ranks);
  return readArguments(signature, runFlags->inputPaths, ranks);
}

/// Each rank speaks of its own examples, and the first also of what they share.
static void printResults(const Signature &signature, const Arrays &results,
                         const Ranks &ranks) {
  for (auto [position, result, array] :
       llvm::enumerate(signature.results, results)) {
    bool isShared = !result.batchAxis && result.part == Parameter::Whole;
    if (isShared && ranks.getRank() > 0)
      continue;
    // In one piece, since the launcher mixes what the ranks print.
    std::string line = "result " + std::to_string(position);
    if (ranks.isJob() && !isShared)
      line += " on rank " + std::to_string(ranks.getRank());
    llvm::outs() << line + ": " + summarize(array) + "\n";
  }
}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

namespace {
struct Stopwatch {
  using Clock = std::chrono::steady_clock;
  double getMilliseconds() const {
    return std::chrono::duration<double, std::milli>(Clock::now() - start)
        .count();
  }
  Clock::time_point start = Clock::now();
};

struct Run {
  Arrays results;
  double compileTime = 0;
  /// In milliseconds and ascending order. Empty without --benchmark.
  std::vector<double> times;

  double getMedianTime() const {
    return (times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2;
  }
};
} // namespace

static FailureOr<Executable> compile(ProgramFile &program,
                                     const CompilerOptions &options) {
  FailureOr<ObjectFile> object = program.compile(options);
  if (failed(object))
    return failure();
  return Executable::load(std::move(*object), program.getModule().getLoc());
}

/// In a job, a call lasts until the slowest rank is done.
static LogicalResult timeCalls(const Executable &executable, StringRef name,
                               const Arrays &arguments, const Ranks &ranks,
                               std::vector<double> &times) {
  unsigned repetitions = runFlags->repetitions;
  Stopwatch total;
  std::optional<Stopwatch> running;
  auto needsAnother = [&]() -> bool {
    if (running)
      times.push_back(running->getMilliseconds());
    bool goesOn = repetitions > 0
                      ? times.size() < repetitions
                      : times.size() < 3 || total.getMilliseconds() < 1000;
    goesOn = ranks.gather(goesOn).front();
    running = Stopwatch();
    return goesOn;
  };
  if (!ranks.isJob())
    return report(executable.repeat(name, arguments, needsAnother));
  auto callOnce = [&] {
    bool isFirst = true;
    return executable.repeat(name, arguments,
                             [&] { return std::exchange(isFirst, false); });
  };
  while (needsAnother())
    if (failed(ranks.run(callOnce)))
      return failure();
  return success();
}

static FailureOr<Run> compileAndRun(ProgramFile &program,
                                    const CompilerOptions &options,
                                    const Arrays &arguments, const Ranks &ranks,
                                    bool isTimed) {
  Run run;
  Stopwatch compiling;
  FailureOr<Executable> executable = compile(program, options);
  run.compileTime = compiling.getMilliseconds();
  if (failed(ranks.agree(executable)))
    return failure();

  // This call also warms up the threads and the caches.
  StringRef name = program.getSignature().name;
  if (failed(ranks.run([&] {
        return executable->call(name, arguments).moveInto(run.results);
      })) ||
      (isTimed &&
       failed(timeCalls(*executable, name, arguments, ranks, run.times))))
    return failure();
  llvm::sort(run.times);
  return run;
}

/// A result is only as precise as the narrowest float that went into it.
static double getCheckTolerance(ModuleOp module) {
  if (runFlags->tolerance.getNumOccurrences() > 0)
    return runFlags->tolerance;
  double loosest = 0;
  module.walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      loosest = std::max(loosest, getTolerance(getElementTypeOrSelf(type)));
  });
  return loosest;
}

/// The reference is not optimised, so that a fault of fusion or of a kernel
/// cannot be on both sides.
static LogicalResult checkResults(ProgramFile &program, CompilerOptions loop,
                                  const Arrays &arguments,
                                  const Arrays &results, const Ranks &ranks) {
  loop.optimize = false;
  FailureOr<Run> reference =
      compileAndRun(program, loop, arguments, ranks, /*isTimed=*/false);
  if (failed(reference))
    return failure();

  double allowed = getCheckTolerance(program.getModule());
  llvm::Error errors = llvm::Error::success();
  for (auto [position, actual, expected] :
       llvm::enumerate(results, reference->results))
    errors = llvm::joinErrors(
        std::move(errors),
        addContext("result " + Twine(position) + " differs from the loop's",
                   compare(actual, expected, allowed)));
  if (failed(ranks.run([&] { return std::move(errors); })))
    return failure();
  if (ranks.getRank() == 0)
    llvm::errs() << "check passed: the results equal the loop's\n";
  return success();
}

static void printTimes(const Run &run, const std::optional<Run> &loop) {
  llvm::json::OStream json(llvm::outs());
  auto printTime = [&](StringRef key, double milliseconds) {
    json.attributeBegin(key);
    json.rawValue(llvm::formatv("{0:f6}", milliseconds).str());
    json.attributeEnd();
  };
  json.object([&] {
    printTime("median_ms", run.getMedianTime());
    printTime("min_ms", run.times.front());
    printTime("compile_ms", run.compileTime);
    json.attribute("runs", run.times.size());
    if (loop)
      printTime("loop_median_ms", loop->getMedianTime());
  });
  llvm::outs() << "\n";
}

static LogicalResult runProgram(ProgramFile &program, const Ranks &ranks) {
  const Signature &signature = program.getSignature();
  Arrays arguments;
  if (failed(ranks.run(
          [&] { return getArguments(signature, ranks).moveInto(arguments); })))
    return failure();
  CompilerOptions options = flags->getCompilerOptions();
  FailureOr<Run> run =
      compileAndRun(program, options, arguments, ranks, runFlags->benchmark);
  if (failed(run))
    return failure();

  options.loops = true;
  options.cuda = options.explain = false;
  if (runFlags->check &&
      failed(checkResults(program, options, arguments, run->results, ranks)))
    return failure();
  std::optional<Run> loop;
  if (runFlags->check && runFlags->benchmark &&
      !(loop = compileAndRun(program, options, arguments, ranks,
                             /*isTimed=*/true)))
    return failure();

  if (failed(
          writeResults(signature, run->results, runFlags->outputPaths, ranks)))
    return failure();
  if (runFlags->benchmark && ranks.getRank() == 0)
    printTimes(*run, loop);
  else if (!runFlags->benchmark && runFlags->outputPaths.empty())
    printResults(signature, run->results, ranks);
  return success();
}

static llvm::Error checkFlags() {
  if (runFlags->check && flags->loops && !flags->optimize &&
      flags->target == "cpu")
    return makeError("--check compares with the unoptimised loop, so with "
                     "--loops and --optimize=false it would check nothing");
  if (!(runFlags->tolerance >= 0))
    return makeError("--tolerance must be a number of at least 0");
  for (const std::string &path : runFlags->outputPaths)
    if (llvm::Error error = checkOutput(path, flags->path))
      return error;
  return llvm::Error::success();
}

int vmapRunMain(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  initializeTool();
  registerPassManagerCLOptions();
  cl::HideUnrelatedOptions({&flags->category, &runFlags->category});
  cl::ParseCommandLineOptions(argc, argv,
                              "Batches a function, compiles it and runs it\n");
  Ranks ranks;
  if (flags->mpi && failed(report(ranks.joinJob())))
    return 1;
  ProgramFile program(ranks.getDiagnostics());
  return failed(ranks.run(checkFlags)) ||
         failed(ranks.agree(program.load(*flags))) ||
         failed(runProgram(program, ranks));
}
