//===- GatherOps.td - Gather primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_GATHEROPS_TD
#define VMAP_IR_GATHEROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_GATHEROPS_TD
