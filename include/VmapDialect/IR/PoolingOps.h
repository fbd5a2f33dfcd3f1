//===- PoolingOps.h - Pooling primitives ------------------------*- C++ -*-===//

#ifndef VMAP_IR_POOLINGOPS_H
#define VMAP_IR_POOLINGOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/PoolingOps.h.inc"

#endif // VMAP_IR_POOLINGOPS_H
