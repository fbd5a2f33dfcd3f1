//===- Buffers.h - Memrefs as addresses and bytes ---------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_BUFFERS_H
#define VMAP_LIB_CODEGEN_UTILS_BUFFERS_H

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::vmap::codegen {

/// The elements of a strided memref, by their distance from its first.
struct FlatBuffer {
  FlatBuffer(ImplicitLocOpBuilder &builder, Value memref);

  /// A 1-D memref of stride 1.
  Value elements;
  SmallVector<OpFoldResult> strides;
};

/// Returns the address of the element `position` of a flat buffer.
Value buildPointer(ImplicitLocOpBuilder &builder, Value buffer, Value position);

/// Returns the bytes that a dense buffer of `type` takes.
Value buildByteSize(ImplicitLocOpBuilder &builder, MemRefType type,
                    ValueRange dynamicSizes);

/// Returns the memory at `address` as a dense buffer of `type`.
Value buildView(ImplicitLocOpBuilder &builder, Value address, MemRefType type,
                ValueRange dynamicSizes);

/// Returns the op that frees `alloc` in its own block, whatever happens.
Operation *findOwnDealloc(Operation *alloc);

/// Finds the allocations that `use` is all of. Each is in the block that hands
/// it on, and so is made only once. Returns false if it may be something else.
bool findAllocations(OpOperand &use, SmallVectorImpl<memref::AllocOp> &allocs);

/// Replaces each memref.copy with a structured op. Upstream copies a strided
/// buffer through a call, element by element.
void lowerCopies(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_BUFFERS_H
