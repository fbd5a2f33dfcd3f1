//===- SparseOps.td - Sparse matrices ----------------------*- tablegen -*-===//

#ifndef VMAP_IR_SPARSEOPS_TD
#define VMAP_IR_SPARSEOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_SPARSEOPS_TD
