//===- Matrix.cpp - Rules for diagonals and bands of matrices -------------===//

#include "Rules/Families.h"
#include "VmapDialect/IR/MatrixOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateMatrixRules(RewritePatternSet &patterns) {
  addRule<BandPartOp, DiagOp, MatrixDiagOp, MatrixDiagPartOp, MatrixSetDiagOp>(
      patterns, batchNatively);
}
