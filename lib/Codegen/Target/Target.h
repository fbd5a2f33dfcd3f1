//===- Target.h - The machine that code is generated for --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TARGET_TARGET_H
#define VMAP_LIB_CODEGEN_TARGET_TARGET_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Facts of the hardware. Nothing else in code generation may ask the host.
struct Target {
  /// Returns the target of the module around `op`, or the host if it has none.
  static Target of(Operation *op);

  /// The width of a SIMD register, and how many there are.
  int64_t vectorBits, numVectorRegisters;
  /// The size of the largest cache that a core has to itself.
  int64_t cacheBytes;
  bool hasFusedMultiplyAdd;
  /// Whether the C library has SIMD math, named as in the x86-64 vector
  /// function ABI.
  bool hasVectorMath;
};

/// Returns whether values of `type` can be the lanes of a vector.
bool isLaneType(Type type);

/// Returns the bits that a lane of `type` is given. Narrow types count as 32,
/// since arithmetic mostly widens them.
int64_t getLaneBits(Type type);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TARGET_TARGET_H
