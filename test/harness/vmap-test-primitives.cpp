//===- vmap-test-primitives.cpp - Checks a table of primitives ------------===//
//
// docs/testing.md describes the tables and the checks.
//
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::vmap;
using namespace mlir::vmap::test;
namespace cl = llvm::cl;

namespace {
enum class Check { Values, Types, Batching };
} // namespace

static cl::OptionCategory category("Options");
static cl::opt<std::string> tablePath(cl::Positional, cl::Required,
                                      cl::desc("<table>"), cl::cat(category));
static cl::opt<std::string> filter("filter",
                                   cl::desc("Check the rows whose names match"),
                                   cl::value_desc("regex"), cl::init("."),
                                   cl::cat(category));
static cl::opt<unsigned>
    extraConfigs("configs",
                 cl::desc("Add this many random ways to batch a row"),
                 cl::cat(category));
static cl::opt<uint64_t> seed("seed", cl::desc("Change all random choices"),
                              cl::cat(category));
static cl::opt<Check> only(
    "only", cl::desc("Run one of the checks"),
    cl::values(clEnumValN(Check::Values, "values", "The recorded values"),
               clEnumValN(Check::Types, "types", "Other element types"),
               clEnumValN(Check::Batching, "batching", "The three routes")),
    cl::cat(category));

static cl::opt<bool> optimize("optimize",
                              cl::desc("Use the optimising pipeline"),
                              cl::cat(category));
static cl::opt<bool>
    emulateGPU("emulate-gpu",
               cl::desc("Use the GPU pipeline, on the emulated driver"),
               cl::cat(category));

static bool isEnabled(Check check) {
  return only.getNumOccurrences() == 0 || only == check;
}

static llvm::Error checkRow(func::FuncOp function, StringRef recorded,
                            Compiler &compiler) {
  llvm::Expected<Row> row = Row::read(function, recorded);
  if (!row)
    return row.takeError();
  // A row draws the same whichever other rows run.
  llvm::Expected<Checker> checker = Checker::create(
      *row, compiler, seed + llvm::xxh3_64bits(function.getSymName()));
  if (!checker)
    return checker.takeError();

  llvm::Error errors = llvm::Error::success();
  if (isEnabled(Check::Values))
    errors = llvm::joinErrors(std::move(errors), checker->checkValues());
  if (isEnabled(Check::Types))
    errors = llvm::joinErrors(std::move(errors), checker->checkTypes());
  if (isEnabled(Check::Batching))
    errors = llvm::joinErrors(std::move(errors),
                              checker->checkBatching(extraConfigs));
  return errors;
}

/// Returns no text if nothing has been recorded for the table yet.
static std::string readRecordedValues() {
  SmallString<128> path = llvm::sys::path::parent_path(tablePath);
  llvm::sys::path::append(path, "expected",
                          llvm::sys::path::stem(tablePath).lower() + ".txt");
  auto file = llvm::MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : "";
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Checks a table of primitives\n");

  // The functions are small, and lit runs several tables at once.
  MLIRContext context(getCompilerRegistry(), MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  SourceMgrDiagnosticHandler handler(sources, &context);
  auto table = parseSourceFile<ModuleOp>(tablePath, sources, &context);
  if (!table)
    return 1;
  std::string recorded = readRecordedValues();

  CompilerOptions options;
  options.optimize = optimize;
  options.cuda = options.emulate = emulateGPU;
  Compiler compiler(&context, options);
  llvm::Regex pattern(filter);
  unsigned passed = 0, failed = 0;
  for (auto function : table->getOps<func::FuncOp>()) {
    std::string name = function.getSymName().str();
    if (function.isPrivate() || !pattern.match(name))
      continue;
    llvm::PrettyStackTraceFormat trace("row @%s", name.c_str());
    llvm::Error errors = checkRow(function, recorded, compiler);
    ++(errors ? failed : passed);
    llvm::handleAllErrors(std::move(errors), [&](llvm::ErrorInfoBase &error) {
      llvm::errs() << "FAIL @" << name << ": " << error.message() << "\n";
    });
  }
  llvm::errs() << passed << " passed, " << failed << " failed\n";
  return failed || !passed;
}
