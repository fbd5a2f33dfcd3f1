//===- Counter.h - The rounds of a counted loop -----------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_COUNTER_H
#define VMAP_LIB_TRANSFORMS_MAPS_COUNTER_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap {

/// The values `from`, `from + step` and so on that are less than `to`. What is
/// built from it is exact for any bounds of any integer type.
struct Counter {
  static Counter of(scf::ForOp loop) {
    return {loop.getLowerBound(), loop.getUpperBound(), loop.getStep(),
            loop.getUnsignedCmp()};
  }

  /// Builds whether there is a first round.
  Value buildRuns(ImplicitLocOpBuilder &builder) const;

  /// Builds whether the step is positive, as it must be.
  Value buildAdvances(ImplicitLocOpBuilder &builder) const;

  /// Builds the number of rounds as an `index`, or 0 where `runs` is false. No
  /// program sees the end of 2^63 - 1 rounds, so that stands for any more.
  Value buildCount(ImplicitLocOpBuilder &builder, Value runs) const;

  /// Builds the value in the round whose number is the `index` `round`.
  Value buildValue(ImplicitLocOpBuilder &builder, Value round) const;

  Value from, to, step;
  bool isUnsigned = false;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_COUNTER_H
