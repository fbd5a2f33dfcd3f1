//===- Routine.h - Algorithms written as statements -------------*- C++ -*-===//
//
// Lets a lowering be written as a textbook has it:
//
//   r.forEach(k + 1, n, [&](Index j) { a(i, j) -= a(i, k) * a(k, j); });
//
// For a small matrix the loops are unrolled, and each element is a value of its
// own that can stay in a register. For any other they are scf loops, which
// carry the variables that they change.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_FACTORIZATION_ROUTINE_H
#define VMAP_LIB_CONVERSION_FACTORIZATION_ROUTINE_H

#include "Conversion/Lowering.h"
#include "IR/Number.h"

namespace mlir::vmap {

class Routine;

/// A position or an extent, which is a constant wherever it can be.
class Index {
public:
  Index(int64_t constant) : constant(constant), scalar(constant) {}
  /// One that is only known at run time, and not to be below `least`.
  explicit Index(Scalar scalar, int64_t least = 0)
      : scalar(scalar), least(least) {}

  std::optional<int64_t> constant;
  Scalar scalar;
  int64_t least = 0;
};

Index operator+(Index lhs, Index rhs);
Index operator-(Index lhs, Index rhs);
Index min(Index lhs, Index rhs);
Index half(Index index);

using Position = SmallVector<Index, 2>;

class Element;

/// A variable of a routine: a number, a vector or a matrix. A copy of it names
/// the same variable.
class Variable {
public:
  Index getExtent(int64_t axis) const { return shape[axis]; }
  /// Returns the type of the elements, which may be complex.
  Type getType() const { return type; }

  /// These return the same variable, seen otherwise.
  Variable transposed() const;
  Variable conjugated() const;
  Variable adjoint() const { return transposed().conjugated(); }

  Element operator()(Index i) const;
  Element operator()(Index i, Index j) const;

  Number get(Position position) const;
  void set(Position position, Number value) const;

private:
  friend class Routine;
  Variable(Routine &routine, Position shape, Type type);

  size_t countParts() const { return isa<ComplexType>(type) ? 2 : 1; }
  /// Whether each element is a value of its own. Otherwise each part is a
  /// tensor.
  bool isUnrolled() const;
  int64_t countElements() const;
  Position getStored(Position position) const;
  Value &getCell(size_t part, int64_t offset = 0) const;
  /// Calls `visit` with each offset that `position` could be, and when it is.
  void forEachCandidate(
      const Position &position,
      function_ref<void(int64_t, std::optional<Scalar>)> visit) const;

  Routine *routine;
  Position shape;
  Type type;
  size_t firstCell;
  bool isTransposed = false, isConjugated = false;
};

/// One place in a variable, which is read where it converts to a Number.
class Element {
public:
  Element(Variable variable, Position position)
      : variable(variable), position(position) {}
  Element(const Element &) = default;

  operator Number() const { return variable.get(position); }
  /// Reads an element that is real, an integer or a flag.
  Scalar re() const { return variable.get(position).re; }

  Element &operator=(Number value) {
    variable.set(position, value);
    return *this;
  }
  Element &operator=(const Element &other) { return *this = Number(other); }
  Element &operator+=(Number value) { return *this = Number(*this) + value; }
  Element &operator-=(Number value) { return *this = Number(*this) - value; }

private:
  Variable variable;
  Position position;
};

inline Element Variable::operator()(Index i) const { return {*this, {i}}; }
inline Element Variable::operator()(Index i, Index j) const {
  return {*this, {i, j}};
}

void swap(Element x, Element y);

using Variables = SmallVector<Variable, 3>;

class Routine {
public:
  /// Lowers `op` by running `body` on each matrix of its first operand, and
  /// what goes with it of the others. The body returns the results.
  static Values
  lower(Operation *op, Lowering &b,
        function_ref<Variables(Routine &, ArrayRef<Variable>)> body);

  /// Returns a new variable of zeros.
  Variable declare(Position shape, Type type);
  /// Returns a new number of `type`.
  Element declare(Type type, Number initial);
  /// Returns the first `columns` columns of the identity.
  Variable declareIdentity(Index rows, Index columns, Type type);

  Scalar get(Index index);
  Scalar constant(Scalar literal, Type type) {
    return builder.constant(literal, type);
  }
  Builder &getBuilder() { return builder; }

  /// Runs `body` from `begin` up to but not including `end`.
  void forEach(Index begin, Index end, function_ref<void(Index)> body);
  /// The same from the last to the first.
  void forEachBackwards(Index begin, Index end, function_ref<void(Index)> body);
  void forEachElement(Variable matrix, function_ref<void(Index, Index)> body);
  /// Not for straight code, which has selects.
  void when(Scalar condition, function_ref<void()> body);
  /// Runs `body` until it returns true, at most `limit` times. Returns what it
  /// last returned.
  Scalar repeat(Index limit, function_ref<Scalar()> body);

private:
  friend class Variable;
  Routine(FormulaBuilder &builder, bool unrolls)
      : builder(builder), unrolls(unrolls) {}

  Variable load(ValueRange parts, Type type);
  Values store(Variable variable);
  /// Builds `body` in a block whose arguments are a counter and the cells that
  /// it changes. `createLoop` takes those cells' values before and after it,
  /// moves the block into a loop, and returns their values after that.
  void buildLoop(function_ref<void(Scalar)> body,
                 function_ref<ValueRange(Region &, Values, Values)> createLoop);

  FormulaBuilder &builder;
  bool unrolls;
  /// The present values of all variables in scope.
  std::vector<Value> cells;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_FACTORIZATION_ROUTINE_H
