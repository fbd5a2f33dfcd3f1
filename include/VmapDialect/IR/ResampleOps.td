//===- ResampleOps.td - Resample primitives ----------------*- tablegen -*-===//

#ifndef VMAP_IR_RESAMPLEOPS_TD
#define VMAP_IR_RESAMPLEOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_RESAMPLEOPS_TD
