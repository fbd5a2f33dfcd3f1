//===- Scaling.h - Squares that stay in range -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_FACTORIZATION_SCALING_H
#define VMAP_LIB_CONVERSION_FACTORIZATION_SCALING_H

#include "Conversion/Factorization/Routine.h"

namespace mlir::vmap {

double getEpsilon(Type type);

/// Returns a power of two near `magnitude` whose reciprocal is normal. Numbers
/// that are divided by it lose no bits, and can be squared.
Scalar getScale(Scalar magnitude);

/// Like max, but quicker, since it passes over a NaN in `candidate`.
inline Scalar keepLarger(Scalar largest, Scalar candidate) {
  return select(candidate > largest, candidate, largest);
}

/// Returns the length of column `j` of `a`, from row `first` down.
Scalar getColumnNorm(Routine &r, Variable a, Index first, Index j);

/// Scales `a` so that its largest entry is near 1. Returns what undoes that,
/// and whether `a` is finite.
std::pair<Scalar, Scalar> normalize(Routine &r, Variable a);

/// Undoes the scaling of `values`, and makes all results NaN unless `isValid`.
void finish(Routine &r, Variable values, Scalar scale,
            ArrayRef<Variable> matrices, Scalar isValid);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_FACTORIZATION_SCALING_H
