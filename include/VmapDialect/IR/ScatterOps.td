//===- ScatterOps.td - Scatter primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_SCATTEROPS_TD
#define VMAP_IR_SCATTEROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_SCATTEROPS_TD
