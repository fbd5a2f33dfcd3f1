//===- Matrix.cpp - Lowering diagonals and bands of matrices --------------===//

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/MatrixOps.h"

using namespace mlir;
using namespace mlir::vmap;

void vmap::populateMatrixLowerings(RewritePatternSet &patterns) {}
