//===- FactorizationOps.h - Matrix factorizations ---------------*- C++ -*-===//

#ifndef VMAP_IR_FACTORIZATIONOPS_H
#define VMAP_IR_FACTORIZATIONOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/FactorizationOps.h.inc"

#endif // VMAP_IR_FACTORIZATIONOPS_H
