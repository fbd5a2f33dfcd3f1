//===- Placement.h - Where structured ops read and write --------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_TENSOR_PLACEMENT_H
#define VMAP_LIB_CODEGEN_TENSOR_PLACEMENT_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::codegen {

/// Returns the owner of `use`, or the outermost of the loops right around it in
/// which the value stays the same.
Operation *findOutermostUser(OpOperand &use);

/// Lets each round of the loops under `root` leave its results where the round
/// before did, so that it allocates nothing.
void reuseCarries(Operation *root);

/// Transposes the operands under `root` that lanes would be slower to gather.
void transposeGatheredOperands(Operation *root);

/// Lets each product under `root` that is only transposed write its result so.
void absorbTransposes(Operation *root);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_TENSOR_PLACEMENT_H
