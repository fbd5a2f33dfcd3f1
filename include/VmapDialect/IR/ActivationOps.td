//===- ActivationOps.td - Activation primitives ------------*- tablegen -*-===//

#ifndef VMAP_IR_ACTIVATIONOPS_TD
#define VMAP_IR_ACTIVATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_ACTIVATIONOPS_TD
