//===- FourierOps.h - Fourier transforms ------------------------*- C++ -*-===//

#ifndef VMAP_IR_FOURIEROPS_H
#define VMAP_IR_FOURIEROPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/FourierOps.h.inc"

#endif // VMAP_IR_FOURIEROPS_H
