//===- vmap-fuzz.cpp - libFuzzer on the parsers that we wrote -------------===//
//
// VMAP_FUZZ chooses among `axes`, `options`, `npy` and `stablehlo`. `make fuzz`
// runs each.
//
//===----------------------------------------------------------------------===//

#include "Import/ThinDialects.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"
#include "common/Npy.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::vmap;

static MLIRContext &getContext() {
  static MLIRContext *context = [] {
    auto *created = new MLIRContext(MLIRContext::Threading::DISABLED);
    DialectRegistry registry;
    registerThinDialects(registry);
    created->appendDialectRegistry(registry);
    created->loadDialect<func::FuncDialect, VmapDialect>();
    created->getDiagEngine().registerHandler([](Diagnostic &) {});
    return created;
  }();
  return *context;
}

/// What parses must print as something that parses to the same.
static void fuzzAxes(StringRef text) {
  Attribute axes =
      parseAttribute(("#vmap.axes<" + text + ">").str(), &getContext());
  if (!axes)
    return;
  std::string printed;
  llvm::raw_string_ostream(printed) << axes;
  if (parseAttribute(printed, &getContext()) != axes)
    std::abort();
}

/// One line for each option of --vmap-mark.
static void fuzzOptions(StringRef text) {
  MarkPassOptions options;
  for (std::string *option :
       {&options.inAxes, &options.outAxes, &options.axisSize,
        &options.chunkSize, &options.memoryLimit, &options.axisName,
        &options.newName, &options.func}) {
    auto [line, rest] = text.split('\n');
    *option = line.str();
    text = rest;
  }
  auto module = parseSourceString<ModuleOp>(
      "func.func @f(%x: tensor<2x?xf32>, %y: i1) -> i1 { return %y : i1 }",
      &getContext());
  PassManager passes(&getContext());
  passes.addPass(createMarkPass(options));
  (void)passes.run(*module);
}

/// What is read must be the same after it has been written and read again.
static void fuzzNpy(StringRef contents) {
  Builder builder(&getContext());
  for (Type type : {Type(builder.getF32Type()), Type(builder.getI1Type()),
                    Type(builder.getBF16Type())}) {
    std::optional<Array> array =
        llvm::expectedToOptional(parseNpy(contents, type));
    if (!array)
      continue;
    std::string written;
    llvm::raw_string_ostream stream(written);
    writeNpy(*array, stream);
    if (llvm::cantFail(parseNpy(written, type)).getBytes() != array->getBytes())
      std::abort();
  }
}

/// What is not refused must become valid IR.
static void fuzzStableHlo(StringRef text) {
  // The lexer stops at a null character, which the input lacks.
  auto module = parseSourceString<ModuleOp>(text.str(), &getContext());
  PassManager passes(&getContext());
  passes.enableVerifier(false);
  passes.addPass(createImportPass());
  if (module && succeeded(passes.run(*module)) && failed(verify(*module)))
    std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static StringRef parser = std::getenv("VMAP_FUZZ");
  (parser == "axes"      ? fuzzAxes
   : parser == "options" ? fuzzOptions
   : parser == "npy"     ? fuzzNpy
                         : fuzzStableHlo)({data, size});
  return 0;
}
