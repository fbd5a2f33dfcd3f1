//===- Convolution.cpp - Lowering of the convolution primitives -----------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/ConvolutionOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateConvolutionLowerings(RewritePatternSet &patterns) {}
