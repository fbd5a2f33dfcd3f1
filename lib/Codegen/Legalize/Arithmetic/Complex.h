//===- Complex.h - Complex arithmetic as real arithmetic --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_LEGALIZE_ARITHMETIC_COMPLEX_H
#define VMAP_LIB_CODEGEN_LEGALIZE_ARITHMETIC_COMPLEX_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Rewrites an op of the complex dialect, unless it is a constant or only puts
/// parts together or takes them apart.
void expandComplex(Operation *op);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LEGALIZE_ARITHMETIC_COMPLEX_H
