//===- Products.h - Sums of products ----------------------------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_PRODUCTS_H
#define VMAP_LIB_IMPORT_STABLEHLO_PRODUCTS_H

#include "Import/StableHLO/Tensors.h"

namespace mlir::vmap::hlo {

/// The element types of a sum of products of the first two operands, or of the
/// elements of the only one.
class Summation {
public:
  explicit Summation(HloOp op);

  Type getStorageType() const { return Numbers(type).getType(); }
  /// Returns a factor whose elements need at most to be extended.
  Value read(size_t position) const;
  /// Returns `sum` plus the product of `factors`.
  Scalar add(Scalar sum, ArrayRef<Scalar> factors) const;
  /// `fn`, if given, takes the elements of `inputs` and the sum to the next.
  Value build(ArrayRef<Access> inputs, ArrayRef<OpFoldResult> sizes,
              AffineMap resultMap, ScalarsFn fn = {}) const;
  /// Converts `sums` to the type of the result.
  Value finish(Value sums) const;

private:
  HloOp op;
  Importer &b;
  /// With its sign.
  Type type;
};

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_PRODUCTS_H
