//===- PoolingOps.td - Pooling primitives ------------------*- tablegen -*-===//

#ifndef VMAP_IR_POOLINGOPS_TD
#define VMAP_IR_POOLINGOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_POOLINGOPS_TD
