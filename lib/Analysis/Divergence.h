//===- Divergence.h - Which values differ between lanes ---------*- C++ -*-===//

#ifndef VMAP_LIB_ANALYSIS_DIVERGENCE_H
#define VMAP_LIB_ANALYSIS_DIVERGENCE_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace mlir::vmap {

/// Returns the values in `loop` that may differ between its iterations, among
/// those that are active at the same time. So the counter of an inner loop is
/// uniform inside, even where each lane leaves that loop in its own time.
/// `seeds` are taken to differ too.
DenseSet<Value> findVaryingValues(scf::ForOp loop, ValueRange seeds = {});

} // namespace mlir::vmap

#endif // VMAP_LIB_ANALYSIS_DIVERGENCE_H
