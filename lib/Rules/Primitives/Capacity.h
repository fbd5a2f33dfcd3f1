//===- Capacity.h - The rule for ops that list what they find ---*- C++ -*-===//

#ifndef VMAP_LIB_RULES_PRIMITIVES_CAPACITY_H
#define VMAP_LIB_RULES_PRIMITIVES_CAPACITY_H

#include "Rules/Families.h"

namespace mlir::vmap {

/// Batches an op whose result is as long as its data decides, unless it has a
/// `capacity`.
template <typename OpT>
LogicalResult batchUpToCapacity(OpT op, Batcher &batcher) {
  if (op.getCapacity())
    return batchNatively(op, batcher);
  return batcher.refuse("has a result whose size depends on mapped data; give "
                        "it a 'capacity' to get a padded result and a count");
}

} // namespace mlir::vmap

#endif // VMAP_LIB_RULES_PRIMITIVES_CAPACITY_H
