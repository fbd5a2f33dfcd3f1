//===- ReductionOps.h - Reduction primitives --------------------*- C++ -*-===//

#ifndef VMAP_IR_REDUCTIONOPS_H
#define VMAP_IR_REDUCTIONOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ReductionOps.h.inc"

#endif // VMAP_IR_REDUCTIONOPS_H
