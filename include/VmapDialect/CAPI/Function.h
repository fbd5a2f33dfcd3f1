//===- Function.h - Compiling and calling, for C ----------------*- C++ -*-===//
//
// Compiles one function of an MLIR source into this process. It needs no
// MlirContext, opens no file, prints nothing and never exits. Any number of
// threads may compile and call at once.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_CAPI_FUNCTION_H
#define VMAP_CAPI_FUNCTION_H

#include "VmapDialect/CAPI/Vmap.h"
#include "mlir-c/Diagnostics.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An extent that only a call tells.
#define MLIR_VMAP_DYNAMIC (-1)

/// The batch axis of the offsets of ragged rows, which are one more than the
/// examples.
#define MLIR_VMAP_AXIS_OFFSETS (INT64_MIN + 2)

//===----------------------------------------------------------------------===//
// Compiling
//===----------------------------------------------------------------------===//

/// Each is the flag of vmap-run that has its name. A null string is a flag that
/// is not given.
typedef struct MlirVmapOptions {
  /// What diagnostics and failed assertions call the source.
  const char *sourceName;
  const char *func;

  /// If any of these six is given, the function is batched. The axes are
  /// written like "0,none".
  const char *inAxes;
  const char *outAxes;
  const char *axisName;
  /// MLIR_VMAP_DYNAMIC if it is not given.
  int64_t axisSize;
  /// 0 if they are not given.
  int64_t chunkSize;
  int64_t memoryLimit;

  bool strict;
  bool explain;
  bool loops;
  bool optimize;
  bool fpContract;
  const char *cpu;
  const char *prefer;

  /// --target=cuda, and the flags that go with it.
  bool cuda;
  const char *chip;
  bool tf32;
  bool emulate;

  /// The function takes one rank's examples; see mlirVmapRanksBegin.
  bool mpi;
} MlirVmapOptions;

MLIR_CAPI_EXPORTED MlirVmapOptions mlirVmapOptionsGetDefault(void);

typedef struct MlirVmapDiagnostic {
  MlirDiagnosticSeverity severity;
  /// Empty, 0 and 0 if the place is not known.
  const char *file;
  unsigned line;
  unsigned column;
  const char *message;
} MlirVmapDiagnostic;

/// Is called on the thread that compiles, with strings that last until it
/// returns. A note follows the diagnostic that it belongs to, and so does one
/// for each caller that its location names.
typedef void (*MlirVmapDiagnosticHandler)(const MlirVmapDiagnostic *diagnostic,
                                          void *userData);

typedef struct MlirVmapFunction {
  void *ptr;
} MlirVmapFunction;

/// Compiles text or bytecode, of which nothing is kept. On failure the result
/// is null, and `handler` has had an error. `options` and `handler` may be
/// null.
MLIR_CAPI_EXPORTED MlirVmapFunction
mlirVmapFunctionCompile(MlirStringRef source, const MlirVmapOptions *options,
                        MlirVmapDiagnosticHandler handler, void *userData);

/// Gives `print` the text of the batched function, as the pass `vmap` leaves
/// it, in pieces. Both callbacks get `userData`.
MLIR_CAPI_EXPORTED MlirLogicalResult
mlirVmapPrintBatched(MlirStringRef source, const MlirVmapOptions *options,
                     MlirStringCallback print,
                     MlirVmapDiagnosticHandler handler, void *userData);

static inline bool mlirVmapFunctionIsNull(MlirVmapFunction function) {
  return !function.ptr;
}

/// No call may be under way. The results of earlier calls stay valid.
MLIR_CAPI_EXPORTED void mlirVmapFunctionDestroy(MlirVmapFunction function);

//===----------------------------------------------------------------------===//
// The signature
//===----------------------------------------------------------------------===//

