//===- MatrixOps.h - Diagonals and bands of matrices ------------*- C++ -*-===//

#ifndef VMAP_IR_MATRIXOPS_H
#define VMAP_IR_MATRIXOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/MatrixOps.h.inc"

#endif // VMAP_IR_MATRIXOPS_H
