//===- Ragged.h - Maps whose examples differ in length ----------*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_RAGGED_H
#define VMAP_LIB_TRANSFORMS_MAPS_RAGGED_H

#include "mlir/IR/Operation.h"

namespace mlir::vmap {

struct RaggedOptions {
  /// Take the law literally: run the examples in order, and pack no rows.
  bool loops = false;
  /// Remark on the parts that run example by example.
  bool explain = false;
};

/// Replaces each ragged map under `root` with ops on its packed rows, loops
/// over its examples, and maps that are not ragged. Its exchanges must have
/// been expanded.
LogicalResult lowerRaggedMaps(Operation *root, RaggedOptions options = {});

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_RAGGED_H
