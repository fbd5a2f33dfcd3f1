// RUN: %cc -std=c11 -Wall -Wextra -Werror -pthread %s %link_vmap -o %t
// RUN: vmap-opt %S/Inputs/seven.mlir --emit-bytecode -o %t.mlirbc
// RUN: %emulator %t %t.mlirbc 2>&1 | FileCheck %s \
// RUN:   --implicit-check-not=emulator: --implicit-check-not=error:

#include "VmapDialect/CAPI/Function.h"

#include <assert.h>
#include <dlfcn.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static const char *const source =
    "func.func @scale(%x: tensor<2xf32>, %factor: f32)\n"
    "    -> (tensor<2xf32>, i1) {\n"
    "  %zero = arith.constant 0.0 : f32\n"
    "  %is_valid = arith.cmpf oge, %factor, %zero : f32\n"
    "  cf.assert %is_valid, \"the factor is negative\"\n"
    "  %factors = tensor.splat %factor : tensor<2xf32>\n"
    "  %y = arith.mulf %x, %factors : tensor<2xf32>\n"
    "  return %y, %is_valid : tensor<2xf32>, i1\n"
    "}\n"
    "func.func @prefix(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {\n"
    "  %y = tensor.extract_slice %x[0][%n][1] : tensor<?xi32>\n"
    "      to tensor<?xi32>\n"
    "  return %y : tensor<?xi32>\n"
    "}\n"
    "func.func @ones(%n: index) -> tensor<?xi8> {\n"
    "  %one = arith.constant 1 : i8\n"
    "  %y = tensor.splat %one[%n] : tensor<?xi8>\n"
    "  return %y : tensor<?xi8>\n"
    "}\n";

static void print(const MlirVmapDiagnostic *diagnostic, void *file) {
  fprintf(file, "severity %d at %s:%u:%u: %s\n", diagnostic->severity,
          diagnostic->file, diagnostic->line, diagnostic->column,
          diagnostic->message);
}

static MlirVmapOptions batching(const char *func) {
  MlirVmapOptions options = mlirVmapOptionsGetDefault();
  options.sourceName = "test.mlir";
  options.func = func;
  options.inAxes = "0,none";
  return options;
}

static MlirVmapFunction compile(const char *text, MlirVmapOptions options) {
  return mlirVmapFunctionCompile(mlirStringRefCreate(text, strlen(text)),
                                 &options, print, stdout);
}

static void show(MlirVmapStatus status) {
  printf("status %d '%s'\n", status, mlirVmapGetCallError());
}

static MlirVmapArray scalar(void *data) {
  return (MlirVmapArray){data, 0, NULL, NULL};
}

static MlirVmapArray array(void *data, intptr_t rank, const int64_t *shape) {
  return (MlirVmapArray){data, rank, shape, NULL};
}

static void printTypes(intptr_t count, const MlirVmapType *types) {
  for (const MlirVmapType *type = types; type < types + count; ++type) {
    printf(" ");
    for (intptr_t axis = 0; axis < type->rank; ++axis)
      printf("%dx", (int)type->shape[axis]);
    printf("%s/%d", type->elementType, (int)type->elementSize);
    if (type->batchAxis != MLIR_VMAP_AXIS_NONE)
      printf("@%d", (int)type->batchAxis);
  }
}

static void testSignature(MlirVmapFunction scale) {
  MlirVmapSignature signature = mlirVmapFunctionGetSignature(scale);
  // CHECK: scale: -1x2xf32/4@0 f32/4 -> -1x2xf32/4@0 -1xi1/1@0
  printf("%s:", signature.name);
  printTypes(signature.numArguments, signature.arguments);
  printf(" ->");
  printTypes(signature.numResults, signature.results);
  printf("\n");
}

static void testBadCalls(MlirVmapFunction scale) {
  float x[4] = {0}, factor = -1;
  int64_t shape[] = {2, 2};
  MlirVmapArray in[] = {array(x, 2, shape), scalar(&factor)}, out[2];
  // CHECK: status 1 '@scale failed: test.mlir:5:3: the factor is negative'
  show(mlirVmapFunctionCall(scale, 2, in, 2, out));
  assert(!out[0].data && !out[1].owner);
  // CHECK: status 3 'the function has 2 arguments, but was given 1'
  show(mlirVmapFunctionCall(scale, 1, in, 2, out));
  // CHECK: status 3 'the list of results is null'
  show(mlirVmapFunctionCall(scale, 2, in, 2, NULL));
  // CHECK: status 3 'result 0 of @scale is ?x2xf32, {{.*}} but was given f32'
  show(mlirVmapFunctionCallInto(scale, 2, in, 2, out, NULL));
  // CHECK: status 3 'argument 0 of @scale has the impossible shape -1x2xf32'
  shape[0] = -1;
  show(mlirVmapFunctionCall(scale, 2, in, 2, out));
  // CHECK: status 3 'argument 0 of @scale has the impossible shape 92233
  shape[0] = INT64_MAX;
  show(mlirVmapFunctionCall(scale, 2, in, 2, out));
  // CHECK: status 3 'argument 0 of @scale is null'
  shape[0] = 2;
  in[0].data = NULL;
  show(mlirVmapFunctionCall(scale, 2, in, 2, out));
  // CHECK: status 3 'argument 0 has no shape'
  in[0].shape = NULL;
  show(mlirVmapFunctionCall(scale, 2, in, 2, out));
}

