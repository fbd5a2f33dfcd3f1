//===- Functions.h - Functions of one element -------------------*- C++ -*-===//
//
// Those of StableHLO and CHLO that take more than a line. A real result may be
// wider than the argument.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IMPORT_STABLEHLO_FUNCTIONS_H
#define VMAP_LIB_IMPORT_STABLEHLO_FUNCTIONS_H

#include "Import/Importer.h"

namespace mlir::vmap::hlo {

Scalar lgamma(Scalar x);
Scalar digamma(Scalar x);
Scalar polygamma(Scalar n, Scalar x);
/// Hurwitz's.
Scalar zeta(Scalar s, Scalar q);

Scalar nextAfter(Importer &b, Scalar x, Scalar towards);
Scalar reducePrecision(Importer &b, Scalar x, int exponentBits,
                       int mantissaBits);

/// Of a complex number.
namespace on_complex {
Scalar re(Scalar z);
Scalar im(Scalar z);
/// `im` may be a literal.
Scalar make(Scalar re, Scalar im);
Scalar acos(Scalar z);
Scalar acosh(Scalar z);
Scalar asin(Scalar z);
/// Returns a `w` whose parts give `asin(z)`: `atan2(re(z), re(w))`, and the
/// magnitude of the imaginary part.
Scalar asinKernel(Scalar z);
Scalar asinh(Scalar z);
Scalar atan(Scalar z);
Scalar atanh(Scalar z);
Scalar cbrt(Scalar z);
Scalar cosh(Scalar z);
Scalar exp2(Scalar z);
Scalar log2(Scalar z);
Scalar logistic(Scalar z);
Scalar sinh(Scalar z);
} // namespace on_complex

} // namespace mlir::vmap::hlo

#endif // VMAP_LIB_IMPORT_STABLEHLO_FUNCTIONS_H
