//===- LinearOps.h - Linear primitives --------------------------*- C++ -*-===//

#ifndef VMAP_IR_LINEAROPS_H
#define VMAP_IR_LINEAROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/LinearOps.h.inc"

#endif // VMAP_IR_LINEAROPS_H
