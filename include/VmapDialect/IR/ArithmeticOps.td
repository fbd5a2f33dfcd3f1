//===- ArithmeticOps.td - Arithmetic primitives ------------*- tablegen -*-===//

#ifndef VMAP_IR_ARITHMETICOPS_TD
#define VMAP_IR_ARITHMETICOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_ARITHMETICOPS_TD
