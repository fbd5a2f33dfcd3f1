//===- Indexing.h - Reading and writing at indices --------------*- C++ -*-===//
//
// A gather fills a dense tensor from an indexed one, and a scatter does the
// reverse. An IndexLayout relates the positions in the two, for one example.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_INDEXING_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_INDEXING_H

#include "Conversion/Lowering.h"

namespace mlir::vmap {

/// An index at which a gather reads 0 and a scatter writes nothing.
constexpr int64_t kOutOfRange = std::numeric_limits<int64_t>::max();

struct IndexLayout {
  /// The dense axes that choose an entry of the indices.
  SmallVector<int64_t> entryAxes;
  /// The entry takes the place of `count` dense axes, from `first` on.
  int64_t first, count;
  /// Set if an entry is a tuple, on the last axis of the indices.
  std::optional<int64_t> tupleSize = std::nullopt;
  /// Whether a negative index counts from the end.
  bool wraps = true;

  static IndexLayout slicesAlongAxis(int64_t inputRank, int64_t indicesRank,
                                     int64_t axis, int64_t batchDims = 0);
  static IndexLayout slicesAtTuples(ArrayRef<int64_t> indicesShape);
  static IndexLayout elementsAlongAxis(int64_t rank, int64_t axis);
};

/// Returns the dense tensor, of `sizes`.
Value createGather(Lowering &b, const IndexLayout &layout, int64_t batchRank,
                   Value input, Value indices, ArrayRef<OpFoldResult> sizes);

/// Returns `input`, which has all the batch axes, with each element that the
/// indices reach replaced by `combine(element, update)`. `updates` is dense, or
/// has one element for each example. Examples run in parallel, and the updates
/// of one in order. If the op `accumulates`, an element of f16 or bf16 is
/// rounded once, after its last update.
Value createScatter(Lowering &b, const IndexLayout &layout, int64_t batchRank,
                    Value input, Value indices, Value updates,
                    function_ref<Scalar(Scalar, Scalar)> combine,
                    bool accumulates = false);

/// Builds loops over every position in `sizes`, in row-major order. `body` maps
/// the position and the carried values to the next ones.
Scalars
loopOver(Lowering &b, ArrayRef<OpFoldResult> sizes, ArrayRef<Scalar> carried,
         function_ref<Scalars(ArrayRef<Scalar>, ArrayRef<Scalar>)> body);

/// Builds one tensor of `sizes` and `elementType`. `fn` takes an element's
/// first `batchRank` indices, and then the others.
Value generateBatched(
    Lowering &b, ArrayRef<OpFoldResult> sizes, Type elementType,
    int64_t batchRank,
    function_ref<Scalar(ArrayRef<Scalar>, ArrayRef<Scalar>)> fn);

/// Returns a tensor of `sizes` that is `literal` everywhere.
inline Value createFilled(Lowering &b, ArrayRef<OpFoldResult> sizes,
                          Scalar literal, Type elementType) {
  return createFilled(b, sizes, literal.materialize(b, elementType));
}

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_INDEXING_H
