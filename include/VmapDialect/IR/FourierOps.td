//===- FourierOps.td - Fourier transforms ------------------*- tablegen -*-===//

#ifndef VMAP_IR_FOURIEROPS_TD
#define VMAP_IR_FOURIEROPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_FOURIEROPS_TD