static void testDynamicResults(void) {
  MlirVmapFunction prefix = compile(source, batching("prefix"));
  int32_t x[] = {1, 2, 3, 4, 5, 6}, y[4] = {0};
  int64_t count = 2, shape[] = {2, 3}, room[] = {2, 2};
  MlirVmapArray in[] = {array(x, 2, shape), scalar(&count)};
  MlirVmapArray mine = array(y, 2, room), result;
  // CHECK: status 0 ''
  // CHECK: 1 2 4 5
  show(mlirVmapFunctionCallInto(prefix, 2, in, 1, &mine, NULL));
  printf("%d %d %d %d\n", y[0], y[1], y[2], y[3]);
  // CHECK: status 3 {{.*}} result 0 is 2x3xi32, but was given 2x2xi32'
  count = 3;
  show(mlirVmapFunctionCallInto(prefix, 2, in, 1, &mine, NULL));

  // A result outlives its function, and is never an argument's memory.
  assert(!mlirVmapFunctionCall(prefix, 2, in, 1, &result));
  mlirVmapFunctionDestroy(prefix);
  assert(result.rank == 2 && result.shape[0] == 2 && result.shape[1] == 3);
  assert(result.data != x && !memcmp(result.data, x, sizeof(x)));
  mlirVmapArrayRelease(&result);
  assert(!result.data);

  MlirVmapOptions options = mlirVmapOptionsGetDefault();
  options.func = "ones";
  MlirVmapFunction ones = compile(source, options);
  // CHECK: status 2 '@ones failed: {{.*}}memory
  count = INT64_C(1) << 45;
  show(mlirVmapFunctionCall(ones, 1, &in[1], 1, &result));
  mlirVmapFunctionDestroy(ones);
}

enum { Threads = 4, Calls = 40, Batch = 1 << 18 };
static float inputs[2 * Batch];

static void call(MlirVmapFunction scale, float factor) {
  const int64_t shape[] = {Batch, 2};
  MlirVmapArray in[] = {array(inputs, 2, shape), scalar(&factor)}, out[2];
  MlirVmapStatus status = mlirVmapFunctionCall(scale, 2, in, 2, out);
  assert(status == (factor < 0 ? MlirVmapAssertionFailed : MlirVmapSuccess));
  assert(!status == !*mlirVmapGetCallError());
  for (int i = 0; !status && i < 2 * Batch; i += 97)
    assert(((float *)out[0].data)[i] == inputs[i] * factor &&
           ((char *)out[1].data)[i / 2] == 1);
  mlirVmapArrayRelease(&out[0]);
  mlirVmapArrayRelease(&out[1]);
}

/// Each thread calls the function that all share, and compiles one of its own.
static void *work(void *shared) {
  MlirVmapOptions options = batching("scale");
  options.optimize = false;
  MlirVmapFunction own = compile(source, options);
  for (int i = 0; i < Calls; ++i)
    call(i % 10 ? *(MlirVmapFunction *)shared : own, i % 3 ? i : -1);
  mlirVmapFunctionDestroy(own);
  return NULL;
}

static int countThreads(void) {
  glob_t found;
  assert(!glob("/proc/self/task/*", 0, NULL, &found));
  int count = found.gl_pathc;
  globfree(&found);
  return count;
}

static void testThreads(MlirVmapFunction scale) {
  mlirVmapSetThreads(1);
  call(scale, 2);
  assert(countThreads() == 1);
  mlirVmapSetThreads(3);
  call(scale, 2);
  assert(countThreads() > 1);

  pthread_t threads[Threads];
  for (int i = 0; i < Threads; ++i)
    assert(!pthread_create(&threads[i], NULL, work, &scale));
  for (int i = 0; i < Threads; ++i)
    assert(!pthread_join(threads[i], NULL));
}

