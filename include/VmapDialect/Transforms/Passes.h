//===- Passes.h - The batching passes ---------------------------*- C++ -*-===//

#ifndef VMAP_TRANSFORMS_PASSES_H
#define VMAP_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::vmap {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "VmapDialect/Transforms/Passes.h.inc"

} // namespace mlir::vmap

#endif // VMAP_TRANSFORMS_PASSES_H
