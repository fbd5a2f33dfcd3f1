//===- Products.h - Recognising matrix products -----------------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_PRODUCTS_H
#define VMAP_LIB_ANALYSIS_PRODUCTS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap {

/// Returns whether the body of `op` is `out + lhs * rhs` on floats.
bool isMultiplyAccumulate(linalg::LinalgOp op);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_PRODUCTS_H
