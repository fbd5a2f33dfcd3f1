//===- Tool.cpp - What every tool does alike ------------------------------===//

#include "common/Tool.h"

#include "VmapDialect/Codegen/Pipelines.h"
#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/InitAllPasses.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"

#include <csignal>

using namespace mlir;
using namespace mlir::vmap;

void vmap::initializeTool() {
  llvm::cl::SetVersionPrinter([](raw_ostream &os) {
    os << "vmap " VMAP_VERSION " (MLIR " LLVM_VERSION_STRING ")\n";
  });
  // A file that outgrows `ulimit -f` is then an error of the write.
  std::signal(SIGXFSZ, SIG_IGN);

  registerAllPasses();
  registerCPUPipeline();
  registerGPUPipeline();
  registerVmapConversionPasses();
  registerVmapTransformsPasses();
}

LogicalResult vmap::report(llvm::Error error) {
  if (!error)
    return success();
  llvm::WithColor::defaultErrorHandler(std::move(error));
  return failure();
}
