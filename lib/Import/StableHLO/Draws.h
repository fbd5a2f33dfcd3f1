//===- Draws.h - What tells one stablehlo.rng from another ------*- C++ -*-===//
//
// The op has no key, and the specification lets it be deterministic. Compiled
// code keeps no state, so its numbers depend on where it stands in the program,
// and on the trip that each loop around it is on.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_DRAWS_H
#define VMAP_LIB_IMPORT_STABLEHLO_DRAWS_H

#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap::hlo {

inline constexpr StringLiteral kDrawNumber = "draw_number";

/// Returns whether `op` is a stablehlo.rng that has no number yet.
bool isUnnumberedDraw(Operation *op);

/// Gives each such op the attribute `kDrawNumber`, and as further operands the
/// trips of the loops around it. The functions that draw must be inlined.
LogicalResult numberDraws(ModuleOp module);

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_DRAWS_H
