//===- Scalar.h - Formulas that build scalar ops ----------------*- C++ -*-===//
//
// Lets a lowering state its formula as arithmetic:
//
//   x * clamp(x + 3, 0, 6) / 6
//
// The ops are chosen by type. Integers are signed.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_IR_SCALAR_H
#define VMAP_LIB_IR_SCALAR_H

#include "mlir/IR/Builders.h"

#include <variant>

namespace mlir::vmap {

/// A scalar SSA value, or a literal that takes the type of whatever it meets.
class Scalar {
public:
  Scalar(ImplicitLocOpBuilder &builder, Value value)
      : builder(&builder), content(value) {}
  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  Scalar(T literal) {
    if constexpr (std::is_floating_point_v<T>)
      content = static_cast<double>(literal);
    else
      content = static_cast<int64_t>(literal);
  }

  bool isLiteral() const { return !builder; }

  /// These need a value, not a literal.
  Value getValue() const { return std::get<Value>(content); }
  Type getType() const { return getValue().getType(); }
  ImplicitLocOpBuilder &getBuilder() const { return *builder; }

  /// Returns the value, or a constant of `type` for a literal.
  Value materialize(ImplicitLocOpBuilder &builder, Type type) const;

  /// Converts to `type`. An i1 is 0 or 1, and anything but 0 is true.
  Scalar to(Type type) const;

  /// Returns `OpT` applied to this value, as in `x.apply<math::SinOp>()`.
  template <typename OpT>
  Scalar apply() const {
    return {*builder, OpT::create(*builder, getValue())};
  }

  /// Returns `OpT` applied to two scalars, of which one may be a literal.
  template <typename OpT>
  static Scalar apply(const Scalar &lhs, const Scalar &rhs) {
    const Scalar &typed = lhs.isLiteral() ? rhs : lhs;
    ImplicitLocOpBuilder &builder = typed.getBuilder();
    Value left = lhs.materialize(builder, typed.getType());
    Value right = rhs.materialize(builder, typed.getType());
    return {builder, OpT::create(builder, left, right)};
  }

private:
  ImplicitLocOpBuilder *builder = nullptr;
  std::variant<Value, int64_t, double> content;
};

using Scalars = SmallVector<Scalar, 4>;

inline bool isFloat(const Scalar &x) { return isa<FloatType>(x.getType()); }

Scalar operator-(Scalar x);
Scalar operator+(Scalar lhs, Scalar rhs);
Scalar operator-(Scalar lhs, Scalar rhs);
Scalar operator*(Scalar lhs, Scalar rhs);
/// These round towards zero on integers, where dividing by 0 is undefined.
Scalar operator/(Scalar lhs, Scalar rhs);
Scalar operator%(Scalar lhs, Scalar rhs);

/// As in C, only != holds of a NaN. On i1, false is less than true.
Scalar operator==(Scalar lhs, Scalar rhs);
Scalar operator!=(Scalar lhs, Scalar rhs);
Scalar operator<(Scalar lhs, Scalar rhs);
Scalar operator<=(Scalar lhs, Scalar rhs);
Scalar operator>(Scalar lhs, Scalar rhs);
Scalar operator>=(Scalar lhs, Scalar rhs);

/// Bitwise, and so logical on i1.
Scalar operator&(Scalar lhs, Scalar rhs);
Scalar operator|(Scalar lhs, Scalar rhs);
Scalar operator^(Scalar lhs, Scalar rhs);
Scalar operator~(Scalar x);

/// At most one of the alternatives may be a literal.
Scalar select(Scalar condition, Scalar ifTrue, Scalar ifFalse);

/// These propagate NaN.
Scalar max(Scalar lhs, Scalar rhs);
Scalar min(Scalar lhs, Scalar rhs);
Scalar clamp(Scalar x, Scalar low, Scalar high);
Scalar sign(Scalar x);

Scalar abs(Scalar x);
Scalar isNaN(Scalar x);
Scalar floor(Scalar x);
Scalar exp(Scalar x);
Scalar expm1(Scalar x);
Scalar log(Scalar x);
Scalar log1p(Scalar x);
Scalar sqrt(Scalar x);
Scalar rsqrt(Scalar x);
Scalar tanh(Scalar x);
Scalar sigmoid(Scalar x);
Scalar pow(Scalar base, Scalar exponent);

/// Returns the type that formulas on `type` are computed in: f32 for f16 and
/// bf16, and otherwise `type`.
Type getComputeType(Type type);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_SCALAR_H
