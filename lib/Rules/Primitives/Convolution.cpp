//===- Convolution.cpp - Rules for the convolution primitives -------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/ConvolutionOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateConvolutionRules(RewritePatternSet &patterns) {}
