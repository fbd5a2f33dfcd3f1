//===- Numbers.h - What the bits of an element stand for --------*- C++ -*-===//

#ifndef VMAP_LIB_IMPORT_NUMBERS_H
#define VMAP_LIB_IMPORT_NUMBERS_H

#include "IR/Scalar.h"

namespace mlir::vmap {

/// An imported element type, with the arithmetic that depends on its sign. Its
/// storage type is a signless integer or a float.
class Numbers {
public:
  /// `type` is that of a tensor or a scalar, and may be unsigned or quantized.
  explicit Numbers(Type type, bool forceUnsigned = false);
  explicit Numbers(Value value, bool forceUnsigned = false)
      : Numbers(value.getType(), forceUnsigned) {}

  /// Returns the storage type.
  Type getType() const { return type; }
  bool isFloat() const { return isa<FloatType>(type); }
  /// An i1 is unsigned.
  bool isUnsigned() const { return lacksSign; }

  /// Returns the nearest float to `x`, or the low bits of the integer `x`.
  Scalar convert(Scalar x, Type to) const;

  Scalar isGreater(Scalar lhs, Scalar rhs) const;
  Scalar isGreaterOrEqual(Scalar lhs, Scalar rhs) const;

  /// With `ignoreNaN`, these give a NaN only for two.
  Scalar max(Scalar lhs, Scalar rhs, bool ignoreNaN = false) const;
  Scalar min(Scalar lhs, Scalar rhs, bool ignoreNaN = false) const;

  /// Return the identities of max and min. For floats they are literals.
  Scalar getLowest(ImplicitLocOpBuilder &builder, bool ignoreNaN = false) const;
  Scalar getHighest(ImplicitLocOpBuilder &builder,
                    bool ignoreNaN = false) const;

  /// Returns the nearest of these integers to `x`, which is a signed integer or
  /// a float of at least 32 bits. Ties go to even, and a NaN gives 0.
  Scalar saturate(Scalar x) const;

private:
  Type type;
  bool lacksSign;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IMPORT_NUMBERS_H
