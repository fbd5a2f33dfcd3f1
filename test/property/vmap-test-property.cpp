//===- vmap-test-property.cpp - Checks the law on random programs ---------===//
//
// Compiles and runs each program, and compares it with an interpreter that uses
// no pass. Program number N depends on N and --size alone, and its schedule on
// N, so a failure is repeated with `--seed=N --count=1`.
//
//===----------------------------------------------------------------------===//

#include "Execution/Executable.h"
#include "Generator.h"
#include "Interpreter.h"
#include "mlir/IR/Builders.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"

#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::property;
namespace cl = llvm::cl;

static cl::opt<uint64_t> firstSeed("seed",
                                   cl::desc("The number of the first program"));
static cl::opt<uint64_t> count("count", cl::desc("How many programs to check"),
                               cl::init(100));
static cl::opt<unsigned> size("size", cl::desc("How large a program is"),
                              cl::init(10));
static cl::opt<bool> optimize("optimize",
                              cl::desc("Schedule, fuse and vectorise"));
static cl::opt<bool> optimizeLLVM("optimize-llvm",
                                  cl::desc("Let LLVM optimise as well"));
static cl::opt<bool> loops("loops", cl::desc("Check --vmap-to-loops"));
static cl::opt<bool>
    emulateGPU("emulate-gpu",
               cl::desc("Use the GPU pipeline, on the emulated driver"));
static cl::opt<bool> print("print", cl::desc("Only print the programs"));

/// Programs share a module, which spreads the fixed cost of compiling.
static constexpr uint64_t groupSize = 20;
static constexpr unsigned secondsPerProgram = 60;
static constexpr double tolerance = 1e-8;

static llvm::ExitOnError exitOnError;

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

static Datum toDatum(const Array &array) {
  Datum datum(array.getShape());
  Type type = array.getElementType();
  for (auto [position, cell] : llvm::enumerate(datum.cells)) {
    if (isa<FloatType>(type))
      cell.real = array.get(position).real();
    else
      cell.integer =
          llvm::SignExtend64(array.getInteger(position), getWidth(type));
  }
  return datum;
}

static Array drawArgument(const Form &form, Random &random, Builder &builder) {
  if (form.element == Element::Real) {
    Array array = exitOnError(Array::create(form.shape, builder.getF64Type()));
    random.fill(array, {-2, 2});
    return array;
  }
  Array array = exitOnError(Array::create(
      form.shape, builder.getIntegerType(getWidth(form.element))));
  for (int64_t position : llvm::seq(array.size())) {
    int64_t value = random.drawInteger(0, 4) ? random.drawInteger(-9, 19)
                                             : drawLimit(random, form.element);
    array.setInteger(position,
                     form.element == Element::Flag ? value & 1 : value);
  }
  return array;
}

/// Unlike `compare`, this knows that the numbers are of the order of 1. No
/// program has reason to give NaN.
static LogicalResult checkResult(const Array &array, const Datum &expected) {
  Datum actual = toDatum(array);
  // With no example, an extent that only an example could tell is 0.
  auto fits = [&](int64_t got, int64_t wanted) {
    return got == wanted || (got == 0 && expected.cells.empty());
  };
  if (!llvm::all_of_zip(actual.shape, expected.shape, fits)) {
    llvm::errs() << "the shape should be "
                 << formatShape(expected.shape, array.getElementType());
    return failure();
  }
  bool isReal = isa<FloatType>(array.getElementType());
  for (auto [position, got, wanted] :
       llvm::enumerate(actual.cells, expected.cells)) {
    if (isReal ? std::abs(got.real - wanted.real) <=
                     tolerance * (1 + std::abs(wanted.real))
               : got.integer == wanted.integer)
      continue;
    llvm::errs() << "element " << position << " is "
                 << array.formatElement(position) << " and should be ";
    isReal ? llvm::errs() << wanted.real : llvm::errs() << wanted.integer;
    return failure();
  }
  return success();
}

