//===- Program.cpp - One function of a source, marked as asked ------------===//

#include "Execution/Program.h"

#include "Analysis/BatchOps.h"
#include "IR/BatchTypes.h"
#include "Import/Import.h"
#include "mlir/Dialect/DLTI/DLTI.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::vmap;

/// Returns the function called `name`, or else the only public one or @main.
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
  // JAX leaves some of its helpers public.
  if (auto main = file.lookupSymbol<func::FuncOp>("main");
      name.empty() && llvm::is_contained(matches, main))
    return main;

  InFlightDiagnostic error = emitError(file.getLoc());
  if (all.empty()) {
    error << "the file defines no function";
    return {};
  }
  if (name.empty())
    error << "there are " << matches.size()
          << " public functions, so choose one with the func option";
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

static LogicalResult runPass(std::unique_ptr<Pass> pass, ModuleOp module) {
  auto passes = PassManager::on<ModuleOp>(module.getContext());
  passes.addPass(std::move(pass));
  return passes.run(module);
}

/// Nothing calls `function`, so no other can lend it a batch.
static LogicalResult checkHasBatch(func::FuncOp function) {
  auto check = [](Operation *op) -> WalkResult {
    if (!isBatchOp(op) || op->getParentOfType<MapOp>())
      return success();
    return op->emitOpError("speaks of a batch, but the function has none; give "
                           "it in-axes or an axis-size");
  };
  return success(BatchMarks::get(function) ||
                 !function.walk(check).wasInterrupted());
}

LogicalResult Program::prepare(const ProgramOptions &options) {
  func::FuncOp function = findFunction(*file, options.func);
  if (!function)
    return failure();
  module = dyn_cast<ModuleOp>(function->getParentOp());
  if (!module)
    return emitError(function.getLoc(), "the function is not in a module");

  // It is compiled apart from the modules around it, which may name its target.
  for (Operation *outer = module; (outer = outer->getParentOp());)
    for (StringRef name : {LLVM::LLVMDialect::getTargetAttrName(),
                           StringRef(DLTIDialect::kTargetSystemDescAttrName)})
      if (outer->hasAttr(name) && !module->hasAttr(name))
        module->setAttr(name, outer->getAttr(name));

  // What the function does not use need not compile. TOSA refers to its
  // variables by strings, which do not count as uses.
  for (auto symbol : module.getOps<SymbolOpInterface>())
    if (symbol.getNameAttr() && !isa<tosa::VariableOp>(*symbol))
      symbol.setPrivate();
  function.setPublic();
  if (failed(prepareForImport(module)) ||
      failed(runPass(createSymbolDCEPass(), module)))
    return failure();

  if (std::optional<MarkPassOptions> marks = options.marks) {
    marks->func = function.getSymName();
    if (failed(runPass(createMarkPass(*marks), module)))
      return failure();
  }
  if (failed(checkHasBatch(function)))
    return failure();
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

/// Verifies `file`, and sees to it that a failure has a message.
///
/// UPSTREAM(silent-verifier): that of tosa.pad has none for a computed padding.
static LogicalResult verifyAloud(ModuleOp file) {
  bool hasMessage = false;
  ScopedDiagnosticHandler listener(file.getContext(), [&](Diagnostic &) {
    hasMessage = true;
    return failure();
  });
  if (succeeded(verify(file)))
    return success();
  file.walk([&](Operation *op) {
    if (!hasMessage && failed(verify(op, /*verifyRecursively=*/false)))
      op->emitOpError("is refused by its dialect, which gives no reason");
  });
  return failure();
}

FailureOr<Program> Program::load(llvm::MemoryBufferRef source,
                                 const ProgramOptions &options,
                                 MLIRContext *context) {
  // Only from a shared manager does the reader of bytecode borrow.
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(
                                  source, /*RequiresNullTerminator=*/false),
                              SMLoc());
  Program program;
  program.file = parseSourceFile<ModuleOp>(
      sources, ParserConfig(context, /*verifyAfterParse=*/false));
  if (!program.file || failed(verifyAloud(*program.file)) ||
      failed(program.prepare(options)))
    return failure();
  return program;
}