static void testDevice(void) {
  MlirVmapOptions options = batching("scale");
  options.cuda = options.emulate = true;
  MlirVmapFunction scale = compile(source, options);
  call(scale, 3);
  call(scale, -1);

  // The caller's arrays are on the device.
  void *driver = dlopen("libcuda.so.1", RTLD_NOW);
  int (*allocate)(void **, size_t) = dlsym(driver, "cuMemAlloc_v2");
  int (*copy)(void *, const void *, size_t, void *) =
      dlsym(driver, "cuMemcpyAsync");
  int (*release)(void *) = dlsym(driver, "cuMemFree_v2");
  float values[] = {1, 2, 3, 4}, factor = 10;
  void *x, *y, *flags;
  assert(!allocate(&x, sizeof(values)) && !allocate(&y, sizeof(values)) &&
         !allocate(&flags, 2) && !copy(x, values, sizeof(values), NULL));
  const int64_t shape[] = {2, 2};
  MlirVmapArray in[] = {array(x, 2, shape), scalar(&factor)};
  MlirVmapArray out[] = {array(y, 2, shape), array(flags, 1, shape)};
  assert(!mlirVmapFunctionCallInto(scale, 2, in, 2, out, NULL));
  assert(!copy(values, y, sizeof(values), NULL));
  assert(values[0] == 10 && values[3] == 40);
  assert(!release(x) && !release(y) && !release(flags));
  dlclose(driver);
  mlirVmapFunctionDestroy(scale);
}

static void testBytecode(const char *path) {
  char bytes[1024];
  FILE *file = fopen(path, "rb");
  assert(file);
  size_t size = fread(bytes, 1, sizeof(bytes), file);
  fclose(file);
  MlirVmapFunction seven = mlirVmapFunctionCompile(
      mlirStringRefCreate(bytes, size), NULL, NULL, NULL);
  MlirVmapArray result;
  assert(!mlirVmapFunctionCall(seven, 0, NULL, 1, &result));
  assert(*(int8_t *)result.data == 7);
  mlirVmapArrayRelease(&result);
  mlirVmapFunctionDestroy(seven);
  assert(mlirVmapFunctionIsNull(mlirVmapFunctionCompile(
      mlirStringRefCreate(bytes, size / 2), NULL, NULL, NULL)));
}

static void refuse(const char *text, MlirVmapOptions options) {
  assert(mlirVmapFunctionIsNull(compile(text, options)));
}

static void testDiagnostics(void) {
  // CHECK: severity 0 at test.mlir:2:1: redefinition of symbol named 'f'
  // CHECK: severity 2 at test.mlir:1:1: see existing symbol definition here
  refuse("func.func private @f()\nfunc.func private @f()", batching("f"));
  // CHECK: severity 0 at :0:0: cannot load the compiled code: {{.*}}nowhere
  refuse("func.func private @nowhere()\n"
         "func.func @f() { call @nowhere() : () -> () return }",
         mlirVmapOptionsGetDefault());
  // CHECK: severity 0 at :0:0: not enough memory for a copy of the source
  mlirVmapFunctionCompile(mlirStringRefCreate(source, SIZE_MAX / 2), NULL,
                          print, stdout);
  MlirVmapOptions options = batching("scale");
  // CHECK: severity 0 at test.mlir:1:1: chunk-size must be a whole number
  options.chunkSize = -1;
  refuse(source, options);
  // CHECK: severity 0 at {{.*}}: LLVM has no x86_64 processor 'zen9'
  options.chunkSize = 0;
  options.cpu = "zen9";
  refuse(source, options);
  // CHECK: severity 0 at :0:0: cpu and prefer are options of the CPU
  options.cuda = true;
  refuse(source, options);
}

static void testOtherProcessor(void) {
  MlirVmapFunction function =
      compile("module attributes {llvm.target = #llvm.target<triple = "
              "\"x86_64\", chip = \"bdver2\", features = <[\"+avx512f\"]>>} {"
              "  func.func @f() { return }"
              "}",
              mlirVmapOptionsGetDefault());
  // CHECK: status 6 '@f failed: the code was compiled for another processor
  show(mlirVmapFunctionCall(function, 0, NULL, 0, NULL));
  mlirVmapFunctionDestroy(function);
}

int main(int argc, char **argv) {
  assert(argc == 2);
  for (int i = 0; i < 2 * Batch; ++i)
    inputs[i] = i;
  MlirVmapFunction scale = compile(source, batching("scale"));
  testSignature(scale);
  testBadCalls(scale);
  testThreads(scale);
  mlirVmapFunctionDestroy(scale);
  testDynamicResults();
  testDevice();
  testBytecode(argv[1]);
  testDiagnostics();
  testOtherProcessor();
  return 0;
}
