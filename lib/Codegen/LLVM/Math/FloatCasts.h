//===- FloatCasts.h - Conversions that round once, in any mode --*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_LLVM_MATH_FLOATCASTS_H
#define VMAP_LIB_CODEGEN_LLVM_MATH_FLOATCASTS_H

#include "Codegen/LLVM/Math/Formula.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace mlir::vmap::codegen {

/// Returns whether `type` is a float, or a vector of them, narrower than f32.
bool isNarrowFloat(Type type);

/// Converts between any two floats, but to f80 only to the nearest. What is too
/// large becomes NaN in a type with no infinity, or failing that the greatest
/// number.
Scalar
convertFloat(Scalar x, Type type,
             arith::RoundingMode mode = arith::RoundingMode::to_nearest_even);

/// Converts an integer to a narrow float.
Scalar convertInteger(Scalar x, bool isSigned, Type type);

/// Returns a * b + c for narrow floats, with one rounding.
Scalar buildNarrowFma(Scalar a, Scalar b, Scalar c);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LLVM_MATH_FLOATCASTS_H
