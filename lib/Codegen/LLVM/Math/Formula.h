//===- Formula.h - Scalar formulas that replace elementwise ops -*- C++ -*-===//
//
// A formula is written once, on scalars, and serves vectors of any width with
// the same ops. So a value gets the same bits in every copy of the code.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_LLVM_MATH_FORMULA_H
#define VMAP_LIB_CODEGEN_LLVM_MATH_FORMULA_H

#include "IR/Scalar.h"
#include "mlir/IR/SymbolTable.h"

#include <limits>

namespace mlir::vmap::codegen {

/// From operands to results. On vectors, an `scf.if` or `scf.while` in it runs
/// in all lanes if its condition holds in any, so the rest must come to no
/// harm.
using Formula = function_ref<Scalars(ArrayRef<Scalar>)>;

class FormulaBuilder : public ImplicitLocOpBuilder {
public:
  FormulaBuilder(Operation *op, SymbolTable &symbols, bool hasFusedMultiplyAdd);

  /// Returns the builder of a value in a formula.
  static FormulaBuilder &of(const Scalar &x) {
    return static_cast<FormulaBuilder &>(x.getBuilder());
  }

  /// Replaces the op.
  void replaceWith(Formula formula);

  /// Calls `formula`, of which the module gets one copy for each `name` and
  /// types. LLVM inlines that where it pays, unless it `isRare`.
  Scalars call(StringRef name, ArrayRef<Scalar> operands, Formula formula,
               bool isRare = false);

  const bool hasFusedMultiplyAdd;

private:
  Type addShape(Type element) const;
  SmallVector<Value> buildInto(Block &block, Formula formula);

  Operation *op;
  SymbolTable &symbols;
};

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

/// The layout of a floating-point type.
struct Format {
  explicit Format(Type type);

  const llvm::fltSemantics &semantics;
  int64_t width, fractionBits, minExponent, maxExponent;
};

/// Returns a constant with the type of `like`.
Scalar constantLike(Scalar like, Scalar literal);
Scalar constantLike(Scalar like, const APInt &bits);

Scalar toBits(Scalar x);
Scalar fromBits(Scalar bits, Type type);
/// Truncates, or extends with zeros.
Scalar resize(Scalar bits, unsigned width);
Scalar operator<<(Scalar bits, Scalar count);
/// Shifts in zeros.
Scalar operator>>(Scalar bits, Scalar count);

/// These keep an `x` that is NaN, and are one instruction.
Scalar atMost(Scalar x, Scalar limit);
Scalar atLeast(Scalar x, Scalar limit);
Scalar copySign(Scalar magnitude, Scalar sign);

/// a * b + c, rounded once or twice, whichever the target does faster.
Scalar mulAdd(Scalar a, Scalar b, Scalar c);
/// a * b + c, which loses nothing of the product where the two cancel.
Scalar mulAddExactly(Scalar a, Scalar b, Scalar c);

/// A number in twice the precision: a rounded value, and what that lacks.
struct Pair {
  Scalar high, low;
};
Pair addExactly(Scalar a, Scalar b);
Pair multiplyExactly(Scalar a, Scalar b);

/// A whole number, as a float and as an integer of the same width.
struct Whole {
  Scalar real, integer;
};
/// Rounds x * factor, which must be far below 2^fractionBits in magnitude.
Whole roundProduct(Scalar x, double factor);

/// Returns the one of the two that is for the type of `x`.
template <typename T = ArrayRef<double>>
T byType(const Scalar &x, llvm::type_identity_t<T> forF32,
         llvm::type_identity_t<T> forF64) {
  return x.getType().isF32() ? forF32 : forF64;
}

/// The constant term comes first.
Scalar polynomial(Scalar x, ArrayRef<double> coefficients);
/// Returns x^2 to feed a polynomial with. It never underflows, which takes a
/// processor a hundred cycles.
Scalar square(Scalar x);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_LLVM_MATH_FORMULA_H
