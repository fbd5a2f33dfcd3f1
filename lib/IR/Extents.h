//===- Extents.h - Where dynamic extents come from --------------*- C++ -*-===//

#ifndef VMAP_LIB_IR_EXTENTS_H
#define VMAP_LIB_IR_EXTENTS_H

#include "mlir/IR/Builders.h"

namespace mlir::vmap {

/// One extent: an axis of a tensor, or an `index` value itself. As the source
/// of an extent, the latter may also be a tensor whose elements matter.
struct ExtentRef {
  static constexpr int64_t kScalar = -1;

  Value value;
  int64_t axis = kScalar;

  bool isScalar() const { return axis == kScalar; }
  std::pair<Value, int64_t> getKey() const { return {value, axis}; }
};

/// What an extent of a result is computed from.
struct ExtentSources {
  SmallVector<ExtentRef, 2> refs;
  /// Whether the extent equals its only source.
  bool isCopy = false;
  /// For a computed extent: how, with a symbol for each source. May be null.
  AffineExpr formula = nullptr;
};

/// Returns the operands that decide the extent of `result` on `axis`, or
/// nothing if the op is not understood. Does not look into control flow.
std::optional<ExtentSources> getExtentSources(OpResult result, int64_t axis);

/// Returns an extent from outside `scope` that the extent of `value` on `axis`
/// equals on every path through `scope`, if one can be proven. `value` lies
/// in `scope` or is one of its results.
std::optional<ExtentRef> traceExtent(Value value, int64_t axis,
                                     Operation *scope);

/// Builds the value of `extent`.
Value buildExtent(OpBuilder &builder, Location loc, ExtentRef extent);

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_EXTENTS_H
