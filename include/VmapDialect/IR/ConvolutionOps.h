//===- ConvolutionOps.h - Convolution primitives ----------------*- C++ -*-===//

#ifndef VMAP_IR_CONVOLUTIONOPS_H
#define VMAP_IR_CONVOLUTIONOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/ConvolutionOps.h.inc"

#endif // VMAP_IR_CONVOLUTIONOPS_H
