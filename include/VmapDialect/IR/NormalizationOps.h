//===- NormalizationOps.h - Normalization primitives ------------*- C++ -*-===//

#ifndef VMAP_IR_NORMALIZATIONOPS_H
#define VMAP_IR_NORMALIZATIONOPS_H

#include "VmapDialect/IR/Primitive.h"

#define GET_OP_CLASSES
#include "VmapDialect/IR/NormalizationOps.h.inc"

#endif // VMAP_IR_NORMALIZATIONOPS_H
