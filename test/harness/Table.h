//===- Table.h - The rows of a table of primitives --------------*- C++ -*-===//
//
// docs/testing.md describes the format.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_TEST_HARNESS_TABLE_H
#define VMAP_TEST_HARNESS_TABLE_H

#include "Execution/Array.h"
#include "common/Random.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <vector>

namespace mlir::vmap::test {

/// Inputs of a row, and the outputs that `source` gives for them.
struct Case {
  std::string source;
  Arrays inputs, outputs;
};

struct Argument {
  Interval range;
  bool isDistinct, isRecorded, isShared, isStatic;
};

struct Row {
  func::FuncOp function;
  SmallVector<Argument> arguments;
  std::vector<Case> cases;

  /// The types to put in place of `f32` or `i32`.
  SmallVector<Type> otherTypes;
  std::optional<double> tolerance;
  bool isRandom = false;
  /// Whether `--vmap` runs it in the loop.
  bool loops = false;

  /// Reads the attributes of `function` and, from the text of a file of
  /// recorded values, its cases.
  static llvm::Expected<Row> read(func::FuncOp function, StringRef recorded);

  /// Draws the argument at `position` for one example.
  Array draw(unsigned position, Random &random) const;
};

/// Allocates an array that is too small to fail.
inline Array createArray(ArrayRef<int64_t> shape, Type elementType) {
  return llvm::cantFail(Array::create(shape, elementType));
}

/// Returns a copy of `array` with each element rounded, or wrapped, to `type`.
Array convert(const Array &array, Type type);

} // namespace mlir::vmap::test

#endif // VMAP_TEST_HARNESS_TABLE_H
