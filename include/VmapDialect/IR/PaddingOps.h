//===- PaddingOps.h - Padding primitives ------------------------*- C++ -*-===//

#ifndef VMAP_IR_PADDINGOPS_H
#define VMAP_IR_PADDINGOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/PaddingOps.h.inc"

#endif // VMAP_IR_PADDINGOPS_H
