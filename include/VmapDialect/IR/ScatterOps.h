//===- ScatterOps.h - Scatter primitives ------------------------*- C++ -*-===//

#ifndef VMAP_IR_SCATTEROPS_H
#define VMAP_IR_SCATTEROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ScatterOps.h.inc"

#endif // VMAP_IR_SCATTEROPS_H
