//===- Passes.h - Lowering of the primitives --------------------*- C++ -*-===//

#ifndef VMAP_CONVERSION_PASSES_H
#define VMAP_CONVERSION_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir::vmap {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "VmapDialect/Conversion/Passes.h.inc"

} // namespace mlir::vmap

#endif // VMAP_CONVERSION_PASSES_H
