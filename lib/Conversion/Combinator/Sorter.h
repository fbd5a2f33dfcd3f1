//===- Sorter.h - Putting one line in order ---------------------*- C++ -*-===//
//
// What moves is a record of an element's keys and its position. The position
// breaks ties, and leads back to the element in the end.
//
// | line | algorithm |
// |---|---|
// | Short | A sorting network on scalars, for SIMD lanes and GPU threads |
// | Long, with an integer key | A radix sort |
// | Long, and only its first few wanted | A list in registers, or a heap |
// | Any other | A merge sort |
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_COMBINATOR_SORTER_H
#define VMAP_LIB_CONVERSION_COMBINATOR_SORTER_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// Returns a signed integer that orders like `x`, which is of `type` or widened
/// from it. The two zeros are equal, and NaN is the highest.
Scalar toOrderKey(Scalar x, Type type);
Scalar fromOrderKey(Scalar key, Type type);
Type getOrderKeyType(Type type);

struct Ordering {
  SmallVector<Type> keyTypes;
  /// Computes the keys from one element of every line.
  function_ref<Scalars(ArrayRef<Scalar> elements)> getKeys;
  /// Whether the first keys come before the second. If it is null, there is one
  /// key, a signed integer, and the least comes first.
  function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)> isBefore = nullptr;
  /// The ops that `isBefore` builds.
  int64_t testSize = 1;
  /// Whether the integer key tells all, so that records need no position.
  bool isKeyEnough = false;
};

/// Returns whether a line is too long for a network. The other algorithms read
/// and write at indices that vary, so they are slower in SIMD lanes than alone.
bool sortsInMemory(Lowering &b, const Ordering &ordering, OpFoldResult length);

/// Takes the position of an element, or its key if that is enough, and returns
/// what each output gets for it.
using FetchFn = function_ref<Scalars(Scalar)>;

/// Sorts `lines`, which have `length` elements, into `outputs`. With a `count`,
/// at most `length`, it need write only so many; a constant one is at least 1.
/// Both are defined outside any parallel loop, so that a GPU can reserve
/// scratch memory.
Scalars sortLines(Lowering &b, const Ordering &ordering, ArrayRef<Scalar> lines,
                  OpFoldResult length, OpFoldResult count,
                  ArrayRef<Scalar> outputs, FetchFn fetch);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_COMBINATOR_SORTER_H
