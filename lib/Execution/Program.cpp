//===- Program.cpp - The function that a command line asks for ------------===//

#include "Execution/Program.h"

#include "Execution/Errors.h"
#include "Execution/Source.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::vmap;

// A program is one function and its callees: threads would cost more to start
// than they save.
Program::Program()
    : context(getCompilerRegistry(), MLIRContext::Threading::DISABLED),
      sources(std::make_shared<llvm::SourceMgr>()),
      diagnostics(*sources, &context) {
  context.printOpOnDiagnostic(false);
}

LogicalResult Program::parse(StringRef path) {
  auto source = readSource(path);
  if (!source)
    return report(source.takeError());
  StringRef text = (*source)->getBuffer();
  sources->AddNewSourceBuffer(std::move(*source), SMLoc());
  file = parseSourceFile<ModuleOp>(sources, &context);
  if (file)
    return success();
  suggestConversion(text);
  return failure();
}

/// Returns the function called `name`, or else the only public one.
static func::FuncOp findFunction(ModuleOp file, StringRef name) {
  name.consume_front("@");
  SmallVector<func::FuncOp> all, matches;
  file.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (function.isDeclaration())
      return WalkResult::skip();
    all.push_back(function);
    if (name.empty() ? function.isPublic() : function.getSymName() == name)
      matches.push_back(function);
    return WalkResult::skip();
  });
  if (matches.size() == 1)
    return matches.front();

  InFlightDiagnostic error = emitError(file.getLoc());
  if (all.empty()) {
    error << "the file defines no function";
    return {};
  }
  if (name.empty())
    error << "there are " << matches.size()
          << " public functions, so choose one with --func";
  else if (matches.empty())
    error << "there is no function @" << name;
  else
    error << "several modules have a function @" << name;
  error << "; the functions are ";
  llvm::interleaveComma(all, error, [&](func::FuncOp function) {
    error << "@" << function.getSymName();
  });
  return {};
}

/// Returns nothing if no flag asks for batching.
static std::optional<MarkPassOptions>
getMarkOptions(const ProgramOptions &options) {
  MarkPassOptions marks;
  bool isAsked = false;
  auto take = [&](const llvm::cl::opt<std::string> &flag) {
    isAsked |= flag.getNumOccurrences() > 0;
    return flag.getValue();
  };
  marks.inAxes = take(options.inAxes);
  marks.outAxes = take(options.outAxes);
  marks.axisSize = take(options.axisSize);
  marks.axisName = take(options.axisName);
  marks.chunkSize = take(options.chunkSize);
  marks.memoryLimit = take(options.memoryLimit);
  return isAsked ? std::optional(marks) : std::nullopt;
}

static LogicalResult runPass(std::unique_ptr<Pass> pass, ModuleOp module) {
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.addPass(std::move(pass));
  return passes.run(module);
}

LogicalResult Program::prepare(const ProgramOptions &options) {
  func::FuncOp function = findFunction(*file, options.func);
  if (!function)
    return failure();
  module = dyn_cast<ModuleOp>(function->getParentOp());
  if (!module)
    return emitError(function.getLoc(), "the function is not in a module");

  // What the function does not use need not compile.
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (symbol.getNameAttr())
      symbol.setPrivate();
  function.setPublic();
  if (failed(runPass(createSymbolDCEPass(), module)))
    return failure();

  if (std::optional<MarkPassOptions> marks = getMarkOptions(options)) {
    marks->func = function.getSymName();
    if (failed(runPass(createMarkPass(*marks), module)))
      return failure();
  }
  // The pipeline schedules maps before it batches them, which would bury what
  // these two report.
  if (options.strict || options.explain) {
    OwningOpRef<ModuleOp> copy = module.clone();
    if (failed(
            runPass(createVmapPass({options.strict, options.explain}), *copy)))
      return failure();
  }

  FailureOr<Signature> found = Signature::get(function);
  if (succeeded(found))
    signature = std::move(*found);
  return found;
}

static llvm::Error checkTarget(const ProgramOptions &options) {
  if (options.target != "cpu" && options.target != "cuda")
    return makeError(
        "--target={0} is not supported; the targets are cpu and cuda",
        options.target.getValue());
  if (options.target == "cpu" &&
      (options.tf32 || options.chip.getNumOccurrences() > 0))
    return makeError("--chip and --tf32 need --target=cuda");
  return llvm::Error::success();
}

std::unique_ptr<Program> Program::load(const ProgramOptions &options) {
  if (failed(report(checkTarget(options))))
    return nullptr;
  std::unique_ptr<Program> program(new Program);
  if (failed(program->parse(options.path)) || failed(program->prepare(options)))
    return nullptr;
  return program;
}
