//===- Lanes.h - Code that SIMD lanes can run -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_UTILS_LANES_H
#define VMAP_LIB_CODEGEN_UTILS_LANES_H

#include "Codegen/Utils/Refusal.h"
#include "VmapDialect/IR/Schedule.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap::codegen {

/// Promises what kLanesAttrName says.
inline void markForSimd(scf::ForOp loop, int64_t lanes) {
  loop->setAttr(kLanesAttrName, Builder(loop).getI64IntegerAttr(lanes));
}

enum class LoweringStage : uint8_t { Tensors, Buffers };

/// Checks that each op in `loop` has a form on vectors, whatever varies. The
/// schedule asks this of what it plans, and the vectoriser of what it gets.
LogicalResult checkLaneForms(scf::ForOp loop, LoweringStage stage,
                             Refusal &refusal);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_UTILS_LANES_H
