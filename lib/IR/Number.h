//===- Number.h - Formulas on real or complex numbers -----------*- C++ -*-===//
//
// Lets one algorithm serve real and complex tensors, and builds real arithmetic
// for both. Unlike the complex dialect, it takes no care of infinities.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_NUMBER_H
#define VMAP_LIB_IR_NUMBER_H

#include "IR/FormulaBuilder.h"

namespace mlir::vmap {

/// Returns the type of the parts of a complex `type`, or else `type`.
Type getRealType(Type type);

struct Number {
  Number(Scalar re) : re(re) {}
  Number(Scalar re, std::optional<Scalar> im) : re(re), im(im) {}

  /// Takes apart a scalar that may be complex.
  static Number unpack(Scalar x);
  /// Returns a scalar of the complex or real `type`.
  Scalar pack(Type type) const;

  /// Takes one scalar for a real number, and two for a complex one.
  static Number fromParts(ArrayRef<Scalar> parts);
  /// Returns `count` parts, of which a missing imaginary one is 0.
  Scalars getParts(size_t count) const;

  Scalar re;
  /// None for a real number, which so costs nothing extra.
  std::optional<Scalar> im;
};

Number operator-(Number z);
Number operator+(Number lhs, Number rhs);
Number operator-(Number lhs, Number rhs);
Number operator*(Number lhs, Number rhs);
Number operator/(Number lhs, Number rhs);
Number conj(Number z);
Number select(Scalar condition, Number ifTrue, Number ifFalse);

Scalar squaredMagnitude(Number z);
/// Returns the magnitude of the larger part, which cannot overflow.
Scalar largerPart(Number z);
Scalar isZero(Number z);
Scalar isFinite(Number z);
/// Returns `z` where `isValid` holds, and NaN in each part elsewhere.
Number nanUnless(Scalar isValid, Number z);

/// Returns the real and the imaginary parts of a tensor, or a real one itself.
Values splitParts(FormulaBuilder &b, Value tensor);
Value joinParts(FormulaBuilder &b, ValueRange parts);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_NUMBER_H
