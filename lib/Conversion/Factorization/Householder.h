//===- Householder.h - QR by reflectors -------------------------*- C++ -*-===//

#ifndef VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H
#define VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H

#include "Conversion/Factorization/Routine.h"

namespace mlir::vmap {

/// Overwrites `a` as vmap.householder_qr does, and returns the taus.
Variable factorQr(Routine &r, Variable a,
                  function_ref<void(Index)> beforeStep = nullptr);

/// Returns the first `columns` columns of the product of the reflectors, which
/// start `offset` below the diagonal.
Variable multiplyReflectors(Routine &r, Variable packed, Variable taus,
                            Index columns, int64_t offset = 0);

/// Overwrites `a` as vmap.hessenberg does, and returns the taus.
Variable reduceToHessenberg(Routine &r, Variable a);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_FACTORIZATION_HOUSEHOLDER_H
