//===- Householder.h - QR by reflectors -------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H
#define VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H

#include "Conversion/Factorization/Routine.h"

namespace mlir::vmap {

/// Overwrites `a` as vmap.householder_qr does, and returns the taus.
Variable factorQr(Routine &r, Variable a);

/// Returns the first `columns` columns of the product of the reflectors.
Variable multiplyReflectors(Routine &r, Variable packed, Variable taus,
                            Index columns);

/// Returns a power of two near `magnitude` whose reciprocal is normal. Numbers
/// that are divided by it lose no bits, and can be squared.
Scalar getScale(Scalar magnitude);

/// Like max, but quicker, since it passes over a NaN in `candidate`.
inline Scalar keepLarger(Scalar largest, Scalar candidate) {
  return select(candidate > largest, candidate, largest);
}

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H
