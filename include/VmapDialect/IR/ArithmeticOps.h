//===- ArithmeticOps.h - Arithmetic primitives ------------------*- C++ -*-===//

#ifndef VMAP_IR_ARITHMETICOPS_H
#define VMAP_IR_ARITHMETICOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ArithmeticOps.h.inc"

#endif // VMAP_IR_ARITHMETICOPS_H
