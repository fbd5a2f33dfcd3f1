//===- Generator.h - The counter-based random generator ---------*- C++ -*-===//
//
// Threefry-2x32 with 20 rounds, from Salmon, Moraes, Dror and Shaw, "Parallel
// random numbers: as easy as 1, 2, 3" (SC 2011). It maps a 64-bit key and a
// 64-bit counter to 64 bits. An element's counter is its row-major position in
// its example, so no number depends on the batch or on the order of work.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CONVERSION_PRIMITIVES_GENERATOR_H
#define VMAP_LIB_CONVERSION_PRIMITIVES_GENERATOR_H

#include "Conversion/Primitives/Utils.h"

namespace mlir::vmap {

/// A key, as two i32 scalars. Counters are i64, and each serves one draw.
struct Key {
  Scalar high, low;

  /// Returns the generator's output, which is also a new key.
  Key derive(Scalar counter) const;

  /// Returns a multiple of the machine epsilon of `type` in [0, 1), in the
  /// compute type.
  Scalar drawUniform(Scalar counter, Type type) const;

  /// Returns an i64 below `bound`, both unsigned, or 0 if that is 0. Each value
  /// has its due probability to within 2^-64, or 2^-128 if `isWide`.
  Scalar drawBelow(Scalar counter, Scalar bound, bool isWide = false) const;
};

using DrawFn = function_ref<Scalar(const Key &key, Scalar counter,
                                   ArrayRef<Scalar> parameters)>;

/// Builds a tensor whose examples have `sizes`, and whose elements `fn` draws.
/// The examples of `parameters` broadcast to `sizes`. The batch axes are those
/// of `keys` and `parameters` alone, so a shared draw happens once.
Value draw(Lowering &b, Value keys, ArrayRef<OpFoldResult> sizes,
           ValueRange parameters, DrawFn fn);

/// Returns the extents of one example of the first result.
inline Sizes getExampleSizes(Lowering &b, int64_t batchRank) {
  Sizes sizes = b.getResultSizes();
  sizes.erase(sizes.begin(), sizes.begin() + batchRank);
  return sizes;
}

void populateSamplingLowerings(RewritePatternSet &patterns);

} // namespace mlir::vmap

#endif // VMAP_LIB_CONVERSION_PRIMITIVES_GENERATOR_H
