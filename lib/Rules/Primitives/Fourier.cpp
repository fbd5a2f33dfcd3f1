//===- Fourier.cpp - Rules for Fourier transforms -------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/FourierOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateFourierRules(RewritePatternSet &patterns) {
  addRule<FftOp, IrfftOp, RfftOp>(patterns, batchAsLeadingAxis);
  addRule<StftOp>(patterns, batchNatively);
}
