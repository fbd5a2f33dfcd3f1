//===- ActivationOps.h - Activation primitives ------------------*- C++ -*-===//

#ifndef VMAP_IR_ACTIVATIONOPS_H
#define VMAP_IR_ACTIVATIONOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ActivationOps.h.inc"

#endif // VMAP_IR_ACTIVATIONOPS_H