/// The type of an argument or a result, after batching. A scalar has rank 0.
typedef struct MlirVmapType {
  /// As MLIR writes it: "f32", "ui8" or "complex<f64>".
  const char *elementType;
  /// In bytes. An `i1` takes one, which is 0 or 1.
  intptr_t elementSize;
  intptr_t rank;
  /// An extent may be MLIR_VMAP_DYNAMIC.
  const int64_t *shape;
  /// From 0, or MLIR_VMAP_AXIS_NONE. A ragged value is two: its rows, with
  /// MLIR_VMAP_AXIS_RAGGED, and then those with MLIR_VMAP_AXIS_OFFSETS.
  int64_t batchAxis;
  /// Tells a scalar from a tensor of rank 0.
  bool isScalar;
} MlirVmapType;

typedef struct MlirVmapSignature {
  const char *name;
  intptr_t numArguments;
  const MlirVmapType *arguments;
  intptr_t numResults;
  const MlirVmapType *results;
} MlirVmapSignature;

/// What it points to lasts as long as the function.
MLIR_CAPI_EXPORTED MlirVmapSignature
mlirVmapFunctionGetSignature(MlirVmapFunction function);

//===----------------------------------------------------------------------===//
// Calling
//===----------------------------------------------------------------------===//

/// The numbers are those that a library of vmap-compile returns.
typedef enum MlirVmapStatus {
  MlirVmapSuccess = 0,
  MlirVmapAssertionFailed = 1,
  MlirVmapOutOfMemory = 2,
  MlirVmapInvalidArgument = 3,
  MlirVmapDeviceError = 5,
  MlirVmapUnsupportedProcessor = 6,
  MlirVmapMpiError = 7,
} MlirVmapStatus;

/// Dense and row-major elements of the type that the signature gives, aligned
/// as C would align them.
typedef struct MlirVmapArray {
  void *data;
  intptr_t rank;
  const int64_t *shape;
  /// What mlirVmapArrayRelease frees. Null in an array of the caller's.
  void *owner;
} MlirVmapArray;

/// Calls the function on arrays in host memory, which are only read, and on the
/// CPU are not copied. Sets `results` to new arrays, each of which the caller
/// releases. After a failure they are all zeros, and need no release.
MLIR_CAPI_EXPORTED MlirVmapStatus
mlirVmapFunctionCall(MlirVmapFunction function, intptr_t numArguments,
                     const MlirVmapArray *arguments, intptr_t numResults,
                     MlirVmapArray *results);

/// Calls the function, and writes to the elements of `results`. They must have
/// the shapes that the call gives, and overlap no other array.
///
/// With `cuda`, the elements are in device memory, except those of an argument
/// that is not a tensor. The work goes to the CUDA stream `stream`, and may
/// still be under way on return. Without `cuda`, `stream` is ignored.
MLIR_CAPI_EXPORTED MlirVmapStatus
mlirVmapFunctionCallInto(MlirVmapFunction function, intptr_t numArguments,
                         const MlirVmapArray *arguments, intptr_t numResults,
                         const MlirVmapArray *results, void *stream);

/// Lets this thread make one call of a function that was compiled with `mpi`.
/// All ranks of `communicator`, an MPI_Comm of Open MPI, do so together, each
/// with its own examples. Each must then call mlirVmapRanksEnd.
MLIR_CAPI_EXPORTED void mlirVmapRanksBegin(void *communicator);

/// Takes the status and the message of this rank's call, or those of whatever
/// kept it from calling. Returns the status of the first rank that has failed,
/// whose message mlirVmapGetCallError then gives.
MLIR_CAPI_EXPORTED MlirVmapStatus mlirVmapRanksEnd(MlirVmapStatus status,
                                                   const char *message);

/// Frees a result of mlirVmapFunctionCall, on any thread, and zeroes `array`.
MLIR_CAPI_EXPORTED void mlirVmapArrayRelease(MlirVmapArray *array);

/// Returns why this thread's last call failed, or "" if it did not. Valid until
/// the thread's next call.
MLIR_CAPI_EXPORTED const char *mlirVmapGetCallError(void);

/// Sets the number of threads of all later calls, in place of OMP_NUM_THREADS.
/// With 0, it is as many as the caller's affinity mask and CPU quota allow.
MLIR_CAPI_EXPORTED void mlirVmapSetThreads(int64_t numThreads);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // VMAP_CAPI_FUNCTION_H
