//===- SpecialOps.h - Special functions -------------------------*- C++ -*-===//

#ifndef VMAP_IR_SPECIALOPS_H
#define VMAP_IR_SPECIALOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/SpecialOps.h.inc"

#endif // VMAP_IR_SPECIALOPS_H
