//===- CombinatorOps.h - Primitives that take a body ------------*- C++ -*-===//

#ifndef VMAP_IR_COMBINATOROPS_H
#define VMAP_IR_COMBINATOROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/CombinatorOps.h.inc"

#endif // VMAP_IR_COMBINATOROPS_H
