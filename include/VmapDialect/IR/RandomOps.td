//===- RandomOps.td - Random primitives --------------------*- tablegen -*-===//

#ifndef VMAP_IR_RANDOMOPS_TD
#define VMAP_IR_RANDOMOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_RANDOMOPS_TD
