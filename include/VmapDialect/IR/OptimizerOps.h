//===- OptimizerOps.h - Optimizer primitives --------------------*- C++ -*-===//

#ifndef VMAP_IR_OPTIMIZEROPS_H
#define VMAP_IR_OPTIMIZEROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/OptimizerOps.h.inc"

#endif // VMAP_IR_OPTIMIZEROPS_H
