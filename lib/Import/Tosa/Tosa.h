//===- Tosa.h - What the conversions of TOSA share --------------*- C++ -*-===//
//
// Each op is built as the pseudocode of the TOSA specification defines it.
// Where that says ERROR_IF, the op is refused or the call fails. Where it says
// REQUIRE, the result is unpredictable, but no access is out of bounds.
//
// Upstream's conversions are not used. They fold first, they give wrong values
// for infinities and 16-bit floats, and they lack dynamic extents, computed
// shapes and zero points in several ops. UPSTREAM marks each fault.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_TOSA_TOSA_H
#define VMAP_LIB_IMPORT_TOSA_TOSA_H

#include "Import/Importer.h"
#include "Import/Numbers.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::vmap {

void populateTosaElementwise(Conversions &conversions);
void populateTosaLayout(Conversions &conversions);
void populateTosaProducts(Conversions &conversions);
void populateTosaReductions(Conversions &conversions);

template <typename OpT>
bool ignoresNaN(OpT op) {
  return op.getNanMode() == tosa::NanPropagationMode::IGNORE;
}

/// Returns the entries of a !tosa.shape, of type index. The ops that compute it
/// are left to die.
Scalars readShape(Importer &b, Value shape);

/// Returns `value * multiplier / 2^shift`, with halves rounded up, as an i64.
Scalar applyScale(Scalar value, Scalar multiplier, Scalar shift,
                  bool doubleRound = false);

/// A window that slides over the axes between an image's first and last.
struct SlidingWindow {
  /// Before and after, for each axis.
  ArrayRef<int64_t> padding;
  ArrayRef<int64_t> strides, dilations;

  Value pad(Importer &b, Value image, Scalar fill) const;
  /// Returns the sizes of `image`, with the number of the window's positions on
  /// each of those axes.
  Sizes getResultSizes(Importer &b, Value image,
                       ArrayRef<OpFoldResult> kernel) const;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_TOSA_TOSA_H
