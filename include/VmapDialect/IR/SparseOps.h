//===- SparseOps.h - Sparse matrices ----------------------------*- C++ -*-===//

#ifndef VMAP_IR_SPARSEOPS_H
#define VMAP_IR_SPARSEOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/SparseOps.h.inc"

#endif // VMAP_IR_SPARSEOPS_H
