//===- vmap-opt.cpp - mlir-opt with the vmap dialect and passes -----------===//

#include "Import/ThinDialects.h"
#include "VmapDialect/IR/Dialect.h"
#include "common/OutputFiles.h"
#include "common/Source.h"
#include "common/Tool.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;

/// Upstream's driver empties the output file before it starts, and removes it
/// if it fails. This one leaves the file alone unless it succeeds.
static LogicalResult processFile(StringRef input, StringRef output,
                                 DialectRegistry &registry,
                                 const MlirOptMainConfig &config) {
  auto source = vmap::readSource(input);
  if (!source)
    return vmap::report(source.takeError());

  std::string result;
  llvm::raw_string_ostream buffer(result);
  raw_ostream *target = &buffer;
  if (output == "-")
    target = &llvm::outs();
  if (failed(MlirOptMain(*target, llvm::MemoryBuffer::getMemBuffer(**source),
                         registry, config))) {
    vmap::suggestConversion((*source)->getBuffer());
    return failure();
  }
  if (output == "-")
    return success();
  return vmap::report(vmap::writeFiles(
      {{output.str(), [&](raw_ostream &os) { os << result; }}}));
}

int vmapOptMain(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  vmap::initializeTool();

  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registry.insert<mlir::vmap::VmapDialect>();
  vmap::registerThinDialects(registry);

  auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "vmap for MLIR\n", registry);
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldListPasses()) {
    printRegisteredPasses();
    return 0;
  }
  if (config.shouldShowDialects()) {
    llvm::outs() << "Available Dialects: ";
    llvm::interleave(registry.getDialectNames(), llvm::outs(), ",");
    llvm::outs() << "\n";
    return 0;
  }
  return asMainReturnCode(processFile(input, output, registry, config));
}
