//===- Stages.h - The parts of maps that can be scheduled -------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_STAGES_H
#define VMAP_LIB_CODEGEN_SCHEDULE_STAGES_H

#include "VmapDialect/IR/MapOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Rewrite/FrozenRewritePatternSet.h"

namespace mlir::vmap::codegen {

/// Splits the outermost maps of `module` into simple maps whose batch can be
/// cut up, and returns those. A map that has no such form is left to --vmap.
FailureOr<SmallVector<MapOp>> splitIntoStages(ModuleOp module);

/// Shows `decide` a copy of `map` whose primitives have been lowered. If it
/// says so, the copy takes the place of `map`. Returns the one that is left.
MapOp lowerIf(RewriterBase &rewriter, MapOp map,
              const FrozenRewritePatternSet &lowerings,
              function_ref<bool(MapOp)> decide);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_STAGES_H
