//===- OptimizerOps.td - Optimizer primitives --------------*- tablegen -*-===//

#ifndef VMAP_IR_OPTIMIZEROPS_TD
#define VMAP_IR_OPTIMIZEROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_OPTIMIZEROPS_TD
