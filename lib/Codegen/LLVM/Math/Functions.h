//===- Functions.h - The math functions, for f32 and f64 --------*- C++ -*-===//
//
// docs/accuracy.md has their errors. None looks up a table or leaves the
// vector, and all follow C's rules for zeros, infinities and NaN.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_LLVM_MATH_FUNCTIONS_H
#define VMAP_LIB_CODEGEN_LLVM_MATH_FUNCTIONS_H

#include "Codegen/LLVM/Math/Formula.h"

namespace mlir::vmap::codegen {

// Exponential.cpp
Scalar buildExp(Scalar x);
Scalar buildExp2(Scalar x);
Scalar buildExpM1(Scalar x);
Scalar buildSinh(Scalar x);
Scalar buildCosh(Scalar x);
Scalar buildTanh(Scalar x);
Scalar buildErf(Scalar x);
Scalar buildErfc(Scalar x);
Scalar buildLog(Scalar x);
Scalar buildLog2(Scalar x);
Scalar buildLog10(Scalar x);
Scalar buildLog1p(Scalar x);
Scalar buildAsinh(Scalar x);
Scalar buildAcosh(Scalar x);
Scalar buildAtanh(Scalar x);
Scalar buildCbrt(Scalar x);
/// `y` is a float or a signed integer.
Scalar buildPow(Scalar x, Scalar y);
/// The same with no f64, and not always exact. For f32, and a `y` other than 0
/// that is so small that no result overflows or underflows.
Scalar buildRoot(Scalar x, Scalar y);
inline constexpr double kMaxRootExponent = 0.8;

// Trigonometric.cpp
/// Returns the sine and the cosine.
Scalars buildSinCos(Scalar x);
Scalar buildAsin(Scalar x);
Scalar buildAcos(Scalar x);
Scalar buildAtan2(Scalar y, Scalar x);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LLVM_MATH_FUNCTIONS_H
