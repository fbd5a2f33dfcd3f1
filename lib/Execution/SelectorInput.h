//===- SelectorInput.h - LLVM IR, as its selectors need it ------*- C++ -*-===//

#ifndef VMAP_LIB_EXECUTION_SELECTORINPUT_H
#define VMAP_LIB_EXECUTION_SELECTORINPUT_H

#include "llvm/IR/Module.h"

namespace mlir::vmap {

/// Memref descriptors are structs in registers, each of which would send its
/// block from LLVM's fast instruction selector to the slow one.
void foldDescriptors(llvm::Function &function);

/// Keeps each division that follows a call in its block from trapping.
///
/// UPSTREAM(division-before-call): the selector may put it first, although the
/// call asserts the divisor. The optimiser joins blocks, so this comes after.
void defuseDivisions(llvm::Module &module);

/// Hides what is known of the bits of each i64 minimum, maximum or select of
/// which some instruction takes only the lower half.
///
/// UPSTREAM(kept-upper-half): the x86 selector counts on a mask to clear the
/// upper half, and then drops the mask if the lower half does not need it.
void hideKnownBits(llvm::Module &module);

/// Keeps each vector that replaces some lanes in memory as a plain store.
///
/// UPSTREAM(store-with-mask): the selector would use a mask, and with AVX2 that
/// is several times slower on AMD's processors.
void keepStoresWhole(llvm::Module &module);

/// Aligns the stack of each function that works on vectors to `vectorBits`.
/// Unasked, LLVM spills to wherever the caller left it, across cache lines.
void alignSpills(llvm::Module &module, int64_t vectorBits);

} // namespace mlir::vmap

#endif // VMAP_LIB_EXECUTION_SELECTORINPUT_H
