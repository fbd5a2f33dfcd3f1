//===- LinearOps.td - Linear primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_LINEAROPS_TD
#define VMAP_IR_LINEAROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_LINEAROPS_TD
