//===- Exchanges.h - Ops between examples, as work on stacks ----*- C++ -*-===//

#ifndef VMAP_LIB_TRANSFORMS_MAPS_EXCHANGES_H
#define VMAP_LIB_TRANSFORMS_MAPS_EXCHANGES_H

#include "VmapDialect/IR/ExchangeOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::vmap {

/// Builds the shared work of an exchange. A *stack* has a row for each example
/// of the map. Here those are the whole batch; a subclass reaches the examples
/// that are elsewhere.
class Transport {
public:
  virtual ~Transport() = default;

  /// Returns the size of the whole batch, in front of `map`.
  virtual OpFoldResult getBatchSize(ImplicitLocOpBuilder &builder, MapOp map);

  /// Returns the rows of the whole batch.
  virtual Value gather(ImplicitLocOpBuilder &builder, Value stack) {
    return stack;
  }

  /// Returns the stack of the rows that the stack `sources` names.
  virtual Value take(ImplicitLocOpBuilder &builder, Value stack, Value sources);

  /// Returns the stack in which the first two axes have changed places.
  virtual Value transpose(ImplicitLocOpBuilder &builder, Value stack);

  /// Makes the users of `reduce` get only the rows of the map's own examples.
  virtual void scatter(BatchReduceOp reduce) {}
};

/// Rewrites the exchanges of `map` so that only all_gather, own_row and
/// batch_reduce are left, which are all that later steps know.
LogicalResult expandExchanges(MapOp map, Transport &transport);

/// Likewise for each map under `root`, whose examples are all in one place.
LogicalResult expandExchanges(Operation *root);

} // namespace mlir::vmap

#endif // VMAP_LIB_TRANSFORMS_MAPS_EXCHANGES_H
