//===- ScatterSums.h - Sums of sparse updates -------------------*- C++ -*-===//

#ifndef VMAP_LIB_CODEGEN_SCHEDULE_SCATTERSUMS_H
#define VMAP_LIB_CODEGEN_SCHEDULE_SCATTERSUMS_H

#include "VmapDialect/IR/MapOps.h"

namespace mlir::vmap::codegen {

/// Takes each sum of sparse updates out of the simple map `map`. Returns the
/// map that is left, which runs on one piece of the batch at a time.
MapOp scatterSums(MapOp map);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_SCHEDULE_SCATTERSUMS_H
