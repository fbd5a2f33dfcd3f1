// Compiles a function and calls it. docs/embedding.md shows how to build this.

#include "VmapDialect/CAPI/Function.h"

#include <stdio.h>

static void printDiagnostic(const MlirVmapDiagnostic *diagnostic, void *file) {
  fprintf(file, "%s:%u:%u: %s\n", diagnostic->file, diagnostic->line,
          diagnostic->column, diagnostic->message);
}

int main(void) {
  const char text[] = "func.func @square(%x: f32) -> f32 {"
                      "  %y = arith.mulf %x, %x : f32"
                      "  return %y : f32"
                      "}";
  MlirStringRef source = {text, sizeof(text) - 1};
  MlirVmapOptions options = mlirVmapOptionsGetDefault();
  options.inAxes = "0";
  MlirVmapFunction square =
      mlirVmapFunctionCompile(source, &options, printDiagnostic, stderr);
  if (mlirVmapFunctionIsNull(square))
    return 1;

  float x[] = {1, 2, 3};
  const int64_t shape[] = {3};
  MlirVmapArray argument = {x, 1, shape, NULL}, result;
  MlirVmapStatus status =
      mlirVmapFunctionCall(square, 1, &argument, 1, &result);
  if (status == MlirVmapSuccess) {
    const float *y = result.data;
    printf("%d examples: %g %g %g\n", (int)result.shape[0], y[0], y[1], y[2]);
  } else {
    fprintf(stderr, "%s\n", mlirVmapGetCallError());
  }
  mlirVmapArrayRelease(&result);
  mlirVmapFunctionDestroy(square);
  return status;
}
