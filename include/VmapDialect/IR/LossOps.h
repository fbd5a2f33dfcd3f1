//===- LossOps.h - Loss primitives ------------------------------*- C++ -*-===//

#ifndef VMAP_IR_LOSSOPS_H
#define VMAP_IR_LOSSOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/LossOps.h.inc"

#endif // VMAP_IR_LOSSOPS_H
