//===- Widener.h - Scalar code on vectors -----------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_WIDENER_H
#define VMAP_LIB_CODEGEN_CPU_WIDENER_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Builds the iterations of `loop` from `first` on, one in each lane, and
/// returns what they make of the vectors `carries`. `mask` is null if all lanes
/// are active. `loop` has passed checkLaneForms. With `patience`, a loop in it
/// ends that many rounds after half of the lanes have left it.
SmallVector<Value> widenIteration(ImplicitLocOpBuilder &builder,
                                  scf::ForOp loop, int64_t lanes, Value first,
                                  ValueRange carries, Value mask,
                                  int64_t patience);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_WIDENER_H
