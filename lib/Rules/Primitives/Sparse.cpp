//===- Sparse.cpp - Rules for sparse matrices -----------------------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/SparseOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateSparseRules(RewritePatternSet &patterns) {
  addRule<CsrToCooOp, CsrToDenseOp, DenseToCsrOp, SparseSegmentMeanOp>(
      patterns, batchNatively);
}
