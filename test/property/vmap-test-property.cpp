//===- vmap-test-property.cpp - Checks the law on random programs ---------===//
//
// Compiles each program through --vmap and through --vmap-to-loops, runs both,
// and compares. Program number N depends on N and --size alone, so a failure is
// repeated with `--seed=N --count=1`.
//
//===----------------------------------------------------------------------===//

#include "Execution/Executable.h"
#include "Generator.h"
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
static cl::opt<bool>
    optimize("optimize", cl::desc("Use the optimising pipeline for --vmap"));
static cl::opt<bool> emulateGPU(
    "emulate-gpu",
    cl::desc("Use the GPU pipeline for --vmap, on the emulated driver"));
static cl::opt<bool> print("print", cl::desc("Only print the programs"));

/// Programs share a module, which spreads the fixed cost of compiling.
static constexpr uint64_t groupSize = 10;
static constexpr unsigned secondsPerGroup = 120;
static constexpr double tolerance = 1e-8;

static llvm::ExitOnError exitOnError;

static Arrays drawArguments(const TestProgram &program, uint64_t seed,
                            MLIRContext &context) {
  Builder builder(&context);
  Random random(seed);
  Arrays arrays;
  for (const Form &form : program.arguments) {
    Type type = builder.getI1Type();
    Interval interval{0, 1};
    if (form.element == Element::Real) {
      type = builder.getF64Type();
      interval = {-2, 2};
    } else if (form.element == Element::Integer) {
      type = builder.getI64Type();
      interval = {-9, 19};
    }
    arrays.push_back(exitOnError(Array::create(form.shape, type)));
    random.fill(arrays.back(), interval);
  }
  return arrays;
}

/// Unlike `compare`, this knows that the numbers are of the order of 1, and
/// minds the extents of empty arrays. No program has reason to give NaN.
static bool agree(const Array &actual, const Array &expected) {
  if (actual.getShape() != expected.getShape())
    return false;
  return llvm::all_of(llvm::seq(actual.size()), [&](int64_t position) {
    if (!isa<FloatType>(actual.getElementType()))
      return actual.getInteger(position) == expected.getInteger(position);
    return std::abs(actual.get(position) - expected.get(position)) <=
           tolerance * (1 + std::abs(expected.get(position)));
  });
}

static CompilerOptions getOptionsUnderTest() {
  CompilerOptions options;
  options.optimize = optimize;
  options.cuda = options.emulate = emulateGPU;
  return options;
}

namespace {
class Checker {
public:
  Checker()
      : context(getCompilerRegistry(), MLIRContext::Threading::DISABLED),
        batched(&context, getOptionsUnderTest()),
        looped(&context, {/*optimize=*/false, /*loops=*/true}) {
    context.printOpOnDiagnostic(false);
    context.getDiagEngine().registerHandler([](Diagnostic &diagnostic) {
      if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
        llvm::errs() << diagnostic.getLocation() << ": " << diagnostic << "\n";
    });
  }

  /// Checks in a child process, since a fault may be a crash or a hang.
  bool passes(uint64_t seed, uint64_t number) {
    pid_t child = fork();
    if (child == 0) {
      alarm(secondsPerGroup);
      if (number > 1)
        close(STDERR_FILENO);
      _exit(failed(check(seed, number)));
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
  }

private:
  LogicalResult check(uint64_t seed, uint64_t number);

  MLIRContext context;
  Compiler batched, looped;
};
} // namespace

LogicalResult Checker::check(uint64_t seed, uint64_t number) {
  std::vector<TestProgram> programs;
  std::string text;
  for (uint64_t offset : llvm::seq(number))
    text +=
        programs.emplace_back(Generator(seed + offset, size).generate()).text;
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  if (!module)
    return failure();
  FailureOr<Executable> reference = Executable::create(looped, *module);
  if (failed(reference)) {
    llvm::errs() << "the loop does not compile\n";
    return failure();
  }
  FailureOr<Executable> subject = Executable::create(batched, *module);
  if (failed(subject))
    return failure();

  for (auto [offset, program] : llvm::enumerate(programs)) {
    Arrays arguments = drawArguments(program, seed + offset, context);
    Arrays expected = exitOnError(reference->call(program.name, arguments));
    Arrays actual = exitOnError(subject->call(program.name, arguments));
    for (auto [position, got, wanted] : llvm::enumerate(actual, expected)) {
      if (agree(got, wanted))
        continue;
      llvm::errs() << "result #" << position << " is " << summarize(got)
                   << "\nbut the loop gives " << summarize(wanted) << "\n";
      return failure();
    }
  }
  return success();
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

  Checker checker;
  uint64_t numFailures = 0;
  for (uint64_t start = firstSeed; start < end; start += groupSize) {
    uint64_t number = std::min(groupSize, end - start);
    if (number > 1 && checker.passes(start, number))
      continue;
    uint64_t before = numFailures;
    for (uint64_t seed : llvm::seq(start, start + number)) {
      if (checker.passes(seed, 1))
        continue;
      ++numFailures;
      llvm::errs() << "FAILED: --seed=" << seed << " --count=1 --size=" << size
                   << "\n";
    }
    if (number > 1 && numFailures == before) {
      ++numFailures;
      llvm::errs() << "FAILED only together: --seed=" << start
                   << " --count=" << number << " --size=" << size << "\n";
    }
  }
  llvm::outs() << count << " programs from seed " << firstSeed << ", "
               << numFailures << " failed\n";
  return numFailures != 0;
}
