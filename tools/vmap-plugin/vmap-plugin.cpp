//===- vmap-plugin.cpp - The dialect and its passes, for mlir-opt ---------===//

#include "VmapDialect/Conversion/Passes.h"
#include "VmapDialect/IR/Dialect.h"
#include "VmapDialect/Transforms/Passes.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;
using namespace mlir::vmap;

static void registerVmapPasses() {
  registerVmapTransformsPasses();
  registerVmapConversionPasses();
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Vmap", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) {
            registry->insert<VmapDialect>();
            registerVmapPasses();
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Vmap", LLVM_VERSION_STRING,
          registerVmapPasses};
}
