//===- CombinatorOps.td - Primitives that take a body ------*- tablegen -*-===//

#ifndef VMAP_IR_COMBINATOROPS_TD
#define VMAP_IR_COMBINATOROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_COMBINATOROPS_TD
