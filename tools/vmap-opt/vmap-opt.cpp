//===- vmap-opt.cpp - mlir-opt with the vmap dialect and passes -----------===//

#include "VmapDialect/Codegen/Pipelines.h"
#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/IR/Dialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::registerAllPasses();
  mlir::vmap::registerCPUPipeline();
  mlir::vmap::registerVmapConversionPasses();

  mlir::DialectRegistry registry;
  mlir::registerAllDialects(registry);
  mlir::registerAllExtensions(registry);
  registry.insert<mlir::vmap::VmapDialect>();
  return mlir::asMainReturnCode(
      mlir::MlirOptMain(argc, argv, "vmap for MLIR\n", registry));
}
