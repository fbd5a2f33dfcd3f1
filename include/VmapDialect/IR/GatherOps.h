//===- GatherOps.h - Gather primitives --------------------------*- C++ -*-===//

#ifndef VMAP_IR_GATHEROPS_H
#define VMAP_IR_GATHEROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/GatherOps.h.inc"

#endif // VMAP_IR_GATHEROPS_H
