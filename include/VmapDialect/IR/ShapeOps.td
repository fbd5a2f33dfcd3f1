//===- ShapeOps.td - Shape primitives ----------------------*- tablegen -*-===//

#ifndef VMAP_IR_SHAPEOPS_TD
#define VMAP_IR_SHAPEOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_SHAPEOPS_TD
