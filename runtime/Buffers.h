//===- Buffers.h - Calls on the memory of the caller ------------*- C++ -*-===//
//
// The C function that vmap-compile generates is a wrapper around this one.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_BUFFERS_H
#define VMAP_RUNTIME_BUFFERS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Further values of VmapStatus.
enum { VmapInvalidArgument = 3, VmapResultTooLarge = 4 };

/// A dense row-major argument or result.
struct VmapBuffer {
  /// Its name in the generated header.
  const char *name;
  void *data;
  int64_t elementSize;
  bool isBool;
  int64_t rank;

  /// Whether `shape` is an output, in which case `data` has room for
  /// `capacity` elements.
  bool isOpen;
  int64_t *shape;
  int64_t capacity;
};

/// Runs `entryPoint` (see Call.h) on the first `numArguments` of `buffers`, and
/// copies its results to the others. `extents` holds the shapes of the
/// arguments, end to end. If `isOnDevice`, the call is a vmapCudaRun on
/// `stream`. Returns a status.
int vmapCallWithBuffers(void (*entryPoint)(void *),
                        const struct VmapBuffer *buffers, int64_t numArguments,
                        int64_t numResults, const int64_t *extents,
                        bool isOnDevice, void *stream);

/// Describes why this thread's last vmapCallWithBuffers failed. Empty if it did
/// not.
const char *vmapGetCallError(void);

#ifdef __cplusplus
} // extern "C"
#endif

#endif // VMAP_RUNTIME_BUFFERS_H
