//===- LoopNest.h - A structured op as loops with strides -------*- C++ -*-===//
//
// On buffers, an indexing map and a layout together are just one stride for
// each loop. In that form a convolution is a matrix product, and two loops over
// contiguous memory are one.
//
//===----------------------------------------------------------------------===//

#ifndef VMAP_LIB_CODEGEN_NEST_LOOPNEST_H
#define VMAP_LIB_CODEGEN_NEST_LOOPNEST_H

#include "Codegen/Utils/Buffers.h"
#include "Codegen/Utils/Combiners.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::vmap::codegen {

struct Loop {
  OpFoldResult extent;
  /// The step through each operand, in elements.
  SmallVector<OpFoldResult> strides;
  /// The dimension that `linalg.index` reads from this loop, if it reads any.
  std::optional<unsigned> indexedDim;
  /// Whether the iterations update the same elements of the outputs. If not,
  /// they are independent.
  bool isReduction = false;

  /// Returns the extent, or `guess` if it is dynamic.
  int64_t getExtentOr(int64_t guess) const {
    return getConstantIntValue(extent).value_or(guess);
  }
  bool moves(unsigned operand) const {
    return !isZeroInteger(strides[operand]);
  }
};

/// Where the loops have got to in each buffer, and in each dimension that the
/// body asks for.
struct Point {
  SmallVector<Value> offsets;
  llvm::SmallDenseMap<unsigned, Value> indices;
};

Point advance(ImplicitLocOpBuilder &builder, Point point, const Loop &loop,
              Value steps);

struct LoopNest {
  /// Builds the extents and strides of `op` in front of it. Fails if its maps
  /// are not linear, or if the order of its iterations could be observed by
  /// other means than its reductions.
  static FailureOr<LoopNest> get(ImplicitLocOpBuilder &builder,
                                 linalg::LinalgOp op);

  Point getOrigin() const;

  /// Builds one iteration, and returns what it makes of `outputs`.
  SmallVector<Value> buildBody(ImplicitLocOpBuilder &builder,
                               const Point &point, ValueRange outputs) const;
  SmallVector<Value> loadOutputs(ImplicitLocOpBuilder &builder,
                                 const Point &point) const;
  void storeOutputs(ImplicitLocOpBuilder &builder, const Point &point,
                    ValueRange outputs) const;

  /// Returns the op that updates each output, or none at all unless the
  /// reductions may take their terms in any order.
  SmallVector<Operation *> getCombiners() const;

  /// Returns whether this was selected for the tuned kernel, and still fits it.
  bool isTunedProduct() const;

  mutable linalg::LinalgOp op;
  /// The independent loops in the order of the first output's axes, then the
  /// reductions in their own order. None has the static extent 1.
  SmallVector<Loop> loops;
  /// For each operand, its flat buffer and where the loops start in it. The
  /// buffer is null for a scalar and for an input that is not read.
  SmallVector<Value> buffers, origins;
  /// For each output, the value that it holds throughout, or null if it has to
  /// be loaded.
  SmallVector<Value> initialValues;
};

/// Calls `lower` in front of each of `ops` that is a loop nest, and erases it.
/// A fill among `ops` that only starts a reduction becomes its initial value.
/// Returns the other ops.
SmallVector<linalg::LinalgOp> replaceNests(
    SmallVector<linalg::LinalgOp> ops,
    function_ref<void(ImplicitLocOpBuilder &, const LoopNest &)> lower);

} // namespace mlir::vmap::codegen

#endif // VMAP_LIB_CODEGEN_NEST_LOOPNEST_H
