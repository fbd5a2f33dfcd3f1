//===- LossOps.td - Loss primitives ------------------------*- tablegen -*-===//

#ifndef VMAP_IR_LOSSOPS_TD
#define VMAP_IR_LOSSOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_LOSSOPS_TD