static LogicalResult checkCall(const Executable &compiled,
                               func::FuncOp function, ArrayRef<Array> arguments,
                               int64_t batchSize) {
  FailureOr<Data> expected =
      interpret(function, llvm::map_to_vector(arguments, toDatum), batchSize);
  llvm::Expected<Arrays> actual = compiled.call(function.getName(), arguments);
  if (!actual) {
    std::string message = llvm::toString(actual.takeError());
    if (failed(expected) && StringRef(message).contains(kAssertionMessage))
      return success();
    llvm::errs() << message << "\n";
    return failure();
  }
  if (failed(expected)) {
    llvm::errs() << "an assertion should have failed\n";
    return failure();
  }
  for (auto [position, got, wanted] : llvm::enumerate(*actual, *expected)) {
    if (succeeded(checkResult(got, wanted)))
      continue;
    llvm::errs() << ", in result #" << position << ": " << summarize(got)
                 << "\n";
    return failure();
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Programs
//===----------------------------------------------------------------------===//

/// Left to itself, the schedule gives few of these short programs lanes.
static CompilerOptions getOptions(uint64_t seed) {
  const char *strategies[] = {"",      "lanes",    "chunks",
                              "lanes", "examples", "whole"};
  CompilerOptions options;
  options.optimize = optimize;
  options.optimizeLLVM = optimizeLLVM;
  options.loops = loops;
  options.cuda = options.emulate = emulateGPU;
  if (optimize && !emulateGPU)
    options.prefer = strategies[seed / groupSize % std::size(strategies)];
  return options;
}

static LogicalResult check(MLIRContext &context, uint64_t seed,
                           uint64_t number) {
  std::vector<TestProgram> programs;
  std::string text;
  for (uint64_t offset : llvm::seq(number))
    text +=
        programs.emplace_back(Generator(seed + offset, size).generate()).text;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return failure();
  Compiler compiler(&context, getOptions(seed));
  if (failed(applyPassManagerCLOptions(compiler.getPassManager())))
    return failure();
  FailureOr<Executable> compiled = Executable::create(compiler, *module);
  if (failed(compiled))
    return failure();

  Builder builder(&context);
  for (auto [offset, program] : llvm::enumerate(programs)) {
    Random random(seed + offset);
    for (int64_t batchSize : program.batchSizes) {
      Arrays arguments;
      for (const auto &[form, axis] : program.arguments)
        arguments.push_back(drawArgument(
            axis ? form.withAxis(*axis, batchSize) : form, random, builder));
      if (failed(checkCall(*compiled,
                           module->lookupSymbol<func::FuncOp>(program.name),
                           arguments, batchSize)))
        return failure();
    }
  }
  return success();
}

/// Checks in a child process, since a fault may be a crash or a hang.
static bool passes(MLIRContext &context, uint64_t seed, uint64_t number) {
  pid_t child = fork();
  if (child == 0) {
    alarm(secondsPerProgram * (number > 1 ? 2 : 1));
    if (number > 1)
      close(STDERR_FILENO);
    _exit(failed(check(context, seed, number)));
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    return false;
  if (number == 1 && WIFSIGNALED(status))
    llvm::errs() << strsignal(WTERMSIG(status)) << "\n";
  return status == 0;
}

/// Finds the programs that fail by halving, and returns how many they are.
static uint64_t countFailures(MLIRContext &context, uint64_t seed,
                              uint64_t number) {
  if (passes(context, seed, number))
    return 0;
  uint64_t half = number / 2, found = 0;
  if (half > 0) {
    found = countFailures(context, seed, half);
    found += countFailures(context, seed + half, number - half);
  }
  if (found == 0)
    llvm::errs() << "FAILED: --seed=" << seed << " --count=" << number
                 << " --size=" << size << "\n";
  return std::max<uint64_t>(found, 1);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  registerPassManagerCLOptions();
  cl::ParseCommandLineOptions(argc, argv, "Checks vmap on random programs\n");
  uint64_t end = firstSeed + count;
  if (print) {
    for (uint64_t seed : llvm::seq<uint64_t>(firstSeed, end))
      llvm::outs() << Generator(seed, size).generate().text;
    return 0;
  }

  MLIRContext context(getCompilerRegistry(), MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      llvm::errs() << diagnostic.getLocation() << ": " << diagnostic << "\n";
  });
  uint64_t numFailures = 0;
  for (uint64_t start = firstSeed; start < end;) {
    uint64_t next = std::min(end, llvm::alignTo(start + 1, groupSize));
    numFailures += countFailures(context, start, next - start);
    start = next;
  }
  llvm::outs() << count << " programs from seed " << firstSeed << ", "
               << numFailures << " failed\n";
  return numFailures != 0;
}
