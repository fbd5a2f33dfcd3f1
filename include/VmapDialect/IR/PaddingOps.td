//===- PaddingOps.td - Padding primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_PADDINGOPS_TD
#define VMAP_IR_PADDINGOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_PADDINGOPS_TD
