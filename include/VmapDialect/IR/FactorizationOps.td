//===- FactorizationOps.td - Matrix factorizations ---------*- tablegen -*-===//

#ifndef VMAP_IR_FACTORIZATIONOPS_TD
#define VMAP_IR_FACTORIZATIONOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_FACTORIZATIONOPS_TD
