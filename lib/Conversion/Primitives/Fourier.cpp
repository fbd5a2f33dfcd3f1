//===- Fourier.cpp - Lowering Fourier transforms --------------------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/FourierOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateFourierLowerings(RewritePatternSet &patterns) {}
