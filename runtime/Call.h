//===- Call.h - One way to call a function of any type ----------*- C++ -*-===//
//
// vmap-run and vmap-compile wrap each public function in an entry point
// `void (VmapCall *)`, which is a body for vmapRun.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_RUNTIME_CALL_H
#define VMAP_RUNTIME_CALL_H

#include <cstdint>

struct VmapCall {
  /// The elements of each argument, dense and row-major. A scalar is a 0-d
  /// array.
  const void *const *arguments;

  /// The shapes of all arguments, end to end.
  const int64_t *extents;

  /// Is shown each result in turn, with its strides in elements. A scalar is on
  /// the host for any target, and its shape is null.
  void (*receive)(VmapCall *call, int64_t position, const void *data,
                  const int64_t *shape, const int64_t *strides);
};

/// Copies elements that lie `strides` apart to a dense row-major array.
void vmapCopyStrided(char *target, const char *source, int64_t elementSize,
                     int64_t rank, const int64_t *shape,
                     const int64_t *strides);

#endif // VMAP_RUNTIME_CALL_H
