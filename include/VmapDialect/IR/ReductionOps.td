//===- ReductionOps.td - Reduction primitives --------------*- tablegen -*-===//

#ifndef VMAP_IR_REDUCTIONOPS_TD
#define VMAP_IR_REDUCTIONOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_REDUCTIONOPS_TD
