//===- Products.h - Recognising matrix products -----------------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_PRODUCTS_H
#define VMAP_LIB_ANALYSIS_PRODUCTS_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap {

/// A structured op that sums products of two inputs: a dot product, a matrix
/// product or a convolution.
struct Product {
  /// Returns whether it adds in f32, and its inputs are both f16 or both bf16.
  bool hasHalfInputs() const;

  /// The type that it multiplies and adds in.
  Type accumulator;
  /// For each input, the op that extends its elements to that type, or null.
  std::array<Operation *, 2> extensions;
  /// The extents of the loops that move the result with only the first input,
  /// with only the second, and not at all. Any others are a batch.
  SmallVector<int64_t> rows, columns, depth;
};

/// linalg::inferContractionDims is no use here, since it takes no windows.
std::optional<Product> matchProduct(linalg::LinalgOp op);

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_PRODUCTS_H
