// RUN: vmap-test-capi 2>&1 | FileCheck %s

#include "VmapDialect/CAPI/Vmap.h"
#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Pass.h"

#include <stdio.h>

#define STRING mlirStringRefCreateFromCString

static void print(MlirStringRef text, void *file) {
  fwrite(text.data, 1, text.length, file);
}

int main(void) {
  MlirContext context = mlirContextCreate();
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__func__(), context);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__vmap__(), context);
  mlirRegisterVmapPasses();
  MlirModule module = mlirModuleCreateParse(
      context, STRING("func.func @f(%x: tensor<3xf32>, %y: f32) -> f32 {"
                      "  return %y : f32"
                      "}"));

  const int64_t axes[] = {-1, MLIR_VMAP_AXIS_NONE};
  MlirAttribute inAxes = mlirVmapAxesAttrGet(context, 2, axes, false);
  // CHECK: error: '...' needs an axis to repeat
  if (!mlirAttributeIsAVmapAxes(inAxes) ||
      !mlirAttributeIsNull(mlirVmapAxesAttrGet(context, 0, axes, true)))
    return 1;
  mlirOperationSetDiscardableAttributeByName(
      mlirBlockGetFirstOperation(mlirModuleGetBody(module)),
      STRING("vmap.in_axes"), inAxes);

  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirOperation root = mlirModuleGetOperation(module);
  if (mlirLogicalResultIsFailure(mlirParsePassPipeline(
          mlirPassManagerGetAsOpPassManager(passes),
          STRING("builtin.module(vmap)"), print, stderr)) ||
      mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(passes, root)))
    return 1;
  // CHECK: func @f(%{{.*}}: tensor<3x?xf32>, %{{.*}}: f32) -> tensor<?xf32>
  mlirOperationPrint(root, print, stdout);

  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  return 0;
}
