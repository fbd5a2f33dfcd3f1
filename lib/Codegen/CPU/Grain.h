//===- Grain.h - How many iterations are worth a thread ---------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_CPU_GRAIN_H
#define VMAP_LIB_CODEGEN_CPU_GRAIN_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Builds in front of `loop`, whose thread counts have not been lowered, the
/// fewest of its iterations that pay for waking a thread.
OpFoldResult buildGrain(scf::ForallOp loop);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_CPU_GRAIN_H
