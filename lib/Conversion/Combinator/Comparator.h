//===- Comparator.h - The body of a sort, as keys and a test ----*- C++ -*-===//
//
// Most comparators work on each side alone, in the same way, and then compare
// what they get. Those keys need computing only once for each element.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_COMBINATOR_COMPARATOR_H
#define VMAP_LIB_CONVERSION_COMBINATOR_COMPARATOR_H

#include "Conversion/Lowering.h"
#include "VmapDialect/IR/CombinatorOps.h"

namespace mlir::vmap {

class Comparator {
public:
  explicit Comparator(SortOp op);

  /// Returns whether the order is that of one signed integer, the only key.
  bool hasIntegerKey() const { return comparison; }
  /// Returns whether that key is the element of the only input, oriented.
  bool isKeyTheElement() const;
  /// Flips bits so that signed ascending order is that of the comparison. A
  /// second time undoes it.
  Scalar orient(Scalar key) const;

  SmallVector<Type> getKeyTypes() const;
  /// Returns the number of ops that `buildTest` builds.
  int64_t getTestSize() const;

  /// Builds the keys of one element of every input. `batch` is the position on
  /// the op's batch axes.
  Scalars buildKeys(Lowering &b, ArrayRef<Scalar> elements,
                    ArrayRef<Scalar> batch) const;
  /// Builds whether `left` comes before `right`, unless the key is an integer.
  Scalar buildTest(Lowering &b, ArrayRef<Scalar> left, ArrayRef<Scalar> right,
                   ArrayRef<Scalar> batch) const;

private:
  bool findKeys();
  void findComparison();

  Block &body;
  /// The arguments, of which the elements come first.
  size_t numInputs;
  /// The same keys, of either side.
  Values leftKeys, rightKeys;
  /// The ops that compute the left keys, and those that use the keys.
  SmallVector<Operation *> keyOps, testOps;
  /// The test, if it only compares two numbers.
  Operation *comparison = nullptr;
  bool isDescending = false, isUnsigned = false;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_COMBINATOR_COMPARATOR_H
