//===- ConvolutionOps.td - Convolution primitives ----------*- tablegen -*-===//

#ifndef VMAP_IR_CONVOLUTIONOPS_TD
#define VMAP_IR_CONVOLUTIONOPS_TD

include "VmapDialect/IR/Primitive.td"

#endif // VMAP_IR_CONVOLUTIONOPS_TD
