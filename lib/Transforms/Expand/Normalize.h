//===- Normalize.h - The form that the rules expect -------------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_EXPAND_NORMALIZE_H
#define VMAP_LIB_TRANSFORMS_EXPAND_NORMALIZE_H

#include "Analysis/MappedAnalysis.h"

namespace mlir::vmap {

/// Leaves scf.if, index_switch, for and while as the only control flow around
/// the mapped values of `body`, as far as possible.
void normalize(Block &body, CalleeCache &callees);

/// Wraps each stretch of `body` that passes on a value whose examples cannot be
/// stacked in an scf.execute_region, which gives the reason in an attribute.
void isolateIrregularValues(Block &body, CalleeCache &callees);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_EXPAND_NORMALIZE_H
