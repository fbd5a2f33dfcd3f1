//===- Host.h - What the schedule knows of the processor --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TARGET_HOST_H
#define VMAP_LIB_CODEGEN_TARGET_HOST_H

#include "mlir/IR/Types.h"

namespace mlir::vmap::codegen {

/// Each of these can be overridden by an option of the pass that uses it.
int64_t getHostVectorBits();
int64_t getHostThreads();
/// The size of the largest cache that a core has to itself.
int64_t getHostCacheBytes();

/// Returns whether the host's C library has SIMD math, named as in the x86-64
/// vector function ABI.
bool hasVectorMathLibrary();

/// Returns whether values of `type` can be the lanes of a vector.
bool isLaneType(Type type);

/// Returns the bits that a lane of `type` is given. Narrow types count as 32,
/// since arithmetic mostly widens them.
int64_t getLaneBits(Type type);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TARGET_HOST_H
