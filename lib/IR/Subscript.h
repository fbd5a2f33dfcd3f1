//===- Subscript.h - The subscript that a strided slice encodes -*- C++ -*-===//

#ifndef VMAP_LIB_IR_SUBSCRIPT_H
#define VMAP_LIB_IR_SUBSCRIPT_H

#include "VmapDialect/IR/ShapeInference.h"

namespace mlir::vmap {

/// One term of a subscript. The default is `:`.
struct SubscriptTerm {
  enum Kind { Range, Index, NewAxis };

  Kind kind = Range;
  /// An index is `begin`.
  std::optional<int64_t> begin, end;
  int64_t stride = 1;

  /// Returns whether this is `:` or `::-1`.
  bool takesAll() const {
    return kind == Range && !begin && !end && (stride == 1 || stride == -1);
  }

  /// Returns the first position that this term reads from an axis of `extent`,
  /// and how many it reads. `T` is an integer, or builds the arithmetic on one.
  template <typename T>
  std::pair<T, T> resolve(T extent) const {
    using std::max, std::min;
    if (kind == Index)
      return {*begin < 0 ? extent + *begin : T(*begin), T(1)};

    bool ascends = stride > 0;
    T low = ascends ? 0 : -1;
    T high = ascends ? extent : extent - 1;
    auto clamped = [&](int64_t bound) -> T {
      return bound < 0 ? max(extent + bound, low) : min(T(bound), high);
    };
    T first = begin ? clamped(*begin) : ascends ? low : high;
    T last = end ? clamped(*end) : ascends ? high : low;
    T span = max(ascends ? last - first : first - last, T(0));
    // Rounds up with no sum that could overflow.
    T any = min(span, T(1));
    T steps = (span - any) / stride;
    return {first, ascends ? any + steps : any - steps};
  }
};

using Subscript = SmallVector<SubscriptTerm>;

/// The attributes in which an op spells a subscript.
struct EncodedSubscript {
  /// A mask has one bit for each term.
  static constexpr size_t kMaxTerms = 63;

  ArrayRef<int64_t> begin, end, strides;
  int64_t beginMask, endMask, ellipsisMask, newAxisMask, shrinkAxisMask;

  template <typename OpT>
  static EncodedSubscript of(OpT op) {
    return {op.getBegin(),       op.getEnd(),           op.getStrides(),
            op.getBeginMask(),   op.getEndMask(),       op.getEllipsisMask(),
            op.getNewAxisMask(), op.getShrinkAxisMask()};
  }

  /// Returns the terms for a tensor of `rank`, which has passed inferShape.
  /// Every axis has one, so there is no ellipsis.
  Subscript decode(int64_t rank) const;

  /// Checks the subscript, and returns the shape that it cuts from `shape`.
  FailureOr<Shape> inferShape(ShapeInference &infer,
                              ArrayRef<Extent> shape) const;
};

} // namespace mlir::vmap

#endif // VMAP_LIB_IR_SUBSCRIPT_H
