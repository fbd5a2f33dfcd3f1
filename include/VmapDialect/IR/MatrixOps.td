//===- MatrixOps.td - Diagonals and bands of matrices ------*- tablegen -*-===//

#ifndef VMAP_IR_MATRIXOPS_TD
#define VMAP_IR_MATRIXOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_MATRIXOPS_TD
