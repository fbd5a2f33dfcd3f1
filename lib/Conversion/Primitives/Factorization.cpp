//===- Factorization.cpp - Lowering matrix factorizations -----------------===//

#include "Conversion/Factorization/Factorization.h"

using namespace mlir;
using namespace mlir::vmap;

Sizes vmap::getFactorSizes(Lowering &b, OpResult result) {
  Sizes sizes = b.getResultSizes(result.getResultNumber());
  // The one extent that shape inference cannot give is that of the diagonal.
  for (OpFoldResult &size : sizes) {
    if (size)
      continue;
    Sizes matrix = getSizes(b, result.getOwner()->getOperand(0));
    size = min(b.wrap(matrix.end()[-2]), b.wrap(matrix.back())).getValue();
  }
  return sizes;
}

void vmap::populateFactorizationLowerings(RewritePatternSet &patterns) {
  populateCompositeLowerings(patterns);
  populateEliminationLowerings(patterns);
  populateHouseholderLowerings(patterns);
  populateJacobiLowerings(patterns);
  populateSchurLowerings(patterns);
}
