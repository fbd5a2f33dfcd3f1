//===- ResampleOps.h - Resample primitives ----------------------*- C++ -*-===//

#ifndef VMAP_IR_RESAMPLEOPS_H
#define VMAP_IR_RESAMPLEOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ResampleOps.h.inc"

#endif // VMAP_IR_RESAMPLEOPS_H
