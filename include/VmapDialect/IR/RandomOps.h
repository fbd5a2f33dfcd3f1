//===- RandomOps.h - Random primitives --------------------------*- C++ -*-===//

#ifndef VMAP_IR_RANDOMOPS_H
#define VMAP_IR_RANDOMOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/RandomOps.h.inc"

#endif // VMAP_IR_RANDOMOPS_H
