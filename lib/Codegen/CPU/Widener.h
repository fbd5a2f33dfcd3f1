//===- Widener.h - Scalar code on vectors -----------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_WIDENER_H
#define VMAP_LIB_CODEGEN_CPU_WIDENER_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Ends `loop` this many `rounds` after half of the lanes have left it.
struct Patience {
  scf::WhileOp loop;
  int64_t rounds = 0;
};

/// Builds the iterations of `loop` from `first` on, one in each lane, and
/// returns what they make of the vectors `carries`. `mask` is null if all lanes
/// are active. `loop` has passed checkLaneForms.
SmallVector<Value> widenIteration(ImplicitLocOpBuilder &builder,
                                  scf::ForOp loop, int64_t lanes, Value first,
                                  ValueRange carries, Value mask,
                                  Patience patience);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_WIDENER_H
