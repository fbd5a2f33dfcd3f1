//===- Syntax.h - The pretty forms of StableHLO -----------------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_SYNTAX_H
#define VMAP_LIB_IMPORT_STABLEHLO_SYNTAX_H

#include "mlir/IR/OpImplementation.h"

namespace mlir::vmap::hlo {

/// Parses an op of StableHLO, CHLO or Shardy, and gives it the attributes of
/// its generic form. Shardings are dropped.
ParseResult parseOp(OpAsmParser &parser, OperationState &state);

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_SYNTAX_H
