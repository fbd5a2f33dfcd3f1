//===- NormalizationOps.td - Normalization primitives ------*- tablegen -*-===//

#ifndef VMAP_IR_NORMALIZATIONOPS_TD
#define VMAP_IR_NORMALIZATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_NORMALIZATIONOPS_TD
