//===- SpecialOps.td - Special functions -------------------*- tablegen -*-===//

#ifndef VMAP_IR_SPECIALOPS_TD
#define VMAP_IR_SPECIALOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_SPECIALOPS_TD
