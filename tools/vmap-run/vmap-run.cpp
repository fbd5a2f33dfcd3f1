//===- vmap-run.cpp - Compiles a function and runs it ---------------------===//

#include "Execution/Errors.h"
#include "Execution/Executable.h"
#include "common/Compare.h"
#include "common/Npy.h"
#include "common/OutputFiles.h"
#include "common/ProgramFlags.h"
#include "common/Random.h"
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

static llvm::Expected<Array> readArgument(const Signature &signature,
                                          unsigned position) {
  const std::string &path = runFlags->inputPaths[position];
  auto file = llvm::MemoryBuffer::getFileOrSTDIN(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!file)
    return makeError("cannot read '{0}': {1}", path, file.getError().message());
  llvm::Expected<Array> array =
      parseNpy((*file)->getBuffer(), signature.arguments[position].elementType);
  if (!array)
    return addContext(llvm::formatv("cannot use '{0}' as argument {1} of @{2}",
                                    path, position, signature.name),
                      array.takeError());
  llvm::Error error = signature.checkArgument(position, array->getView());
  if (!error)
    return array;
  const Parameter &argument = signature.arguments[position];
  bool isBatch = !argument.batchAxis &&
                 array->getShape().size() == argument.shape.size() + 1;
  return makeError(
      "cannot use '{0}': {1}{2}", path, llvm::toString(std::move(error)),
      isBatch ? "; to run a batch, add --in-axes with an axis for it" : "");
}

static llvm::Expected<Array> drawArgument(const Parameter &argument,
                                          Random &random) {
  SmallVector<int64_t> shape = argument.shape;
  llvm::replace(shape, ShapedType::kDynamic, int64_t{runFlags->dynamicExtent});
  llvm::Expected<Array> array = Array::create(shape, argument.elementType);
  if (array)
    random.fill(*array, Interval::getDefault(argument.elementType));
  return array;
}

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

static llvm::Expected<Arrays> getArguments(const Signature &signature) {
  if (llvm::Error error =
          llvm::joinErrors(checkCount(runFlags->inputPaths, signature,
                                      signature.arguments, "argument"),
                           checkCount(runFlags->outputPaths, signature,
                                      signature.results, "result")))
    return error;
  Arrays arrays;
  Random random(runFlags->seed);
  for (auto [position, argument] : llvm::enumerate(signature.arguments)) {
    llvm::Expected<Array> array = runFlags->inputPaths.empty()
                                      ? drawArgument(argument, random)
                                      : readArgument(signature, position);
    if (!array)
      return array.takeError();
    arrays.push_back(std::move(*array));
  }
  if (llvm::Error error = signature.checkArguments(getViews(arrays)))
    return error;
  return arrays;
}

static llvm::Error writeResults(const Arrays &results) {
  std::vector<OutputFile> files;
  for (size_t i : llvm::seq(runFlags->outputPaths.size()))
    files.push_back({runFlags->outputPaths[i],
                     [&, i](raw_ostream &os) { writeNpy(results[i], os); }});
  return writeFiles(files);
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

static FailureOr<Run> compileAndRun(ProgramFile &program,
                                    const CompilerOptions &options,
                                    const Arrays &arguments, bool isTimed) {
  Run run;
  Stopwatch compiling;
  FailureOr<ObjectFile> object = program.compile(options);
  if (failed(object))
    return failure();
  FailureOr<Executable> executable =
      Executable::load(std::move(*object), program.getModule().getLoc());
  if (failed(executable))
    return failure();
  run.compileTime = compiling.getMilliseconds();

  // This call also warms up the threads and the caches.
  StringRef name = program.getSignature().name;
  if (failed(report(executable->call(name, arguments).moveInto(run.results))))
    return failure();

  Stopwatch total;
  std::optional<Stopwatch> running;
  auto needsAnother = [&] {
    if (running)
      run.times.push_back(running->getMilliseconds());
    running = Stopwatch();
    if (runFlags->repetitions > 0)
      return run.times.size() < runFlags->repetitions;
    return run.times.size() < 3 || total.getMilliseconds() < 1000;
  };
  if (isTimed &&
      failed(report(executable->repeat(name, arguments, needsAnother))))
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
                                  const Arrays &results) {
  loop.optimize = false;
  FailureOr<Run> reference =
      compileAndRun(program, loop, arguments, /*isTimed=*/false);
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
  if (errors)
    return report(std::move(errors));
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

static LogicalResult runProgram(ProgramFile &program) {
  Arrays arguments;
  if (failed(report(getArguments(program.getSignature()).moveInto(arguments))))
    return failure();
  CompilerOptions options = flags->getCompilerOptions();
  FailureOr<Run> run =
      compileAndRun(program, options, arguments, runFlags->benchmark);
  if (failed(run))
    return failure();

  options.loops = true;
  options.cuda = options.explain = false;
  if (runFlags->check &&
      failed(checkResults(program, options, arguments, run->results)))
    return failure();
  std::optional<Run> loop;
  if (runFlags->check && runFlags->benchmark &&
      !(loop = compileAndRun(program, options, arguments, /*isTimed=*/true)))
    return failure();

  if (failed(report(writeResults(run->results))))
    return failure();
  if (runFlags->benchmark)
    printTimes(*run, loop);
  else if (runFlags->outputPaths.empty())
    for (auto [position, result] : llvm::enumerate(run->results))
      llvm::outs() << "result " << position << ": " << summarize(result)
                   << "\n";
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
  ProgramFile program;
  return failed(report(checkFlags())) || failed(program.load(*flags)) ||
         failed(runProgram(program));
}
