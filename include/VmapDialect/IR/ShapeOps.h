//===- ShapeOps.h - Shape primitives ----------------------------*- C++ -*-===//

#ifndef VMAP_IR_SHAPEOPS_H
#define VMAP_IR_SHAPEOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ShapeOps.h.inc"

#endif // VMAP_IR_SHAPEOPS_H
