//===- Datum.h - The values of the interpreter ------------------*- C++ -*-===//

#ifndef VMAP_TEST_PROPERTY_DATUM_H
#define VMAP_TEST_PROPERTY_DATUM_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap::property {

/// An `f64`, or an integer that is extended by its sign.
union Cell {
  int64_t integer;
  double real;
};

using Position = SmallVector<int64_t, 6>;

/// A tensor in row-major order. A scalar is one of rank 0.
struct Datum {
  /// Makes zeros.
  explicit Datum(ArrayRef<int64_t> shape = {});
  Datum(Cell cell) : cells{cell} {}

  /// Ends the process if `position` is outside.
  const Cell &at(ArrayRef<int64_t> position) const;
  Cell &at(ArrayRef<int64_t> position) {
    return const_cast<Cell &>(std::as_const(*this).at(position));
  }
  int64_t getInteger() const { return cells.front().integer; }

  Position shape;
  SmallVector<Cell, 1> cells;
};

using Data = SmallVector<Datum, 2>;

void forEachPosition(ArrayRef<int64_t> shape,
                     function_ref<void(const Position &)> visit);

/// Returns the tensor that has `getCell(position)` at each position.
Datum tabulate(ArrayRef<int64_t> shape,
               function_ref<Cell(const Position &)> getCell);

/// Returns the number of bits in the elements of `type`.
unsigned getWidth(Type type);

/// Returns the result of an op that has no regions, as its dialect defines it.
Datum evaluate(Operation *op, ArrayRef<const Datum *> operands);

} // namespace mlir::vmap::property

#endif // VMAP_TEST_PROPERTY_DATUM_H
